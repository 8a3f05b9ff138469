// The editor, the settings and the buttons.
"use strict";
{
  const { data, el, lesson, playground, prose } = window.spinlab;
  const { ask, draw, drafts, stop } = playground;
  const byId = (id) => document.getElementById(id);

  // With `choices` a setting is a list. An empty value leaves its key out of the experiment.
  const settings = [
    { key: "machine", label: "Machine", choices: Object.keys(data.machines) },
    { key: "machine.coherence.protocol", label: "Protocol", choices: ["", "msi", "mesi", "moesi", "mesif"], blank: "its own" },
    { key: "kernel", label: "Kernel", choices: data.kernels },
    { key: "threads", label: "Threads" },
    { key: "cpus", label: "CPUs", blank: "as needed" },
    { key: "workload.hold", label: "Hold" },
    { key: "workload.think", label: "Think" },
    { key: "duration", label: "Run for" },
  ];

  let draft = null;
  let beside = "TTAS";
  let errorNote = null;

  const editor = window.CodeMirror(byId("editor"), {
    mode: "text/x-csrc",
    lineNumbers: true,
    lineWrapping: true,
    matchBrackets: true,
    screenReaderLabel: "Your lock's code",
    // Tab leaves the editor, so that the keyboard is never trapped in it.
    extraKeys: { Tab: false, "Shift-Tab": false, "Ctrl-Enter": () => run(), "Cmd-Enter": () => run() },
  });

  const complain = (text) => byId("problems").append(el("p", { class: "notice" }, prose(text)));

  const clearProblems = () => {
    byId("problems").replaceChildren();
    if (errorNote) editor.removeLineClass(errorNote.line, "background", "faulty");
    errorNote?.clear();
    errorNote = null;
  };

  const showError = ({ error, codeLine, line }) => {
    if (codeLine === undefined) {
      const setting = settings.find((one) => one.key === drafts.keyAt(draft, line));
      return complain(setting ? `${setting.label}: ${error}` : error);
    }
    const shown = Math.max(0, Math.min(codeLine - 1, editor.lastLine()));
    editor.addLineClass(shown, "background", "faulty");
    errorNote = editor.addLineWidget(shown, el("div", { class: "fault-note" }, prose(error)));
    editor.scrollIntoView({ line: shown, ch: 0 }, 60);
    return complain(`Line ${shown + 1}: ${error}`);
  };

  const showStatus = (text, busy) => {
    byId("status").textContent = text;
    byId("stop").hidden = byId("progress").hidden = !busy;
    byId("progress").removeAttribute("value");
    byId("bench").setAttribute("aria-busy", busy);
  };

  // Asks each question in turn, until one fails or is stopped. A stage is [status, request, what to do with the answer].
  const work = async (stages) => {
    stop();
    clearProblems();
    const experiment = drafts.experiment(draft);
    for (const [status, request, show] of stages) {
      showStatus(`${status}…`, true);
      const answer = await ask({ ...request, experiment }, (done) => {
        if (done >= 0) byId("progress").value = done;
        else byId("status").textContent = `${status}: ${(-done).toLocaleString("en-US")} states…`;
      });
      if (answer === null) return;
      if (answer.error) {
        showError(answer);
        showStatus("", false);
        return;
      }
      show(answer);
    }
    showStatus("", false);
  };

  const showStory = ({ lesson: text, warnings }) => {
    const story = JSON.parse(text);
    document.body.classList.add("has-story");
    document.body.classList.remove("stale");
    byId("curve").replaceChildren();
    lesson.show(story);
    warnings.forEach((warning) => complain(`Note: ${warning}`));
    const { failure } = story.variants[story.first].panels[0];
    if (failure) complain(`Your lock is broken: ${failure}. The story below shows where.`);
  };

  const run = () => {
    const exercise = drafts.exerciseOf(draft.exercise);
    return work([
      ["Running", { ask: "story", beside, threads: draft.settings.threads }, showStory],
      exercise.file && ["Judging", { ask: "judge", exercise: exercise.file }, ({ outcomes }) => draw.goals(exercise, outcomes)],
      ["Drawing the curve", { ask: "curve" }, ({ points }) => draw.curve(points)],
    ].filter(Boolean));
  };

  // What is shown, or being worked out, no longer belongs to the draft.
  const outdate = () => {
    stop();
    showStatus("Changed since the last run.", false);
    draw.goals(drafts.exerciseOf(draft.exercise));
    byId("checked").hidden = true;
    document.body.classList.add("stale");
  };

  const field = ({ label, choices, blank }, value, onValue) => {
    const onchange = (event) => onValue(event.target.value.trim());
    const option = (choice) => el("option", { value: choice, selected: choice === value }, choice || blank);
    const control = choices
      ? el("select", { name: label, onchange }, [...new Set([...choices, value])].map(option))
      : el("input", { name: label, value, placeholder: blank, autocapitalize: "off", onchange });
    return el("label", {}, label, control);
  };

  const open = (wanted) => {
    draft = wanted;
    const exercise = drafts.exerciseOf(draft.exercise);
    byId("exercise").selectedIndex = drafts.exercises.indexOf(exercise);
    draw.prefer(exercise.metric);
    byId("task").replaceChildren(...prose(exercise.task));
    byId("hint").lastElementChild.replaceChildren(...prose(exercise.hint ?? ""));
    Object.assign(byId("hint"), { open: false, hidden: !exercise.hint });
    const change = (key) => (value) => {
      draft.settings[key] = value;
      drafts.keep(draft);
      outdate();
      run();
    };
    const compare = (value) => {
      beside = value;
      run();
    };
    byId("settings").replaceChildren(
      ...settings.map((setting) => field(setting, draft.settings[setting.key] ?? "", change(setting.key))),
      field({ label: "Step beside", choices: ["TAS", "TTAS"] }, beside, compare));
    clearProblems();
    editor.setValue(draft.code);
    outdate();
    run();
  };

  const switchTo = (wanted) => {
    drafts.keep(wanted);
    open(wanted);
  };

  const clicks = {
    run,
    check: () => work([["Checking", { ask: "check" }, draw.checked]]),
    stop: () => {
      stop();
      showStatus("Stopped.", false);
    },
    // The editor's own undo brings the code back.
    reset: () => switchTo(drafts.fresh(drafts.exerciseOf(draft.exercise))),
    download: () => window.spinlab.download("my-lock.yaml", "text/yaml", drafts.experiment(draft)),
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);

  editor.on("change", (_, { origin }) => {
    if (origin === "setValue") return;
    draft.code = editor.getValue();
    drafts.keep(draft);
    outdate();
  });
  byId("exercise").append(...drafts.exercises.map(({ title, file }, i) => el("option", {}, file ? `${i + 1}. ${title}` : title)));
  byId("exercise").addEventListener("change", (event) => {
    switchTo(drafts.of(drafts.exercises[event.target.selectedIndex]));
    editor.clearHistory();
  });
  window.addEventListener("hashchange", () => drafts.linked() && open(drafts.linked()));
  open(drafts.opening());
  editor.clearHistory();
  if (location.hash.length > 1 && !drafts.linked()) complain("This link is damaged, perhaps cut short, so its lock is not shown.");
}
