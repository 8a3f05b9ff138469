// One point of a run, or two side by side: waits, throughput over time, cache lines and code.
"use strict";
{
  const { chart, data, el, groupBy, prose, quantity, select, table } = window.spinlab;
  const points = groupBy([...data.compared, ...data.points], ({ index }) => index)
    .map(([point]) => point)
    .filter(({ status }) => status === "ok")
    .sort((a, b) => a.index - b.index);
  const pair = data.compared.length > 0 ? points.filter(({ index }) => data.compared.some((point) => point.index === index)) : [points[0], null];
  const opening = [...pair];
  const percent = (share) => (share > 0 && share < 0.0005 ? "<0.1%" : `${(100 * share).toFixed(1)}%`);
  const look = (side) => ({ color: ["first", "second"][side], mark: side });
  const numeric = (...names) => names.map((name) => ({ name, number: true }));

  // Beside another point, only what tells the two apart.
  const nameOf = (point) => {
    const other = pair.find((candidate) => candidate && candidate !== point);
    const differing = data.columns.slice(0, data.axis_count).flatMap((key, i) =>
      (other && point.texts[i] && other.texts[i] !== point.texts[i] ? [`${key}=${point.texts[i]}`] : []));
    return differing.join(" ") || point.label;
  };

  const sharedBy = (shown) => data.columns.slice(0, data.axis_count)
    .flatMap((key, i) => (shown.length > 1 && shown[0].texts[i] === shown[1].texts[i] ? [`${key}=${shown[0].texts[i]}`] : [])).join(" ");

  // Count i is of the waits from 2^(i-1) ns to 2^i ns. Adding up from the longest keeps the rare ones in sight.
  const waitCurve = (waits) => {
    const atLeast = waits.map((_, i) => waits.slice(i).reduce((a, b) => a + b));
    const curve = atLeast.map((count, i) => ({ x: 2 ** (i - 1), y: (100 * count) / atLeast[0], note: `${count} waits` }));
    return curve.slice(waits.findIndex((count) => count > 0));
  };

  const drawWaits = (parent, shown) => {
    const curves = shown.flatMap((point, side) => point.locks
      .filter(({ waits }) => waits.length > 0)
      .map((lock) => ({ lock: lock.name, name: nameOf(point) || lock.name, ...look(side), points: waitCurve(lock.waits) })));
    for (const series of groupBy(curves, ({ lock }) => lock)) {
      // A log scale has no zero, so each curve ends by dropping to the bottom of the chart.
      const min = Math.min(1, ...series.map((curve) => curve.points.at(-1).y / 2));
      series.forEach((curve) => curve.points.push({ x: 2 * curve.points.at(-1).x, y: min, guide: true }));
      chart(parent, {
        title: `Distribution of waits for “${series[0].lock}”`,
        note: "Each mark gives the share of waits that last at least that long.",
        x: { label: "Wait", unit: "ns", log: true },
        y: { label: "Waits this long or longer", unit: "%", log: true, min, max: 100 },
        series,
      });
    }
  };

  const drawTimelines = (parent, shown) => chart(parent, {
    title: "Throughput over time",
    note: `The first replica of each start${sharedBy(shown) && `, at ${sharedBy(shown)}`}.`,
    height: 25,
    x: { label: "Time since the warm-up", unit: "ns", min: 0 },
    y: { label: "Throughput", unit: "operations/s" },
    series: shown.flatMap((point, side) => point.timelines.map(({ start, step_ns: step, ops }) => ({
      name: `${nameOf(point)} (${start} start)`.trim(),
      ...look(side),
      dashed: start === "calm",
      marks: false,
      points: ops.map((count, i) => ({ x: (i + 0.5) * step, y: (count * 1e9) / step })),
    }))),
  });

  const lockTable = ({ locks, lower_bounds: bounds }) => table(
    [{ name: "Lock" }, ...numeric("Mean hold", "Median wait", "99% wait", "Longest wait")],
    locks.map(({ name, metrics }) => {
      const figure = (key) => (bounds.includes(`locks.${name}.${key}`) ? "over " : "") + quantity(metrics[key], "ns");
      return [name, ...["hold_mean_ns", "wait_p50_ns", "wait_p99_ns", "wait_max_ns"].map(figure)];
    }));

  const preemptionTable = ({ preemptions, metrics }) => table(
    [{ name: "Holder preemptions" }, ...numeric("Per million operations")],
    preemptions.flatMap((count, cause) =>
      (count > 0 ? [[data.preemption_causes[cause], quantity((1e6 * count) / metrics.ops)]] : [])));

  const lineTable = ({ lines }) => table(
    [{ name: "Words on the cache line" }, ...numeric("Requests per operation", "Misses, of CPU time")],
    lines.map(([name, requests, share]) => [name, quantity(requests), percent(share)]));

  const listing = ([number, annotations]) => {
    const { name, file, first_line: first, lines } = data.listings[number];
    const shares = new Map(annotations);
    const bar = (share) => el("span", { class: "share", style: `--share: ${100 * share}%` }, percent(share));
    const rows = lines.map((code, line) => [shares.has(line) && bar(shares.get(line)), String(first + line), code]);
    return el("div", { class: "source" }, table([...numeric("CPU time", "Line"), { name: `${name} (${file})` }], rows));
  };

  const describe = (point) => {
    const { ops_per_s: rate, ops_per_s_ci95: error } = point.metrics;
    const faster = point.slower_start === "calm" ? "stampede" : "calm";
    const regime = point.regime !== "bistable" ? "" :
      ` after a ${point.slower_start} start, but ${quantity(point.metrics[`ops_per_s_${faster}`])} after a ${faster} one. ` +
      "The figures below are those of the slower start";
    const { ops_per_s_low: low, ops_per_s_high: high } = point.metrics;
    const band = low > 0 ? ` The real machine should give ${quantity(low)} to ${quantity(high)}, four times in five.` : "";
    return el("div", { class: "point" },
      point.label && el("h3", {}, point.label),
      el("p", {}, `${quantity(rate)}${error > 0 ? ` ± ${quantity(error)}` : ""} operations/s${regime}.${band}`),
      point.notes.map((note) => el("p", { class: "notice" }, "Note: ", prose(note))),
      point.locks.length > 0 && lockTable(point),
      point.preemptions.some(Boolean) && preemptionTable(point),
      point.lines.length > 0 && lineTable(point),
      point.code.map(listing));
  };

  const draw = () => {
    const shown = [...new Set(pair)].filter(Boolean);
    const charts = document.getElementById("closer-charts");
    charts.replaceChildren();
    drawWaits(charts, shown);
    // That of the finding's own points is at the top of the page.
    if (pair.some((point, side) => point !== opening[side])) drawTimelines(charts, shown);
    document.getElementById("closer-points").replaceChildren(...shown.map(describe));
  };

  const chooser = (label, side, more) =>
    select(label, [...more, ...points.map((point) => [point.label, point])], pair[side], (point) => {
      pair[side] = point;
      draw();
    });

  if (points.length > 0) {
    document.getElementById("closer").hidden = false;
    if (points.length > 1) {
      document.getElementById("closer-controls").append(chooser("Point", 0, []), chooser("beside", 1, [["nothing", null]]));
    }
    drawTimelines(document.getElementById("over-time"), opening.filter(Boolean));
    draw();
  }
}
