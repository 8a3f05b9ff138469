// The controls for a draft's settings, as spinlab.playground.settings.
"use strict";
{
  const { data, el, playground } = window.spinlab;
  const { isCrowded } = playground.experiment;
  const linux = data.kernels.filter((name) => /^linux-[\d.]+$/.test(name)).at(-1);
  const [rivals, workloads] = [data.rivals, data.workloads].map(Object.keys);
  const modes = ["none", "voluntary", "full", "lazy"];

  // With `choices` a setting is a list. An empty value leaves its key out of the experiment.
  const controls = [
    { key: "machine", label: "Machine", choices: Object.keys(data.machines) },
    { key: "machine.coherence.protocol", label: "Protocol", choices: ["", "msi", "mesi", "moesi", "mesif", "migratory"], blank: "its own" },
    { key: "kernel", label: "Kernel", choices: data.kernels },
    { key: "kernel.preempt", label: "Preemption", choices: ["", ...modes], blank: "its own", name: (mode) => `PREEMPT_${mode.toUpperCase()}` },
    { key: "workload", label: "Workload", choices: ["", ...workloads], blank: "critical-section" },
    { key: "workload.hold", label: "Hold", blank: "its own" },
    { key: "workload.think", label: "Think", blank: "its own" },
    { key: "threads", label: "Threads" },
    { key: "cpus", label: "CPUs", blank: "as needed" },
    { key: "duration", label: "Run for" },
  ];
  const labelOf = (key) => controls.find((one) => one.key === key)?.label;

  // A thread's turn on a CPU lasts some milliseconds.
  const endsBeforeAnyTurn = ({ duration = "" }) => {
    const [, size, unit] = /^([\d.]+) ?(ns|us|µs|ms)$/.exec(duration) ?? [];
    return size * { ns: 1e-6, us: 1e-3, µs: 1e-3, ms: 1 }[unit] < 10;
  };

  const dropAll = (settings, isDropped) => Object.keys(settings).filter(isDropped).forEach((key) => delete settings[key]);

  // Sets one key, and the others that it needs in order to mean anything.
  const change = (settings, key, value) => {
    settings[key] = value;
    if (key === "machine") dropAll(settings, (other) => other.startsWith("machine.") && !labelOf(other));
    if (key === "kernel" && value === "bare") dropAll(settings, (other) => other.startsWith("kernel."));
    if (key === "workload") {
      dropAll(settings, (other) => other.startsWith("workload.") || other === "cpus");
      const { machine, kernel } = settings;
      Object.assign(settings, data.workloads[value] ?? { ...data.defaults, machine, kernel });
    }
    const isCrowding = isCrowded(settings) && ["threads", "cpus", "machine", "kernel"].includes(key);
    const needsLinux = key !== "kernel" && (isCrowding || (value !== "" && ["kernel.preempt", "workload"].includes(key)));
    if (needsLinux && settings.kernel === "bare") settings.kernel = linux;
    if (isCrowding && endsBeforeAnyTurn(settings)) Object.assign(settings, { warmup: "2ms", duration: "30ms" });
  };

  // What would mislead about these settings.
  const warnings = (settings) => [
    isCrowded(settings) && endsBeforeAnyTurn(settings) &&
      "The threads outnumber the CPUs, but the run ends before a turn does, so it shows no preemption. Run for 30ms or more.",
    settings["kernel.preempt"] && !settings.workload &&
      `In this workload no thread wakes another or enters the kernel, so the modes of preemption are alike. Choose the workload ${workloads.join(" or ")}.`,
  ].filter(Boolean);

  const shownValue = ({ blank, name }, value = "") => (value === "" ? blank : name?.(value) ?? value);

  // "Threads 4, Hold 2us": the controls' values in `settings`, where `others` has different ones.
  const differences = (settings, others) => controls
    .filter(({ key }) => (settings[key] ?? "") !== (others[key] ?? ""))
    .map((control) => (control.name && settings[control.key] ? "" : `${control.label} `) + shownValue(control, settings[control.key]));

  const field = (control, value, onValue) => {
    const { label, choices, blank } = control;
    const onchange = (event) => onValue(event.target.value.trim());
    const option = (choice) => el("option", { value: choice, selected: choice === value }, shownValue(control, choice));
    const input = choices
      ? el("select", { name: label, onchange }, [...new Set([...choices, value])].map(option))
      : el("input", { name: label, value, placeholder: blank, autocapitalize: "off", onchange });
    return el("label", { class: (control.name || control.key === "workload") && "wide" }, label, input);
  };

  // After a change, the other fields are updated in place, so that the focus stays where the student put it.
  const fields = (settings, onChange) => {
    const nodes = controls.map((control) => field(control, settings[control.key] ?? "", (value) => {
      change(settings, control.key, value);
      controls.forEach(({ key }, i) => (nodes[i].lastChild.value = settings[key] ?? ""));
      onChange(control.key);
    }));
    return nodes;
  };

  // What the story can show beside the student's lock: another lock, or the same under another mode.
  const besideField = (value, onValue) => {
    const name = (choice) => (modes.includes(choice) ? `Mine, PREEMPT_${choice.toUpperCase()}` : choice);
    return field({ label: "Step beside", choices: [...rivals, ...modes], name }, value, onValue);
  };
  const usualBeside = (settings) => ({ lazy: "full", none: "lazy", voluntary: "lazy", full: "lazy" })[settings["kernel.preempt"]] ?? rivals.at(-1);
  const besideRequest = (choice) =>
    (modes.includes(choice) ? { beside: `Mine, PREEMPT_${choice.toUpperCase()}`, preempt: choice } : { beside: choice });

  playground.settings = { labelOf, warnings, differences, fields, besideField, usualBeside, besideRequest };
}
