// One run: its cores, its home, its counts and its code, as they are at any step.
"use strict";
{
  const { el, lesson, prose } = window.spinlab;
  const lineLetter = (column) => String.fromCharCode("A".charCodeAt(0) + column);

  const frameAt = (panel, step) => {
    const [cpus, values, home, preempted, sleeping, counts, remarks] = panel.frames[step];
    return {
      cpus: cpus.map(([thread, role, source, line, copies]) => ({
        thread,
        role: lesson.roles[role],
        source,
        line,
        copies,
      })),
      values,
      home: home.map(([row, column, kind, served]) => ({ row, column, kind, served })),
      preempted,
      sleeping,
      counts,
      remarks: remarks.map(([row, text]) => ({ row, text })),
    };
  };

  const copy = (panel) => (state, column) => {
    const name = panel.states.find((one) => one.startsWith(state));
    const many = panel.lineCount > 1;
    const narrow = panel.lineCount > 2;
    const caption = narrow ? lineLetter(column) : many ? `line ${lineLetter(column)}` : name;
    const attributes = { class: narrow ? "copy narrow" : "copy", "data-state": state, title: name };
    return el("span", attributes, el("b", {}, state), el("small", {}, caption));
  };

  const core = (panel, frame) => (cpu, row) => {
    const code = panel.sources[cpu.source]?.lines[cpu.line].trim() ?? "";
    const thread = !panel.threadsAreCpus && cpu.thread >= 0 && el("span", { class: "thread" }, `Thread ${cpu.thread}`);
    const speaking = frame.remarks.some((remark) => remark.row === row);
    return el(
      "div",
      { class: speaking ? "core speaking" : "core", "data-role": cpu.role.name },
      el(
        "div",
        {},
        el("div", { class: "who" }, panel.cpus[row], thread, el("span", { class: "role" }, cpu.role.caption)),
        el("code", { class: "source", title: code }, code),
      ),
      el("span", { class: "copies" }, [...cpu.copies].map(copy(panel))),
    );
  };

  const memory = (panel, frame) =>
    Array.from({ length: panel.lineCount }, (_, column) => {
      const words = panel.words.map(
        ([name, own], index) => own === column && el("code", { class: "word" }, `${name} = ${frame.values[index]}`),
      );
      const name = panel.lineCount > 1 ? ["Line ", el("b", {}, lineLetter(column)), ":"] : "The cache line holds";
      return el(
        "span",
        {},
        name,
        words.filter(Boolean).map((word, index) => [index > 0 ? ", " : " ", word]),
      );
    });

  const home = (panel, frame) => {
    const ticket = ({ row, column, kind }) => {
      const holder = frame.cpus[row].role.name === "holder-stalled";
      const line = panel.lineCount > 1 ? ` ${lineLetter(column)}` : "";
      return el(
        "span",
        { class: holder ? "ticket holder" : "ticket", "data-row": row },
        el("b", {}, panel.cpus[row]),
        ` ${kind}${line}`,
      );
    };
    const slots = (name, served) =>
      el("div", { class: `slots ${name}` }, frame.home.filter((entry) => entry.served === served).map(ticket));
    return [
      el("h4", {}, "Home"),
      el("small", {}, "serving"),
      slots("serving", true),
      el("small", {}, "queue"),
      slots("queue", false),
    ];
  };

  // Of the preempted threads, only a holder has a remark.
  const absent = (panel, kind, threads) =>
    el("div", { class: `slots ${kind}` }, threads.map(([thread, remark]) =>
      el("span", { class: remark && kind === "preempted" ? "ticket holder" : "ticket" },
        el("b", {}, panel.threadNames[thread]), remark && el("div", {}, remark))));

  const counts = (variant, frame) =>
    variant.counts.map(({ name, noun }, index) => {
      const value = frame.counts[index];
      return el(
        "span",
        { class: "count", "data-count": name },
        el("b", {}, value.toLocaleString("en-US")),
        ` ${noun}${value === 1 ? "" : "s"}`,
      );
    });

  // If only another run has news at this step, this one's last sentence stays, greyed and dated.
  const remark = (variant, panel, step) => {
    let said = step;
    while (said > 0 && frameAt(panel, said).remarks.length === 0) said--;
    const text = frameAt(panel, said)
      .remarks.map((one) => one.text)
      .join(" ");
    if (said === step || text === "") return el("p", { class: "remark" }, prose(text));
    return el(
      "p",
      { class: "remark old" },
      el("time", {}, `At ${lesson.instant(variant, variant.times[said])}:`),
      prose(text),
    );
  };

  const listing = (panel, frame) =>
    panel.sources.map((source, index) => {
      const lines = source.lines.map((text, line) => {
        const here = frame.cpus.flatMap((cpu, row) =>
          cpu.source === index && cpu.line === line ? [panel.cpus[row].split(" ")[1]] : [],
        );
        return el("div", { class: here.length > 0 && "here" }, el("span", { class: "marks" }, here.join(" ")), text);
      });
      return [el("h3", {}, `${panel.name}: ${source.name}`), el("pre", {}, lines)];
    });

  // show(step) draws everything that holds until the next step, and move(time) what glides between the two.
  lesson.panel = (variant, panel, seek) => {
    const wires = variant.showsCaches ? lesson.wires(panel) : { node: el("div"), show: () => {} };
    const timeline = lesson.timeline(variant, panel, seek);
    const node = el("section", { class: "panel", "aria-label": panel.name });
    const code = el("div", { class: "listing" });
    const upper = el("div", { style: "display: contents" });
    node.append(upper, timeline.node);

    const show = (step) => {
      const frame = frameAt(panel, step);
      const showsPreempted = !variant.showsCaches || frame.preempted.length > 0;
      const side = el(
        "div",
        { class: "side" },
        variant.showsCaches && home(panel, frame),
        showsPreempted && [el("h4", {}, "Preempted"), el("small", {}, "waiting for a core"), absent(panel, "preempted", frame.preempted)],
        frame.sleeping.length > 0 && [el("h4", {}, "Asleep"), absent(panel, "sleeping", frame.sleeping)],
      );
      const cores = el("div", { class: "cores" }, frame.cpus.map(core(panel, frame)));
      const parts = [
        el(
          "div",
          {},
          el("header", {}, el("h3", {}, panel.name), counts(variant, frame)),
          panel.failure && el("p", { class: "notice" }, prose(`This run goes wrong: ${panel.failure}`)),
          el("div", { class: "memory" }, memory(panel, frame)),
        ),
        el("div", { class: variant.showsCaches ? "diagram" : "diagram threads" }, cores, wires.node, side),
        remark(variant, panel, step),
      ];
      upper.replaceChildren(...parts);
      // The workload comes first in a program, but the lock is what there is to read.
      code.replaceChildren(...listing(panel, frame).reverse().flat());
    };
    const move = (time) => {
      wires.show(time);
      timeline.show(time);
    };
    return { node, code, show, move };
  };
}
