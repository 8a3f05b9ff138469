// The page of `sensitivity`: each point's range, and a chart that ranks the keys behind the chosen point's.
"use strict";
{
  const { blocks, color, data, el, figure, findings, quantity, select, setting, svg, table } = window.spinlab;
  const main = document.querySelector("main");
  const mostBars = 12;

  const unitOf = (point) => (point.answer === "speedup" ? "×" : "");
  const answerOf = (point) => point[point.answer];
  const labelOf = (point) => point.label || "the one point";
  const endText = (value, at, unit) => quantity(value, unit) + (at === null ? "" : ` at ${at}`);

  const compared = data.points.filter((point) => point.answer === "speedup");
  const fragile = compared.filter((point) => point.verdict === "fragile");

  // A bar for each key, on a log scale, from the least to the most that the key makes of the answer.
  const tornado = (point) => {
    // A phone has no room for the keys' values, which the table below has too.
    const isNarrow = main.clientWidth < 700;
    const [width, side, rowHeight, top] = [Math.min(main.clientWidth - 30, 1100), isNarrow ? 60 : 200, 46, 30];
    const unit = unitOf(point);
    const whole = answerOf(point);
    const all = { key: "All keys, alone and together", ...whole, low_at: null, high_at: null, is_all: true };
    const bars = [all, ...point.keys.slice(0, mostBars)];
    const tie = point.answer === "speedup" ? [1] : [];
    // A rate of 0 has no place on a log scale, so its bar runs to the edge.
    const values = [...bars.flatMap(({ low, high }) => [low, high]), ...tie].filter((value) => value > 0);
    const [least, most] = [Math.min(...values) / (whole.low > 0 ? 1.02 : 2), Math.max(...values) * 1.02];
    const x = (value) => side + ((width - 2 * side) * Math.log(Math.max(value, least) / least)) / Math.log(most / least);
    const height = top + bars.length * rowHeight + 26;
    const text = (content, attributes) => svg("text", { "font-size": 14, fill: color("ink"), ...attributes }, content);

    const guide = (value, label, y, dashes) => [
      svg("line", { x1: x(value), x2: x(value), y1: top - 8, y2: height - 22, stroke: color("muted"), "stroke-dasharray": dashes }),
      text(label, { x: x(value), y, "text-anchor": "middle" }),
    ];
    const bar = (key, row) => {
      const y = top + row * rowHeight;
      const fill = color(key.is_all ? "muted" : key.reverses ? "vermilion" : "blue");
      const halo = { stroke: color("paper"), "stroke-width": 4, "paint-order": "stroke" };
      return [
        svg("line", { x1: 0, x2: width, y1: y + rowHeight - 5, y2: y + rowHeight - 5, stroke: color("rule") }),
        text(key.key + (key.reverses ? " (reverses the winner)" : ""), { x: 0, y: y + 12, "font-weight": 600, "font-size": isNarrow ? 12 : 14, ...halo }),
        svg("rect", { x: x(key.low), y: y + 19, width: Math.max(2, x(key.high) - x(key.low)), height: 16, fill }),
        text(endText(key.low, isNarrow ? null : key.low_at, unit), { x: x(key.low) - 6, y: y + 32, "text-anchor": "end", ...halo }),
        text(endText(key.high, isNarrow ? null : key.high_at, unit), { x: x(key.high) + 8, y: y + 32, ...halo }),
      ];
    };
    const title = `What moves the ${point.answer === "speedup" ? "speedup" : "rate"} at ${labelOf(point)}`;
    const chart = svg(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, width, height, "font-family": "system-ui, sans-serif", role: "img", "aria-label": title },
      guide(whole.nominal, `as it is: ${quantity(whole.nominal, unit)}`, 14, "none"),
      tie.map((value) => guide(value, "a tie", height - 6, "5 4")),
      bars.map(bar),
    );
    return figure(title, chart, el("div", { class: "scroll", style: "max-height: none", tabindex: 0 }, chart));
  };

  const keyTable = (point) => {
    const rows = point.keys.map((key) => [
      key.key,
      key.range + (key.default_range ? " (the default)" : ""),
      endText(key.low, key.low_at, unitOf(point)),
      endText(key.high, key.high_at, unitOf(point)),
    ]);
    const columns = ["Key", "Its range", "Least", "Most"].map((name) => ({ name }));
    return el("details", {}, el("summary", {}, `Every key that moves it (${rows.length})`), table(columns, rows));
  };

  main.append(findings([data.headline, ...data.notes]), ...blocks(data.table), setting(data.setting));
  const charted = data.points.filter((point) => answerOf(point).high > answerOf(point).low);
  if (charted.length > 0) {
    const shown = el("div", { id: "keys" });
    const show = (point) => shown.replaceChildren(tornado(point), keyTable(point));
    const first = [...fragile, ...compared, ...charted].find((point) => charted.includes(point));
    const choices = charted.map((point) => [labelOf(point), point]);
    main.append(el("h2", {}, "The keys that decide it"), el("div", { class: "controls" }, select("Point", choices, first, show)), shown);
    show(first);
  }
}
