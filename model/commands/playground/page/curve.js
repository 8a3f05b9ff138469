// The curve of the student's lock beside its rivals and their own last curve, as spinlab.playground.curve.
"use strict";
{
  const { chart, data, el, groupBy, markOf, playground, prose, select } = window.spinlab;
  const place = document.getElementById("curve");

  const metrics = window.spinlab.metrics.filter(({ key }) => key !== "speedup");
  let metric = metrics[0];
  // Each is {draft, points, refusals: [{threads, error}], isWhole}.
  let shown = null;
  let before = null;

  const threadsOf = ({ params }) => Number(params.threads);
  const inPageTerms = (text) => text.replaceAll("`duration`", "“Run for”");

  // Only the waits have lower bounds, so the note on them is left out of the other charts.
  const notesOf = (point) => (point.status === "ok"
    ? point.notes.filter(({ kind }) => kind !== "cut-off" || point.lower_bounds.includes(metric.key))
    : [{ kind: "failed", text: `there is no result: ${point.reason}` }]);

  const pointsOf = ({ points }, name) => points
    .filter((point) => point.params.case === name && point.metrics[metric.key] !== null)
    .map((point) => ({
      x: threadsOf(point),
      ...markOf(point.metrics, metric.key),
      note: notesOf(point).map(({ text }) => inPageTerms(text)).join(" ") || undefined,
      doubtful: notesOf(point).length > 0,
    }));

  const nameOfBefore = () => {
    const changes = playground.settings.differences(before.draft.settings, shown.draft.settings);
    if (before.draft.code !== shown.draft.code) changes.unshift("other code");
    return `Mine before (${changes.length > 2 ? "other settings" : changes.join(", ")})`;
  };

  // One sentence for each kind of note on each lock, in the words of its last point.
  const caveats = () => {
    const notes = shown.points.flatMap((point) => notesOf(point).map((note) => ({ ...note, name: point.params.case, threads: threadsOf(point) })));
    const refusals = shown.refusals.map(({ threads, error }) => ({ kind: "refused", name: "Mine", threads, text: `there is no result: ${error}` }));
    return groupBy([...notes, ...refusals], ({ name, kind }) => [name, kind]).map((group) => {
      const { name, threads, text } = group.at(-1);
      const others = group.slice(0, -1).map((note) => note.threads);
      const likewise = others.length > 0 ? ` (and likewise at ${others.join(", ")})` : "";
      return { name, node: el("li", {}, el("b", {}, `${name} at ${threads} threads${likewise}: `), prose(inPageTerms(text))) };
    });
  };

  const draw = () => {
    const series = ["Mine", ...Object.keys(data.rivals)].map((name) => ({ name, dashed: name !== "Mine", points: pointsOf(shown, name) }));
    if (before) series.push({ name: nameOfBefore(), color: "muted", dashed: true, points: pointsOf(before, "Mine") });
    const choose = (chosen) => {
      metric = chosen;
      draw();
      place.querySelector("select").focus();
    };
    place.replaceChildren(select("Show", metrics.map((one) => [one.label, one]), metric, choose));
    const ticks = [...new Set(series.flatMap(({ points }) => points.map(({ x }) => x)))];
    chart(place, { title: `${metric.label} by threads`, height: 21, x: { label: "Threads", ticks }, y: metric, series });
    const all = caveats();
    const [own, others] = [true, false].map((isOwn) => all.filter(({ name }) => (name === "Mine") === isOwn).map(({ node }) => node));
    if (own.length > 0) place.append(el("ul", { id: "notes", class: "notice" }, own));
    if (others.length > 0) place.append(el("details", {}, el("summary", {}, "Notes on the other locks"), el("ul", {}, others)));
  };

  const isOf = (curve, draft) => playground.drafts.same(curve?.draft, draft);

  playground.curve = {
    // For another exercise.
    forget: (key) => {
      metric = metrics.find((one) => one.key === key) ?? metrics[0];
      shown = before = null;
      place.replaceChildren();
    },
    begin: (draft) => {
      if (shown?.isWhole && !isOf(shown, draft)) before = shown;
      if (isOf(before, draft)) before = null;
      shown = { draft: structuredClone(draft), points: [], refusals: [], isWhole: false };
    },
    // `answer` is the simulator's, for this many threads.
    add: (threads, answer, isLast) => {
      if (answer.error) shown.refusals.push({ threads, error: answer.error });
      else shown.points.push(...answer.points);
      shown.isWhole = isLast;
      draw();
    },
    // The numbers of threads at which this draft is known to run.
    threadCounts: (draft) => (isOf(shown, draft) ? shown.points.map(threadsOf) : []),
  };
}
