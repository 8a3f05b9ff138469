"use strict";
{
  const { chart, data, el, findings, groupBy, quantity, table } = window.spinlab;
  const missed = (row) => row.within_target === false;
  const drawable = (row) => row.measured > 0 && row.simulated > 0;

  // Filled or hollow tells the roles apart, and shape as well as colour tells a miss.
  const looks = ["predicted", "fitted"].flatMap((role) => [
    { role, name: role, met: true, color: "blue", mark: 0 },
    { role, name: `${role}, missed`, met: false, color: "vermilion", mark: 2 },
    { role, name: `${role}, ungraded`, met: null, color: "muted", mark: 1 },
  ]);

  const drawStudy = (rows) => {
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
    chart(document.getElementById("studies"), {
      title: `${study}: ${rows.filter(missed).length} of ${rows.length} missed`,
      note: shown.length < rows.length && `Rows with no positive figure (${rows.length - shown.length}) are only in the table.`,
      x: { label: "Measured", ...range },
      y: { label: "Simulated", ...range },
      series: [
        ...series.filter(({ points }) => points.length > 0),
        { name: "agreement", points: diagonal, color: "muted", dashed: true, marks: false, guide: true },
      ],
    });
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

  document.getElementById("findings").append(...data.notices.map((text) => el("p", { class: "notice" }, text)), findings(data.findings));
  groupBy(data.rows, (row) => [row.study, row.unit]).forEach(drawStudy);
  onlyMisses.addEventListener("change", listRows);
  listRows();
}
