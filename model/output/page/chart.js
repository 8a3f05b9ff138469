// spinlab.chart(parent, spec) appends a figure: the chart, a button that saves it, and its numbers as a table.
// Without Chart.js the table alone is shown. `parent` must be in the document.
//
//   spec:   {title, note, kind, x: axis, y: axis, series: [series], height (rem)}
//   kind:   "line" (the default), "bar", or "stack" (horizontal, with x down the side)
//   axis:   {label, unit, log, min, max, ticks: [number], names: [text for 0, 1, …]}; for bars and stacks, x is {label, categories: [text]}
//   series: {name, points: [{x, y, error, low, high, note, doubtful}], color, tint, dashed, line: false, marks: false, mark,
//            large, hollow, guide, featured}
//
// `error` is an interval's half-width, and `low` and `high` bound the band for the real machine. Among many series, only
// the `featured` have their bands shaded. A `doubtful` point is drawn hollow. With categories, a point's x is an index
// into them. A series or point that is a `guide` only helps the eye, and stays out of the table.
"use strict";
{
  const { color, el, figure, prose, quantity, table } = window.spinlab;
  const { Chart } = window;
  const shapes = ["circle", "rect", "triangle", "rectRot", "star", "crossRot", "cross"];

  const mostBands = 4;

  // The metrics that a page offers to draw.
  const metrics = [
    { key: "ops_per_s", label: "Throughput", unit: "operations/s" },
    { key: "speedup", label: "Speedup over the baseline", unit: "×" },
    { key: "requests_per_op", label: "Cache-line requests", unit: "per operation" },
    { key: "op_latency_p99_ns", label: "Operation time, 99th percentile", unit: "ns" },
    { key: "wait_p50_ns", label: "Wait, median", unit: "ns" },
    { key: "wait_p99_ns", label: "Wait, 99th percentile", unit: "ns" },
    { key: "hold_mean_ns", label: "Hold, mean", unit: "ns" },
    { key: "spin_share", label: "Spinning", unit: "of CPU time" },
    { key: "holder_preemptions_per_op", label: "Holder preemptions", unit: "per operation" },
    { key: "fairness", label: "Fairness", unit: "Jain's index" },
  ];
  // A point of a chart, without its x, from a result's metrics.
  const markOf = (values, key) => ({ y: values[key], error: values[`${key}_ci95`], low: values[`${key}_low`], high: values[`${key}_high`] });

  // An x axis for these values. It is a log scale if they crowd at its low end, and 0 then stands one step below the rest.
  const valueAxis = (label, values, unit) => {
    const sorted = [...values].sort((a, b) => a - b);
    const [min, max] = [sorted[0], sorted.at(-1)];
    const positive = sorted.filter((value) => value > 0);
    const log = min >= 0 && positive.length > 2 && max > 3 * sorted[sorted.length >> 1];
    const zeroAt = log && min === 0 ? positive[0] / Math.max(2, (max / positive[0]) ** (1 / Math.min(positive.length - 1, 8))) : undefined;
    return { label, unit, min, max, log, zeroAt, ticks: sorted.length <= 12 ? sorted : undefined };
  };
  const placeOn = ({ zeroAt }, value) => (value === 0 && zeroAt ? zeroAt : value);

  // Times carry their unit on every tick, as it changes along the axis.
  const axisTitle = ({ label, unit, log }) => {
    const notes = [unit !== "ns" && unit, log && "log scale"].filter(Boolean);
    return notes.length > 0 ? `${label} (${notes.join(", ")})` : label;
  };
  const xText = ({ x }, point) => [(x.categories ?? x.names)?.[point.x] ?? quantity(point.x, x.unit)].flat().join(" ");
  const hasBand = ({ low, high }) => Number.isFinite(low) && Number.isFinite(high);
  const isShaded = ({ series }, one) => one.featured || series.filter(({ points }) => points.some(hasBand)).length <= mostBands;
  const yText = ({ y: { unit } }, point) => {
    const bare = (value) => quantity(value, ["ns", "×"].includes(unit) ? unit : "");
    const text = point.error > 0 ? `${bare(point.y)} ± ${quantity(point.error, unit)}` : quantity(point.y, unit);
    return hasBand(point) ? `${text} (band ${bare(point.low)} to ${bare(point.high)})` : text;
  };

  // 1, 2 and 5 in each decade while there is room, and then fewer.
  const logTicks = (min, max) => {
    const decades = Math.log10(max / min);
    const steps = decades < 0.8 ? [1, 1.5, 2, 3, 4, 5, 6, 8] : decades < 2.5 ? [1, 2, 5] : [1];
    const ticks = [];
    for (let power = Math.floor(Math.log10(min)); power <= Math.log10(max); power++) {
      ticks.push(...steps.map((step) => Number(`${step}e${power}`)));
    }
    const inside = ticks.filter((value) => value >= min && value <= max);
    return inside.length > 1 ? inside : [min, max];
  };

  // Chart.js thins labels as if they were evenly spaced. These are placed by value, and the last always stays.
  const spacedOut = (ticks, axis, built, label) => {
    const place = axis.log ? Math.log : (value) => value;
    const letter = 0.65 * Chart.defaults.font.size;
    const perUnit = (built.chart.width - 12 * letter) / (place(built.max) - place(built.min));
    const kept = [];
    for (const value of [...ticks].sort((a, b) => b - a)) {
      const needed = kept.length > 0 && letter * (1 + (label(value).length + label(kept[0]).length) / 2);
      if (!needed || (place(kept[0]) - place(value)) * perUnit >= needed) kept.unshift(value);
    }
    return kept;
  };

  const scale = (axis, more) => {
    const title = { display: Boolean(axis.label), text: axisTitle(axis) };
    if (axis.categories) {
      return { type: "category", labels: axis.categories, title, grid: { display: false }, ...more };
    }
    const label = (value) => axis.names?.[value] ?? (value === axis.zeroAt ? "0" : quantity(value, axis.unit === "ns" ? "ns" : ""));
    return {
      type: axis.log ? "logarithmic" : "linear",
      min: placeOn(axis, axis.min),
      max: axis.max,
      title,
      ticks: { maxRotation: 0, autoSkip: !axis.ticks, autoSkipPadding: 10, callback: label },
      afterBuildTicks: (built) => {
        const zero = axis.zeroAt ? [axis.zeroAt] : [];
        const ticks = axis.ticks?.map((value) => placeOn(axis, value)) ??
          (axis.log ? [...zero, ...logTicks(built.min * (axis.zeroAt ? 2 : 1), built.max)] : null);
        if (ticks) built.ticks = (built.axis === "x" ? spacedOut(ticks, axis, built, label) : ticks).map((value) => ({ value }));
      },
      ...more,
    };
  };

  const scales = (spec) => {
    if (spec.kind === "stack") return { x: scale(spec.y, { stacked: true }), y: scale(spec.x, { stacked: true, ticks: { autoSkip: false } }) };
    const banded = spec.series.filter((series) => isShaded(spec, series)).flatMap(({ points }) => points.filter(hasBand));
    // An interval from two replicas can be many times its figure, and must not flatten the curves.
    const tops = [...spec.series.flatMap(({ points }) => points.map(({ y, error }) => y + Math.min(error ?? 0, y / 2))), ...banded.map(({ high }) => high)];
    const suggestedMax = tops.reduce((a, b) => Math.max(a, b), 0) * 1.03;
    const lows = banded.map(({ low }) => low);
    const suggestedMin = spec.y.log && lows.length > 0 ? Math.min(...lows) : undefined;
    return { x: scale(spec.x), y: scale(spec.y, { beginAtZero: !spec.y.log, suggestedMin, suggestedMax }) };
  };

  // Chart.js draws the first series on top. One that runs under it for a stretch is drawn wider, so that both show.
  const timesCovered = (spec, index) => {
    const highest = spec.series.reduce((most, { points }) => points.reduce((top, { y }) => Math.max(top, y), most), 0);
    const meets = (a, b) => a.x === b.x && Math.abs(a.y - b.y) <= (spec.y.log ? 0.03 * a.y : 0.012 * highest);
    const { points, marks } = spec.series[index];
    if (spec.kind !== "line" || marks === false || spec.series.length > 4) return 0;
    const covers = (other) => other.line !== false && points.filter((a) => other.points.some((b) => meets(a, b))).length > 1;
    return spec.series.slice(0, index).filter(covers).length;
  };

  const dataset = (spec) => (series, index) => {
    const ink = color(series.color ?? index);
    const drawable = series.points.filter(({ x, y }) => !(spec.y.log && y <= 0) && !(spec.x.log && placeOn(spec.x, x) <= 0));
    // Chart.js places a category's value by its position in the list, so a missing one must leave a gap.
    const points = spec.x.categories?.map((_, i) => drawable.find(({ x }) => x === i) ?? { y: null }) ?? drawable;
    const mark = series.mark ?? (typeof series.color === "number" ? series.color : index);
    const covered = timesCovered(spec, index);
    return {
      label: series.name,
      data: points.map(({ x, y }) => (spec.x.categories ? y : { x: placeOn(spec.x, x), y })),
      points,
      isShaded: isShaded(spec, series),
      borderColor: ink,
      backgroundColor: series.hollow ? color("paper") : ink + (["", "a0", "60", "30"][series.tint] ?? ""),
      pointBackgroundColor: points.map(({ doubtful }) => (doubtful || series.hollow ? color("paper") : ink)),
      pointBorderWidth: 2,
      borderWidth: spec.kind === "line" || series.hollow ? 2 + 3.5 * Math.min(covered, 2) : 0,
      borderDash: series.dashed ? [7, 5] : [],
      showLine: series.line !== false,
      pointStyle: spec.kind !== "line" ? "rect" : series.marks === false ? "line" : shapes[mark % shapes.length],
      pointRadius: series.marks === false ? 0 : points.map(({ guide }) => (guide ? 0 : series.large ? 10 : 5 + 3 * Math.min(covered, 2))),
      pointHitRadius: points.map(({ guide }) => (guide ? 0 : 8)),
      maxBarThickness: 90,
      skipNull: true,
      segment: {}, // or Chart.js draws lines as Path2D objects, which cannot be traced as SVG
      clip: series.marks === false ? 0 : 12,
    };
  };

  const drawInterval = ({ ctx, chartArea, scales: { y } }, x, point) => {
    const inside = (value) => Math.max(chartArea.top, Math.min(chartArea.bottom, y.getPixelForValue(Math.max(value, y.min))));
    const ends = [inside(point.y - point.error), inside(point.y + point.error)];
    ctx.moveTo(x, ends[0]);
    ctx.lineTo(x, ends[1]);
    for (const end of ends) {
      ctx.moveTo(x - 5, end);
      ctx.lineTo(x + 5, end);
    }
  };

  const intervals = {
    id: "intervals",
    afterDatasetDraw(chart, { index, meta }) {
      const { points, borderColor } = chart.data.datasets[index];
      chart.ctx.save();
      chart.ctx.strokeStyle = meta.type === "bar" ? color("ink") : borderColor;
      chart.ctx.lineWidth = 1.5;
      chart.ctx.beginPath();
      points.forEach((point, i) => point.error > 0 && drawInterval(chart, meta.data[i].x, point));
      chart.ctx.stroke();
      chart.ctx.restore();
    },
  };

  // A shaded strip along a line, or a box behind a bar or a lone point.
  const bands = {
    id: "bands",
    beforeDatasetsDraw(chart) {
      const { ctx, data, chartArea, scales: { y } } = chart;
      const at = (value) => Math.max(chartArea.top, Math.min(chartArea.bottom, y.getPixelForValue(value)));
      data.datasets.forEach(({ points, borderColor, isShaded: shaded }, index) => {
        const meta = chart.getDatasetMeta(index);
        let edges = points.flatMap((point, i) => (hasBand(point) ? [{ ...point, x: meta.data[i].x, width: meta.data[i].width ?? 16 }] : []));
        if (!shaded || edges.length === 0 || !chart.isDatasetVisible(index)) return;
        const boxOf = (edge) => [-0.5, 0.5].map((side) => ({ ...edge, x: edge.x + side * edge.width }));
        edges = meta.type === "bar" || edges.length === 1 ? edges.map(boxOf) : [edges];
        ctx.save();
        ctx.fillStyle = `${borderColor}22`;
        for (const strip of edges) {
          ctx.beginPath();
          strip.forEach(({ x, high }) => ctx.lineTo(x, at(high)));
          [...strip].reverse().forEach(({ x, low }) => ctx.lineTo(x, at(low)));
          ctx.fill();
        }
        ctx.restore();
      });
    },
  };

  const tooltip = (spec) => {
    const pointOf = (item) => item.dataset.points[item.dataIndex];
    return {
      title: ([item]) => [spec.x.label, xText(spec, pointOf(item))].filter(Boolean).join(": "),
      label: (item) => `${item.dataset.label}: ${yText(spec, pointOf(item))}`,
      afterLabel: (item) => pointOf(item).note ?? "",
    };
  };

  // Where no series has marks, the key shows lines, and so their dashes.
  const legendLabels = ({ series }) =>
    (series.every(({ marks }) => marks === false) ? { boxHeight: 0 } : { usePointStyle: true, boxHeight: 10 });

  const draw = (canvas, spec) => {
    // A chart whose canvas has left the page would go on listening for resizes.
    Object.values(Chart.instances).forEach((old) => old.canvas.isConnected || old.destroy());
    const page = getComputedStyle(document.documentElement);
    Object.assign(Chart.defaults.font, { family: page.fontFamily, size: Math.round(parseFloat(page.fontSize) * 0.8) });
    Chart.defaults.color = color("ink");
    return new Chart(canvas, {
      type: spec.kind === "line" ? "line" : "bar",
      data: { labels: spec.x.categories, datasets: spec.series.map(dataset(spec)) },
      plugins: [bands, intervals],
      options: {
        animation: false,
        maintainAspectRatio: false,
        devicePixelRatio: Math.max(2, window.devicePixelRatio),
        indexAxis: spec.kind === "stack" ? "y" : "x",
        scales: scales(spec),
        plugins: {
          legend: { display: spec.series.length > 1, labels: legendLabels(spec) },
          tooltip: { callbacks: tooltip(spec) },
        },
      },
    });
  };

  const numbers = (spec) => {
    const columns = [{ name: "Series" }, { name: spec.x.label, number: !spec.x.categories && !spec.x.names }];
    const rows = spec.series.filter(({ guide }) => !guide).flatMap(({ name, points }) =>
      points.filter(({ guide }) => !guide).map((point) => [name, xText(spec, point), yText(spec, point), point.note]));
    return table([...columns, { name: spec.y.label, number: true }, { name: "" }], rows);
  };

  Object.assign(window.spinlab, { metrics, markOf, valueAxis });
  window.spinlab.chart = (parent, given) => {
    const spec = { kind: "line", ...given };
    const has = (test) => Chart && spec.series.some(({ points }) => points.some(test));
    const remarks = [
      spec.note,
      has(hasBand) && "Shading is the band in which the real machine's figure should lie four times in five.",
      has(hasBand) && !spec.series.every((series) => isShaded(spec, series)) && "“The numbers” has the bands that are not shaded.",
      has(({ doubtful }) => doubtful) && "A hollow point has a note.",
    ].filter(Boolean);
    const note = remarks.length > 0 && el("p", { class: "muted" }, prose(remarks.join(" ")));
    if (!Chart) return parent.appendChild(figure(spec.title, null, numbers(spec), note));

    const canvas = el("canvas");
    const plot = el("div", { class: "plot", style: spec.height && `height: ${spec.height}rem` }, canvas);
    const details = el("details", {}, el("summary", {}, "The numbers"));
    details.addEventListener("toggle", () => details.append(numbers(spec)), { once: true });
    const shown = parent.appendChild(figure(spec.title, { canvas, repaint: () => Chart.getChart(canvas).draw() }, plot, note, details));
    draw(canvas, spec);
    return shown;
  };
}
