// A run's points together: curves or bars, heat maps, and where the time went.
"use strict";
{
  const { chart, data, el, groupBy, heatMap, markOf, select, valueAxis } = window.spinlab;
  const mostCurves = 12;
  const mostMaps = 4;
  const mostBars = 40;
  const ran = data.points.filter((point) => point.status === "ok");

  const metrics = window.spinlab.metrics.filter(({ key }) => key === "ops_per_s" || ran.some((point) => point.metrics[key] > 0));

  const axisOf = (key, column) => {
    const firsts = groupBy(data.points, (point) => point.texts[column]).map(([point]) => point);
    const numeric = firsts.every((point) => point.numbers[column] !== null);
    if (numeric) firsts.sort((a, b) => a.numbers[column] - b.numbers[column]);
    const [texts, numbers] = ["texts", "numbers"].map((part) => firsts.map((point) => point[part][column]));
    // A time is written with its unit, and arrives as nanoseconds.
    const unit = numeric && texts.some((text) => text.endsWith("s")) ? "ns" : "";
    return { key, column, numeric, texts, numbers, unit, only: null };
  };
  const axes = data.columns.slice(0, data.axis_count).map(axisOf).filter(({ texts }) => texts.length > 1);
  const numericAxes = axes.filter(({ numeric }) => numeric).sort((a, b) => b.texts.length - a.texts.length);
  const contested = axes.find(({ column }) => data.compared[0]?.texts[column] !== data.compared[1]?.texts[column]);
  // The contenders, of which the finding compares two, are the series, unless they are numbers or there is nothing else to draw them along.
  const view = { metric: metrics[0], along: numericAxes[0] ?? axes.find((axis) => axis !== contested) ?? axes[0], log: false };

  const textOf = (point, axis) => point.texts[axis.column];
  const nameOf = (point, among) => among.filter((axis) => textOf(point, axis)).map((axis) => `${axis.key}=${textOf(point, axis)}`).join(" ");
  const apartFrom = (...spanned) => axes.filter((axis) => !spanned.includes(axis));
  const chosen = (among) =>
    data.points.filter((point) => among.every((axis) => axis.only === null || axis.only === textOf(point, axis)));

  const fixedAt = (among) => {
    const fixed = among.filter(({ only }) => only !== null).map(({ key, only }) => `${key}=${only}`);
    return fixed.length > 0 ? `, at ${fixed.join(" ")}` : "";
  };

  // The first of these decides a series' colour.
  const seriesAxes = () => apartFrom(view.along).sort((a, b) => (b === contested) - (a === contested) || a.numeric - b.numeric);

  // Every contender gets a curve, and so does every value of the other axes while they fit. The rest start where the finding is.
  const chooseCurves = () => {
    let curves = 1;
    for (const axis of seriesAxes()) {
      const fits = axis === contested || curves * axis.texts.length <= 8;
      const found = axis.texts.find((text) => text === data.compared[0]?.texts[axis.column]);
      axis.only = fits ? null : found ?? axis.texts[0];
      if (fits) curves *= axis.texts.length;
    }
  };

  // It depends on the point's values alone, so filtering never changes it.
  const lookOf = (point) => {
    const numberAmong = (among) => among.reduce((number, axis) => number * axis.texts.length + axis.texts.indexOf(textOf(point, axis)), 0);
    const [first, ...rest] = seriesAxes();
    const combinations = seriesAxes().reduce((count, { texts }) => count * texts.length, 1);
    if (combinations <= 8 || rest.length === 0) return { color: numberAmong(seriesAxes()) };
    return { color: numberAmong([first]), mark: numberAmong(rest), tint: numberAmong(rest) % 4, dashed: numberAmong(rest) % 2 === 1 };
  };

  const isCompared = (points) => data.compared.some((one) => seriesAxes().every((axis) => textOf(one, axis) === textOf(points[0], axis)));

  // Of too many series, those of the finding stay, and then those that come nearest to being the fastest somewhere.
  const mostWorthDrawing = (groups) => {
    const rateOf = (point) => point.metrics.ops_per_s ?? 0;
    const best = new Map(groupBy(groups.flat(), (point) => textOf(point, view.along))
      .map((points) => [textOf(points[0], view.along), Math.max(...points.map(rateOf))]));
    const worth = (points) => (isCompared(points) ? 2 : Math.max(...points.map((point) => rateOf(point) / best.get(textOf(point, view.along)) || 0)));
    const kept = [...groups].sort((a, b) => worth(b) - worth(a)).slice(0, mostCurves);
    return groups.filter((points) => kept.includes(points));
  };

  const xAxis = ({ key, numeric, texts, numbers, unit }) => (numeric ? valueAxis(key, numbers, unit) : { label: key, categories: texts });

  const seriesOf = (points) => {
    const { along, metric } = view;
    const name = nameOf(points[0], apartFrom(along).filter(({ only }) => only === null));
    const xOf = (point) => (along.numeric ? point.numbers[along.column] : along.texts.indexOf(textOf(point, along)));
    const known = points.filter((point) => point.metrics[metric.key] !== undefined).sort((a, b) => xOf(a) - xOf(b));
    const bistable = (point) => point?.regime === "bistable";
    const main = known.map((point) => ({
      x: xOf(point),
      ...markOf(point.metrics, metric.key),
      doubtful: point.notes.length > 0 && !ran.some(bistable),
      note: [bistable(point) && `bistable: after a ${point.slower_start} start`, ...point.notes].filter(Boolean).join("; "),
    }));
    const series = [{ name: name || metric.label, ...lookOf(points[0]), featured: isCompared(points), points: main }];
    if (metric.key !== "ops_per_s" || !known.some(bistable)) return series;

    // The faster branch leaves the curve at the neighbours of the bistable points.
    const faster = known.flatMap((point, i) => {
      const start = point.slower_start === "calm" ? "stampede" : "calm";
      if (bistable(point)) return [{ x: xOf(point), y: point.metrics[`ops_per_s_${start}`], note: `bistable: after a ${start} start` }];
      return along.numeric && [known[i - 1], known[i + 1]].some(bistable) ? [{ x: main[i].x, y: main[i].y, guide: true }] : [];
    });
    return [...series, { name: `${name} (faster start)`.trim(), ...lookOf(points[0]), points: faster, dashed: true, hollow: true }];
  };

  const drawCurves = (parent) => {
    const others = apartFrom(view.along);
    const groups = groupBy(chosen(others), (point) => nameOf(point, others));
    const series = mostWorthDrawing(groups).flatMap(seriesOf);
    const notes = [
      series.some(({ points }) => points.some(({ error }) => error > 0)) && "Whiskers are 95% confidence intervals.",
      series.some(({ hollow }) => hollow) && "Where a point is bistable, the filled mark is its rate after the slower start, " +
        "and the hollow one after the faster.",
      groups.length > mostCurves && `Of ${groups.length} series, only those of the finding and the fastest are drawn. Choose a value above to see another.`,
    ];
    chart(parent, {
      title: `${view.metric.label} by ${view.along.key}${fixedAt(others)}`,
      note: notes.filter(Boolean).join(" "),
      kind: view.along.numeric ? "line" : "bar",
      height: 25,
      x: xAxis(view.along),
      y: { label: view.metric.label, unit: view.metric.unit, log: view.log },
      series,
    });
  };

  const drawHeatMaps = (parent) => {
    if (numericAxes.length < 2) return;
    const x = view.along.numeric ? view.along : numericAxes[0];
    const y = numericAxes.find((axis) => axis !== x);
    const others = apartFrom(x, y);
    const groups = groupBy(chosen(others), (point) => nameOf(point, others));
    const rows = [...y.texts].reverse();
    const { key, label, unit } = view.metric;
    for (const points of groups.slice(0, mostMaps)) {
      const byPlace = new Map(points.map((point) => [nameOf(point, [x, y]), point]));
      const grid = (cellOf) => rows.map((row) => x.texts.map((text) => cellOf(byPlace.get(`${x.key}=${text} ${y.key}=${row}`))));
      const flags = grid((point) => (point?.regime === "bistable" ? "*" : ""));
      heatMap(parent, {
        title: `${label} by ${x.key} and ${y.key}${others.length > 0 ? `, at ${nameOf(points[0], others)}` : ""}`,
        note: flags.flat().includes("*") && "* Bistable: the value is that of the slower start.",
        x: { label: x.key, categories: x.texts },
        y: { label: y.key, categories: rows },
        value: { label: unit === "ns" ? label : `${label} (${unit})`, unit: unit === "Jain's index" ? "" : unit },
        range: groups.flat().map((point) => point.metrics[key]),
        cells: grid((point) => point?.metrics[key] ?? null),
        flags,
      });
    }
    if (groups.length > mostMaps) {
      parent.append(el("p", { class: "muted" }, `Only ${mostMaps} of ${groups.length} maps are drawn: choose a value of another axis.`));
    }
  };

  const drawTime = (parent) => {
    const others = apartFrom(view.along);
    const all = groupBy(chosen(others), (point) => nameOf(point, others)).flat().filter(({ time }) => time);
    const sample = all.filter((_, i) => i % Math.ceil(all.length / mostBars) === 0);
    // The points of the headline are always there, whatever has been chosen or thinned out.
    const added = data.compared.filter(({ index }) => !sample.some((point) => point.index === index));
    const points = [...added, ...sample];
    const varying = axes.filter((axis) => points.some((point) => textOf(point, axis) !== textOf(points[0], axis)));
    // A bare `false` or `8` would say nothing. A phone has room for one value on a line.
    const wordsFor = (point) => varying.map((axis) =>
      (axis.numeric || ["true", "false"].includes(textOf(point, axis)) ? `${axis.key.split(".").at(-1)}=` : "") + textOf(point, axis));
    const isNarrow = parent.clientWidth < 700;
    const colors = ["work", "spin", "spin-in-vain", "line-wait", "kernel", "rule", "throttled", "stolen"];
    chart(parent, {
      title: `CPU time by cause${added.length > 0 ? "" : fixedAt(others)}`,
      note: [
        added.length > 0 && `The first ${added.length === 1 ? "bar is" : "two bars are"} from the finding at the top.`,
        sample.length < all.length && `Only ${sample.length} of the ${all.length} points in the chart above are drawn.`,
      ].filter(Boolean).join(" "),
      kind: "stack",
      height: 10 + (isNarrow ? 0.4 + varying.length : 1.3) * points.length,
      x: { label: "", categories: points.map((point) => (isNarrow ? wordsFor(point) : wordsFor(point).join(", "))) },
      y: { label: "Share of CPU time", unit: "%", min: 0, max: 100 },
      series: data.time_causes.map((name, cause) => ({
        name,
        color: colors[cause],
        points: points.map((point, x) => ({ x, y: 100 * point.time[cause] })),
      })).filter((series) => series.points.some(({ y }) => y > 0)),
    });
  };

  const redraw = (id, draw) => {
    const parent = document.getElementById(id);
    parent.replaceChildren();
    draw(parent);
  };
  const drawCharts = () => {
    if (view.along) redraw("curves", drawCurves);
    redraw("heat-maps", drawHeatMaps);
    redraw("time-chart", drawTime);
  };
  const setting = (target, key) => (value) => {
    target[key] = value;
    drawCharts();
  };

  const filters = el("span", { style: "display: contents" });
  const showAlong = (along) => {
    view.along = along;
    chooseCurves();
    filters.replaceChildren(...apartFrom(along).map((axis) =>
      select(axis.key, [["all", null], ...axis.texts.map((text) => [text, text])], axis.only, setting(axis, "only"))));
    drawCharts();
  };

  if (ran.length > 0) {
    document.getElementById("overview-controls").hidden = axes.length === 0;
    document.getElementById("time").hidden = false;
    const log = el("input", { type: "checkbox", onchange: () => setting(view, "log")(log.checked) });
    document.getElementById("overview-controls").append(
      select("Show", metrics.map((metric) => [metric.label, metric]), view.metric, setting(view, "metric")),
      axes.length > 1 ? select("by", axes.map((axis) => [axis.key, axis]), view.along, showAlong) : "",
      filters,
      el("label", {}, log, " Log scale"));
    showAlong(view.along);
  }
}
