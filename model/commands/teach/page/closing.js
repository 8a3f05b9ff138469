// The closing chapter: a curve from a larger machine, beside any published measurements.
"use strict";
{
  const { chart, el, table, lesson, valueAxis } = window.spinlab;

  const simulated = (curve) => (series, color) => ({
    name: curve.source ? `${series.name}, simulated` : series.name,
    color,
    points: series.points.map((point, index) => ({ ...point, x: curve.xs[index] })).filter(({ y }) => y !== null),
  });

  const published = (curve) => (series, color) => {
    const points = [{ x: curve.xs[curve.at], y: series.published }];
    return series.published === null
      ? []
      : [{ name: `${series.name}, published`, color, points, line: false, hollow: true }];
  };

  lesson.closing = (parent, curve) => {
    const series = [...curve.series.map(simulated(curve)), ...curve.series.flatMap(published(curve))];
    const x = valueAxis(curve.x.label, curve.xs, curve.x.unit);
    chart(parent, { title: curve.method || curve.y.label, x, y: curve.y, series });

    const [heading, ...rows] = curve.comparison;
    const columns = heading.map((name, index) => ({ name, number: index > 0 }));
    const range = curve.range && el("p", { id: "range" }, curve.range);
    const source = curve.source && el("p", { class: "muted" }, `Published: ${curve.source}`);
    parent.append(el("div", { id: "comparison" }, el("h3", {}, curve.y.label), table(columns, rows), range, source));
  };
}
