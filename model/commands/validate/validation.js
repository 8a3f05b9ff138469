"use strict";
{
  const { chart, data, el, findings, groupBy, prose, quantity, table } = window.spinlab;
  const missed = (row) => row.within_target === false;
  const drawable = (row) => row.measured > 0 && row.simulated > 0;

  // Filled or hollow tells the roles apart, and shape as well as colour tells a miss.
  const looks = ["predicted", "fitted"].flatMap((role) => [
    { role, name: role, met: true, color: "blue", mark: 0 },
    { role, name: `${role}, missed`, met: false, color: "vermilion", mark: 2 },
    { role, name: `${role}, ungraded`, met: null, color: "muted", mark: 1 },
  ]);

  const score = (rows) => {
    const graded = rows.filter((row) => row.within_target !== null).length;
    const ungraded = graded < rows.length ? `, and ${rows.length - graded} ungraded` : "";
    return graded > 0 ? `${rows.filter(missed).length} of ${graded} graded rows missed${ungraded}` : "no row is graded";
  };

  const drawRows = (parent, rows) => {
    const { study, unit } = rows[0];
    const shown = rows.filter(drawable);
    if (shown.length === 0) return;
    const values = shown.flatMap((row) => [row.measured, row.simulated]);
    const range = { unit, log: true, min: Math.min(...values) / 1.4, max: Math.max(...values) * 1.4 };
    const series = looks.map((look) => ({
      ...look,
      line: false,
      hollow: look.role === "fitted",
      points: shown
        .filter((row) => row.role === look.role && row.within_target === look.met)
        .map((row) => ({ x: row.measured, y: row.simulated, note: row.case })),
    }));
    const diagonal = [range.min, range.max].map((value) => ({ x: value, y: value }));
    chart(parent, {
      title: `${study}: ${score(rows)}`,
      note: shown.length < rows.length && `Rows with no positive figure (${rows.length - shown.length}) are only in the table.`,
      x: { label: "Measured", ...range },
      y: { label: "Simulated", ...range },
      series: [
        ...series.filter(({ points }) => points.length > 0),
        { name: "agreement", points: diagonal, color: "muted", dashed: true, marks: false, guide: true },
      ],
    });
  };

  const drawStudy = ({ name, title, description }) => {
    const targets = data.targets.filter(({ study }) => study === name).map(({ target, result, met }) =>
      el("li", {}, el("b", { class: !met && "miss" }, met ? "Met. " : "Missed. "), `${target}: ${result}.`));
    const words = el("div", {}, el("p", { class: "description" }, prose(description)), el("ul", {}, targets),
      !data.rows.some(({ study }) => study === name) && el("p", { class: "muted" }, "None of its rows was run."));
    const columns = el("div", { class: "columns" }, words);
    document.getElementById("studies").append(el("section", {}, el("h2", {}, title), columns));
    groupBy(data.rows.filter(({ study }) => study === name), ({ unit }) => unit).forEach((rows) => drawRows(columns, rows));
  };

  const verdict = (row) => {
    if (missed(row)) return el("b", { class: "miss" }, "miss");
    return row.within_target ? "met" : "ungraded";
  };

  const onlyMisses = document.getElementById("only-misses");
  const listRows = () => {
    const numbers = ["Measured", "Simulated", "Simulated ÷ measured"].map((name) => ({ name, number: true }));
    const columns = [{ name: "Study" }, { name: "Case" }, { name: "Role" }, { name: "Target" }, ...numbers, { name: "Note" }];
    const rows = data.rows.filter((row) => missed(row) || !onlyMisses.checked).map((row) => [
      row.study,
      row.case,
      row.role,
      verdict(row),
      quantity(row.measured, row.unit),
      quantity(row.simulated, row.unit),
      quantity((row.simulated ?? NaN) / row.measured),
      row.note && el("div", { class: "prose" }, row.note),
    ]);
    document.getElementById("rows").replaceChildren(table(columns, rows));
  };

  const misses = data.targets.filter(({ met }) => !met).map(({ study, target, result }) =>
    `Missed in “${data.studies.find(({ name }) => name === study).title}”. ${target}: ${result}.`);
  document.getElementById("findings").append(findings([...data.findings, ...misses]), ...data.notices.map((text) => el("p", { class: "notice" }, text)));
  data.studies.forEach(drawStudy);
  onlyMisses.addEventListener("change", listRows);
  listRows();
}
