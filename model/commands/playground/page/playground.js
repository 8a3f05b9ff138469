// The editor and the buttons.
"use strict";
{
  const { el, lesson, playground, prose } = window.spinlab;
  const { ask, curve, draw, drafts, experiment, settings, stop } = playground;
  const byId = (id) => document.getElementById(id);

  let sitting = null;
  let draft = null;
  let exercise = null;
  let beside = null;
  let outcomes = null; // of the code as it stands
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

  // Returns the message.
  const showError = ({ error, codeLine, line }) => {
    let where = settings.labelOf(experiment.keyAt(draft, line));
    if (codeLine !== undefined) {
      const shown = Math.max(0, Math.min(codeLine - 1, editor.lastLine()));
      editor.addLineClass(shown, "background", "faulty");
      errorNote = editor.addLineWidget(shown, el("div", { class: "fault-note" }, prose(error)));
      editor.scrollIntoView({ line: shown, ch: 0 }, 60);
      where = `Line ${shown + 1}`;
    }
    const message = where ? `${where}: ${error}` : error;
    complain(message);
    return message;
  };

  // Nothing here changes size, so that no button moves from under the pointer.
  const showStatus = (text, busy) => {
    byId("status").replaceChildren(...prose(text));
    byId("stop").disabled = !busy;
    byId("progress").removeAttribute("value");
    byId("bench").setAttribute("aria-busy", busy);
  };

  // Asks each question in turn, until one fails or is stopped. A stage that `mayFail` is shown its error.
  const work = async (stages) => {
    stop();
    clearProblems();
    for (const { status, request, show, mayFail } of stages) {
      const prefix = outcomes ? `${draw.score(outcomes)} ` : "";
      showStatus(`${prefix}${status}…`, true);
      const answer = await ask({ experiment: experiment.text(draft), ...request }, (done) => {
        if (done >= 0) byId("progress").value = done;
        else byId("status").textContent = `${status}: ${(-done).toLocaleString("en-US")} states…`;
      });
      if (answer === null) return;
      if (answer.error && !mayFail) {
        showStatus(showError(answer), false);
        return;
      }
      show(answer);
    }
    showStatus(outcomes ? draw.score(outcomes) : "Done.", false);
  };

  const showStory = ({ lesson: text, warnings }) => {
    const story = JSON.parse(text);
    document.body.classList.add("has-story");
    document.body.classList.remove("stale-story");
    lesson.show(story);
    const { failure } = story.variants[story.first].panels[0];
    if (failure) complain(`Your lock is broken: ${failure}. The story below shows where.`);
    settings.warnings(draft.settings).forEach(complain);
    warnings.forEach(complain);
  };

  const judging = () => (exercise.file && !outcomes ? [{
    status: "Judging",
    request: { ask: "judge", exercise: exercise.file },
    show: (answer) => draw.goals(exercise, (outcomes = answer.outcomes)),
  }] : []);

  // One number of threads at a time: the curve grows as it is run, and a lock that cannot have 16 threads keeps the rest.
  const drawing = () => experiment.threadCounts(draft.settings).map((threads, index, all) => ({
    status: "Drawing the curve",
    request: { ask: "curve", experiment: experiment.text(draft, [threads]) },
    mayFail: true,
    show: (answer) => {
      if (index === 0) curve.begin(draft);
      curve.add(threads, answer, index === all.length - 1);
      document.body.classList.remove("stale-curve");
    },
  }));

  const run = () => work([
    { status: "Running", request: { ask: "story", threads: draft.settings.threads, ...settings.besideRequest(beside) }, show: showStory },
    ...judging(),
    ...drawing(),
  ]);

  // What is shown, or being worked out, no longer belongs to the draft.
  const outdate = ({ ofCode }) => {
    stop();
    showStatus("Changed since the last run.", false);
    document.body.classList.add("stale-story", "stale-curve");
    draw.goalSettings(exercise, draft.settings);
    if (!ofCode) return;
    outcomes = null;
    draw.goals(exercise);
    byId("checked").hidden = true;
  };

  const showShelf = () => {
    const entries = drafts.shelf(draft.exercise);
    const name = ({ why, time }) => `${why}, ${new Date(time).toLocaleString([], { dateStyle: "short", timeStyle: "short" })}`;
    byId("earlier").replaceChildren(el("option", {}, "Earlier drafts…"), ...entries.map((entry) => el("option", {}, name(entry))));
    byId("earlier").disabled = entries.length === 0;
    byId("earlier").onchange = (event) => open(drafts.adopt(entries[event.target.selectedIndex - 1].draft, "Before an earlier draft came back"));
  };

  const keep = () => {
    byId("unkept").hidden = sitting.keep();
    showShelf();
  };

  const showBeside = (wanted) => {
    beside = wanted;
    byId("beside").replaceChildren(settings.besideField(beside, (chosen) => {
      beside = chosen;
      run();
    }));
  };

  const onSetting = (key) => {
    if (["kernel", "kernel.preempt", "workload"].includes(key)) showBeside(settings.usualBeside(draft.settings));
    keep();
    outdate({ ofCode: false });
    run();
  };

  const open = (wanted) => {
    // Undo must never bring one draft's code into another.
    const continues = draft?.exercise === wanted.draft.exercise && !sitting.isVisit && !wanted.isVisit;
    [sitting, draft, exercise] = [wanted, wanted.draft, drafts.exerciseOf(wanted.draft.exercise)];
    byId("exercise").selectedIndex = drafts.exercises.indexOf(exercise);
    byId("task").replaceChildren(...prose(exercise.task));
    byId("hint").lastElementChild.replaceChildren(...prose(exercise.hint ?? ""));
    Object.assign(byId("hint"), { open: false, hidden: !exercise.hint });
    byId("visiting").hidden = !sitting.isVisit;
    byId("set-aside").hidden = byId("damaged").hidden = true;
    byId("fields").replaceChildren(...settings.fields(draft.settings, onSetting));
    showBeside(settings.usualBeside(draft.settings));
    showShelf();
    curve.forget(exercise.metric);
    clearProblems();
    editor.setValue(draft.code);
    if (!continues) editor.clearHistory();
    outdate({ ofCode: true });
    run();
  };

  const openAddress = () => {
    const isDamaged = drafts.isLinkDamaged();
    draft = null;
    open(drafts.opening());
    byId("damaged").hidden = !isDamaged;
  };

  const showCheck = (answer) => {
    draw.checked(answer);
    // A lock that passes has nothing to step through, and its news is among the goals.
    if (byId("checked").querySelector(".player") || !exercise.file) byId("checked").scrollIntoView({ block: "nearest" });
  };

  const clicks = {
    run,
    check: () => work([{ status: "Checking", request: { ask: "check" }, show: showCheck }, ...judging()]),
    stop: () => {
      stop();
      showStatus("Stopped.", false);
    },
    reset: () => {
      const hadWork = !drafts.isUntouched(draft);
      open(drafts.adopt(drafts.fresh(exercise), "Before Start again"));
      byId("set-aside").hidden = !hadWork || byId("earlier").disabled;
    },
    download: () => {
      const counts = new Set([...curve.threadCounts(draft).map(String), draft.settings.threads]);
      window.spinlab.download("my-lock.yaml", "text/yaml", experiment.text(draft, [...counts]));
    },
    "own-draft": () => open(drafts.own(exercise)),
    adopt: () => open(drafts.adopt(draft, "Before a shared lock replaced it")),
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);

  editor.on("change", (_, { origin }) => {
    if (origin === "setValue") return;
    draft.code = editor.getValue();
    keep();
    outdate({ ofCode: true });
  });
  byId("exercise").append(...drafts.exercises.map(({ title, file }, i) => el("option", {}, file ? `${i + 1}. ${title}` : title)));
  byId("exercise").addEventListener("change", (event) => open(drafts.own(drafts.exercises[event.target.selectedIndex])));
  window.addEventListener("hashchange", openAddress);
  openAddress();
}
