// spinlab.chart(parent, spec) appends a figure: the chart, a button that saves it, and its numbers as a table.
// Without Chart.js the table alone is shown. `parent` must be in the document.
//
//   spec:   {title, note, kind, x: axis, y: axis, series: [series], height (rem)}
//   kind:   "line" (the default), "bar", or "stack" (horizontal, with x down the side)
//   axis:   {label, unit, log, min, max, ticks: [number]}; for bars and stacks, x is {label, categories: [text]}
//   series: {name, points: [{x, y, error, note}], color, dashed, line: false, marks: false, mark, hollow, guide}
//
// `error` is an interval's half-width. With categories, a point's x is an index into them. A series or point
// that is a `guide` only helps the eye, and stays out of the table.
"use strict";
{
  const { color, el, figure, quantity, table } = window.spinlab;
  const { Chart } = window;
  const shapes = ["circle", "rect", "triangle", "rectRot", "star", "crossRot", "cross"];

  // Times carry their unit on every tick, as it changes along the axis.
  const axisTitle = ({ label, unit, log }) => {
    const notes = [unit !== "ns" && unit, log && "log scale"].filter(Boolean);
    return notes.length > 0 ? `${label} (${notes.join(", ")})` : label;
  };
  const xText = ({ x }, point) => (x.categories ? x.categories[point.x] : quantity(point.x, x.unit));
  const yText = ({ y: { unit } }, { y, error }) =>
    (error > 0 ? `${quantity(y, unit === "ns" ? unit : "")} ± ${quantity(error, unit)}` : quantity(y, unit));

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
    // Several keys on one line would be longer than a short chart is tall.
    const title = { display: Boolean(axis.label), text: axisTitle(axis)?.replaceAll(" / ", " /\n").split("\n") };
    if (axis.categories) {
      return { type: "category", labels: axis.categories, title, grid: { display: false }, ...more };
    }
    const label = (value) => quantity(value, axis.unit === "ns" ? "ns" : "");
    return {
      type: axis.log ? "logarithmic" : "linear",
      min: axis.min,
      max: axis.max,
      title,
      ticks: { maxRotation: 0, autoSkip: !axis.ticks, autoSkipPadding: 10, callback: label },
      afterBuildTicks: (built) => {
        const ticks = axis.ticks ?? (axis.log ? logTicks(built.min, built.max) : null);
        if (ticks) built.ticks = (built.axis === "x" ? spacedOut(ticks, axis, built, label) : ticks).map((value) => ({ value }));
      },
      ...more,
    };
  };

  const scales = (spec) => {
    if (spec.kind === "stack") return { x: scale(spec.y, { stacked: true }), y: scale(spec.x, { stacked: true }) };
    const tops = spec.series.flatMap((series) => series.points.map((point) => point.y + (point.error ?? 0)));
    const suggestedMax = tops.reduce((a, b) => Math.max(a, b), 0) * 1.03;
    return { x: scale(spec.x), y: scale(spec.y, { beginAtZero: !spec.y.log, suggestedMax }) };
  };

  const dataset = (spec) => (series, index) => {
    const ink = color(series.color ?? index);
    const drawable = series.points.filter(({ x, y }) => !(spec.y.log && y <= 0) && !(spec.x.log && x <= 0));
    // Chart.js places a category's value by its position in the list, so a missing one must leave a gap.
    const points = spec.x.categories?.map((_, i) => drawable.find(({ x }) => x === i) ?? { y: null }) ?? drawable;
    const mark = series.mark ?? (typeof series.color === "number" ? series.color : index);
    return {
      label: series.name,
      data: points.map(({ x, y }) => (spec.x.categories ? y : { x, y })),
      points,
      borderColor: ink,
      backgroundColor: series.hollow ? color("paper") : ink,
      borderWidth: spec.kind === "line" || series.hollow ? 2 : 0,
      borderDash: series.dashed ? [7, 5] : [],
      showLine: series.line !== false,
      pointStyle: spec.kind !== "line" ? "rect" : series.marks === false ? "line" : shapes[mark % shapes.length],
      pointRadius: series.marks === false ? 0 : points.map(({ guide }) => (guide ? 0 : 5.5)),
      pointHitRadius: points.map(({ guide }) => (guide ? 0 : 8)),
      maxBarThickness: 90,
      skipNull: true,
      segment: {}, // or Chart.js draws lines as Path2D objects, which cannot be traced as SVG
      clip: series.marks === false ? 0 : 8,
    };
  };

  const drawInterval = ({ ctx, chartArea, scales: { y } }, x, point) => {
    const inside = (value) => Math.min(chartArea.bottom, y.getPixelForValue(Math.max(value, y.min)));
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
      plugins: [intervals],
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
    const columns = [{ name: "Series" }, { name: spec.x.label, number: !spec.x.categories }];
    const rows = spec.series.filter(({ guide }) => !guide).flatMap(({ name, points }) =>
      points.filter(({ guide }) => !guide).map((point) => [name, xText(spec, point), yText(spec, point), point.note]));
    return table([...columns, { name: spec.y.label, number: true }, { name: "" }], rows);
  };

  window.spinlab.chart = (parent, given) => {
    const spec = { kind: "line", ...given };
    const note = spec.note && el("p", { class: "muted" }, spec.note);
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
