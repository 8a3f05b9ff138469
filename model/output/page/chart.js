// spinlab.chart(parent, spec) appends a figure: the chart, a button that saves it, and its numbers as a table.
// Without Chart.js the table alone is shown. `parent` must be in the document.
//
//   spec:   {title, note, kind, x: axis, y: axis, series: [series], height (rem)}
//   kind:   "line" (the default), "bar", or "stack" (horizontal, with x down the side)
//   axis:   {label, unit, log, min, max, ticks: [number]}; for bars and stacks, x is {label, categories: [text]}
//   series: {name, points: [{x, y, error, low, high, note, doubtful}], color, dashed, line: false, marks: false, mark, hollow, guide}
//
// `error` is an interval's half-width, and `low` and `high` bound the band for the real machine. A `doubtful` point is
// drawn hollow. With categories, a point's x is an index into them. A series or point
// that is a `guide` only helps the eye, and stays out of the table.
"use strict";
{
  const { color, el, figure, prose, quantity, table } = window.spinlab;
  const { Chart } = window;
  const shapes = ["circle", "rect", "triangle", "rectRot", "star", "crossRot", "cross"];

  // Times carry their unit on every tick, as it changes along the axis.
  const axisTitle = ({ label, unit, log }) => {
    const notes = [unit !== "ns" && unit, log && "log scale"].filter(Boolean);
    return notes.length > 0 ? `${label} (${notes.join(", ")})` : label;
  };
  const xText = ({ x }, point) => (x.categories ? x.categories[point.x] : quantity(point.x, x.unit));
  const hasBand = ({ low, high }) => Number.isFinite(low) && Number.isFinite(high);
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
    const tops = spec.series.flatMap((series) => series.points.map((point) => Math.max(point.y + (point.error ?? 0), point.high ?? 0)));
    const suggestedMax = tops.reduce((a, b) => Math.max(a, b), 0) * 1.03;
    const lows = spec.series.flatMap((series) => series.points.filter(hasBand).map((point) => point.low));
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
    const drawable = series.points.filter(({ x, y }) => !(spec.y.log && y <= 0) && !(spec.x.log && x <= 0));
    // Chart.js places a category's value by its position in the list, so a missing one must leave a gap.
    const points = spec.x.categories?.map((_, i) => drawable.find(({ x }) => x === i) ?? { y: null }) ?? drawable;
    const mark = series.mark ?? (typeof series.color === "number" ? series.color : index);
    const covered = timesCovered(spec, index);
    return {
      label: series.name,
      data: points.map(({ x, y }) => (spec.x.categories ? y : { x, y })),
      points,
      borderColor: ink,
      backgroundColor: series.hollow ? color("paper") : ink,
      pointBackgroundColor: points.map(({ doubtful }) => (doubtful || series.hollow ? color("paper") : ink)),
      pointBorderWidth: 2,
      borderWidth: spec.kind === "line" || series.hollow ? 2 + 3.5 * Math.min(covered, 2) : 0,
      borderDash: series.dashed ? [7, 5] : [],
      showLine: series.line !== false,
      pointStyle: spec.kind !== "line" ? "rect" : series.marks === false ? "line" : shapes[mark % shapes.length],
      pointRadius: series.marks === false ? 0 : points.map(({ guide }) => (guide ? 0 : 5 + 3 * Math.min(covered, 2))),
      pointHitRadius: points.map(({ guide }) => (guide ? 0 : 8)),
      maxBarThickness: 90,
      skipNull: true,
      segment: {}, // or Chart.js draws lines as Path2D objects, which cannot be traced as SVG
      clip: series.marks === false ? 0 : 12,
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

  // A shaded strip along a line, or a box behind a bar or a lone point.
  const bands = {
    id: "bands",
    beforeDatasetsDraw(chart) {
      const { ctx, data, chartArea, scales: { y } } = chart;
      const at = (value) => Math.max(chartArea.top, Math.min(chartArea.bottom, y.getPixelForValue(value)));
      data.datasets.forEach(({ points, borderColor }, index) => {
        const meta = chart.getDatasetMeta(index);
        let edges = points.flatMap((point, i) => (hasBand(point) ? [{ ...point, x: meta.data[i].x, width: meta.data[i].width ?? 16 }] : []));
        if (edges.length === 0 || !chart.isDatasetVisible(index)) return;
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
    const columns = [{ name: "Series" }, { name: spec.x.label, number: !spec.x.categories }];
    const rows = spec.series.filter(({ guide }) => !guide).flatMap(({ name, points }) =>
      points.filter(({ guide }) => !guide).map((point) => [name, xText(spec, point), yText(spec, point), point.note]));
    return table([...columns, { name: spec.y.label, number: true }, { name: "" }], rows);
  };

  window.spinlab.chart = (parent, given) => {
    const spec = { kind: "line", ...given };
    const has = (test) => Chart && spec.series.some(({ points }) => points.some(test));
    const remarks = [
      spec.note,
      has(hasBand) && "Shading is the band in which the real machine's figure should lie four times in five.",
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
