// The top of a search's page: the answer, the settings that were tried, and the terminal's tables.
"use strict";
{
  const { blocks, chart, data, el, findings, groupBy, setting, valueAxis } = window.spinlab;
  const { search } = data;
  const mostSeries = 8;
  const tries = search.tries.filter(({ figure }) => figure !== null);

  const drawKey = ({ key, is_time: isTime }) => {
    const values = [...new Set(tries.map((one) => one.setting[key]))];
    const isNumeric = values.every((value) => typeof value === "number");
    const xOf = (one) => (isNumeric ? one.setting[key] : values.indexOf(one.setting[key]));
    const markOf = (one) => ({ x: xOf(one), y: one.figure, doubtful: one.why_not !== "", note: [one.label, one.why_not].filter(Boolean).join(": ") });
    // Bars would hide each other where several settings share a value of this key.
    const x = isNumeric ? valueAxis(key, values, isTime ? "ns" : "") : { label: key, names: values.map(String), ticks: values.map((_, i) => i), min: -0.5, max: values.length - 0.5 };
    const points = groupBy(tries, ({ point }) => point);
    const series = points.slice(0, mostSeries).map((group) => ({
      name: group[0].point || "tried",
      line: isNumeric && search.keys.length === 1,
      points: group.map(markOf).sort((a, b) => a.x - b.x),
    }));
    const found = points.slice(0, mostSeries).flat().filter((one) => one.is_found).map(markOf);
    if (found.length > 0) series.push({ name: "found", color: "vermilion", mark: 0, large: true, line: false, guide: true, points: found });
    if (search.target !== null) {
      series.push({ name: "asked for", color: "muted", dashed: true, marks: false, guide: true, points: [x.min, x.max].map((end) => ({ x: end, y: search.target })) });
    }
    chart(document.getElementById("tries"), {
      title: `${search.metric} at each ${key} tried`,
      note: [
        tries.some(({ why_not: whyNot }) => whyNot) && "Some settings did not qualify.",
        points.length > mostSeries && `Only ${mostSeries} of the ${points.length} points are drawn.`,
      ].filter(Boolean).join(" "),
      x,
      y: { label: search.metric, unit: search.unit },
      series,
    });
  };

  document.getElementById("answer").append(findings(search.findings), setting(data.setting));
  if (tries.length > 0) search.keys.forEach(drawKey);
  if (search.blocks.length > 0) {
    document.getElementById("tables").append(el("h2", {}, "At the setting found, on a fresh seed"), ...blocks(search.blocks));
  }
}
