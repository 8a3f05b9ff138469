// Where a student's work is kept. A draft is {exercise (its title), code, settings}.
// Each exercise has one draft of the student's own. Whatever would replace it goes onto that exercise's shelf first.
"use strict";
{
  const { data, playground } = window.spinlab;
  const shelfSize = 50;
  const freePlay = { title: "Free play", task: "Write any lock, and run it.", goals: [], settings: data.defaults };
  const exercises = [...data.exercises, { ...freePlay, code: data.exercises[0].code }];

  const exerciseOf = (title) => exercises.find((one) => one.title === title) ?? exercises.at(-1);
  const fresh = ({ title, code, settings }) => ({ exercise: title, code, settings: { ...settings } });
  const settingsText = ({ settings }) => JSON.stringify(Object.entries(settings).filter(([, value]) => value !== "").sort());
  const same = (a, b) => a?.code === b?.code && (!a || settingsText(a) === settingsText(b));
  const isUntouched = (draft) => !draft || same(draft, fresh(exerciseOf(draft.exercise)));

  // A link can be cut short or come from another playground, and a browser can refuse to store anything.
  const attempt = (action) => {
    try {
      return action();
    } catch (error) {
      return null;
    }
  };
  const read = (name) => attempt(() => JSON.parse(localStorage.getItem(`spinlab playground: ${name}`)));
  const write = (name, value) =>
    attempt(() => localStorage.setItem(`spinlab playground: ${name}`, JSON.stringify(value)) ?? true) ?? false;

  // Settings that name a machine are complete, and stay as they were even if the exercise has changed since.
  const revived = (found) => {
    if (typeof found?.code !== "string") return null;
    const draft = { ...fresh(exerciseOf(found.exercise)), code: found.code };
    if (found.settings?.machine) draft.settings = { threads: draft.settings.threads };
    for (const [key, value] of Object.entries(found.settings ?? {})) draft.settings[key] = String(value);
    return draft;
  };
  const stored = (title) => revived(read(`exercise ${title}`));
  const linked = () => revived(attempt(() => JSON.parse(decodeURIComponent(location.hash.slice(1)))));

  const showInAddress = (draft) => {
    const marks = (mark) => `%${mark.charCodeAt(0).toString(16)}`; // which mail programs take for the link's end
    attempt(() => history.replaceState(null, "", `#${encodeURIComponent(JSON.stringify(draft)).replace(/[()!'*]/g, marks)}`));
  };

  // Entries are {draft, why, time}, the newest first. A `visit` replaces the entry that it made before.
  const shelf = (title) => [read(`shelf ${title}`)].flat().filter((entry) => revived(entry?.draft));
  const shelve = (draft, why, visit) => {
    if (isUntouched(draft)) return true;
    const others = shelf(draft.exercise).filter((entry) => !same(revived(entry.draft), draft) && !(visit && entry.visit === visit));
    return write(`shelf ${draft.exercise}`, [{ draft, why, visit, time: Date.now() }, ...others].slice(0, shelfSize));
  };

  // A draft in this tab. During a `visit` it is somebody else's, and edits go to the shelf.
  const sitting = (draft, visit = null) => {
    let known = stored(draft.exercise);
    showInAddress(draft);
    // False if the browser refuses to store it.
    const keep = () => {
      showInAddress(draft);
      if (visit) return shelve(draft, "Your changes to a shared lock", visit);
      const current = stored(draft.exercise);
      if (!same(current, known)) shelve(current, "From another tab");
      const isKept = write(`exercise ${draft.exercise}`, draft) && write("latest", draft);
      known = stored(draft.exercise);
      return isKept;
    };
    return { draft, isVisit: Boolean(visit), keep };
  };

  const own = (exercise) => {
    const draft = stored(exercise.title) ?? fresh(exercise);
    write("latest", draft);
    return sitting(draft);
  };

  const fromLink = () => {
    const draft = linked();
    if (!draft) return null;
    const mine = stored(draft.exercise);
    return sitting(draft, isUntouched(mine) || same(mine, draft) ? null : Math.random());
  };

  // Makes `draft` the student's own.
  const adopt = (draft, why) => {
    const mine = stored(draft.exercise);
    if (!same(mine, draft)) shelve(mine, why);
    const next = sitting(revived(draft));
    next.keep();
    return next;
  };

  const opening = () => {
    const latest = read("latest");
    return fromLink() ?? own(latest ? exerciseOf(latest.exercise) : exercises[0]);
  };

  const isLinkDamaged = () => location.hash.length > 1 && !linked();

  playground.drafts = { exercises, exerciseOf, fresh, isUntouched, same, shelf, own, isLinkDamaged, adopt, opening };
}
