// A student's work, {exercise (its title), code, settings}: where it is kept, and the experiment that it stands for.
"use strict";
{
  const { data, playground } = window.spinlab;
  const freePlay = { title: "Free play", task: "Write any lock, and run it.", goals: [], settings: {} };
  const exercises = [...data.exercises, { ...freePlay, code: data.exercises[0].code }];

  const exerciseOf = (title) => exercises.find((one) => one.title === title) ?? exercises.at(-1);
  const fresh = ({ title, code, settings }) => ({ exercise: title, code, settings: { ...data.defaults, ...settings } });

  // A link can be cut short or come from another playground, and a browser can refuse to store anything.
  const attempt = (action) => {
    try {
      return action();
    } catch (error) {
      return null;
    }
  };
  const revived = (text) => {
    const found = attempt(() => JSON.parse(text));
    if (typeof found?.code !== "string") return null;
    const draft = { ...fresh(exerciseOf(found.exercise)), code: found.code };
    for (const [key, value] of Object.entries(found.settings ?? {})) draft.settings[key] = String(value);
    return draft;
  };
  const stored = (name) => revived(attempt(() => localStorage.getItem(`spinlab playground: ${name}`)));
  const linked = () => revived(attempt(() => decodeURIComponent(location.hash.slice(1))));

  // Each exercise has its own draft. Opening a link stores nothing, so it costs no earlier work until it is edited.
  const keep = (draft) => {
    const text = JSON.stringify(draft);
    for (const name of [`exercise ${draft.exercise}`, "latest"]) {
      attempt(() => localStorage.setItem(`spinlab playground: ${name}`, text));
    }
    const marks = (mark) => `%${mark.charCodeAt(0).toString(16)}`; // which mail programs take for the link's end
    attempt(() => history.replaceState(null, "", `#${encodeURIComponent(text).replace(/[()!'*]/g, marks)}`));
  };

  const threadCounts = ({ machine, threads, cpus }) => {
    const chosen = Number(threads);
    if (!Number.isInteger(chosen) || chosen < 1) return [JSON.stringify(threads)];
    const most = Math.max(chosen, cpus ? 0 : Math.min(data.machines[machine] ?? 0, 16));
    const counts = [1, 2, 3, 4, 8, 16, 32, 64].filter((count) => count < most);
    return [...new Set([...counts, chosen, most])].sort((a, b) => a - b);
  };

  const head = ["format: 1", "title: My lock beside TAS and TTAS", "cases:", "  Mine:", "    lock:", "      code: |2"];
  const experiment = ({ code, settings }) => {
    const keys = Object.entries(settings).filter(([key, value]) => key !== "threads" && value !== "");
    const plain = (text) => (/^\w[\w.-]*$/.test(text) ? text : JSON.stringify(text));
    return [
      ...head,
      ...code.trimEnd().split("\n").map((line) => `        ${line}`),
      "  TAS: {lock: tas}",
      "  TTAS: {lock: ttas}",
      ...keys.map(([key, value]) => `${plain(key)}: ${plain(value)}`),
      "sweep:",
      `  threads: [${threadCounts(settings).join(", ")}]\n`,
    ].join("\n");
  };

  // The key on a line of the experiment, counting from 1.
  const keyAt = (draft, line) => experiment(draft).split("\n")[line - 1]?.split(":")[0].trim();

  playground.drafts = {
    exercises,
    exerciseOf,
    fresh,
    keep,
    linked,
    experiment,
    keyAt,
    opening: () => linked() ?? stored("latest") ?? fresh(exercises[0]),
    of: (exercise) => stored(`exercise ${exercise.title}`) ?? fresh(exercise),
  };
}
