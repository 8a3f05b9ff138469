// What every page's scripts share, as the one global `spinlab`. Data reaches the page only as text nodes.
"use strict";
{
  const theme = getComputedStyle(document.documentElement);

  // A colour of base.css by name, or the nth of the palette.
  const color = (which) => {
    const palette = ["blue", "vermilion", "green", "purple", "orange", "sky", "black", "wine", "olive", "grey", "violet", "yellow"];
    const name = typeof which === "number" ? palette[which % palette.length] : which;
    return theme.getPropertyValue(`--${name}`).trim();
  };

  // Attributes called onclick and the like take functions. Children are nodes, text, or arrays of them.
  const fill = (node, attributes, children) => {
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value === "function") node.addEventListener(name.slice(2), value);
      else if (value !== false && value !== undefined) node.setAttribute(name, value === true ? "" : value);
    }
    for (const child of children.flat(Infinity)) {
      if (child !== null && child !== undefined && child !== false) node.append(child);
    }
    return node;
  };
  const el = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
  const svg = (tag, attributes = {}, ...children) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

  const digits = (value) => String(Number(value.toPrecision(3)));

  // Three significant digits: "0.0123", "4,560", "78.9k", "1.2M".
  const number = (value) => {
    const rounded = Number(value.toPrecision(3));
    const size = Math.abs(rounded);
    if (size >= 1e9) return `${digits(rounded / 1e9)}G`;
    if (size >= 1e6) return `${digits(rounded / 1e6)}M`;
    if (size >= 1e4) return `${digits(rounded / 1e3)}k`;
    return size >= 1e3 ? Math.round(value).toLocaleString("en-US") : String(rounded);
  };

  const time = (nanoseconds) => {
    const rounded = Number(nanoseconds.toPrecision(3));
    const [size, unit] = [[1e9, "s"], [1e6, "ms"], [1e3, "µs"]].find(([s]) => rounded >= s) ?? [1, "ns"];
    return `${digits(rounded / size)} ${unit}`;
  };

  // A value with its unit. Times in "ns" take the unit that suits their size.
  const quantity = (value, unit = "") => {
    if (!Number.isFinite(value)) return "–";
    if (unit === "ns") return time(value);
    return unit === "%" || unit === "×" ? number(value) + unit : `${number(value)} ${unit}`.trim();
  };

  // `columns` are {name, number}; a cell is text or a node.
  const table = (columns, rows) => {
    const align = (column) => ({ class: column.number ? "number" : undefined });
    const head = el("tr", {}, columns.map((column) => el("th", align(column), column.name)));
    const body = rows.map((row) => el("tr", {}, row.map((cell, i) => el("td", align(columns[i]), cell))));
    return el("div", { class: "scroll", tabindex: 0 }, el("table", {}, el("thead", {}, head), el("tbody", {}, body)));
  };

  // Text in which `backticks` mark code.
  const prose = (text) => text.split(/`([^`]*)`/).map((part, i) => (i % 2 === 1 ? el("code", {}, part) : part));

  // The headline, and the other sentences after it.
  const findings = ([headline, ...rest]) => {
    const items = rest.map((sentence) => el("li", {}, prose(sentence)));
    return el("div", { class: "finding" }, el("p", {}, prose(headline ?? "")), items.length > 0 && el("ul", {}, items));
  };

  // A labelled list of [text, value] choices.
  const select = (label, choices, current, onChoice) => {
    const options = choices.map(([text, value]) => el("option", { selected: value === current }, text));
    const list = el("select", { onchange: () => onChoice(choices[list.selectedIndex][1]) }, options);
    return el("label", {}, `${label} `, list);
  };

  // Names and their values, side by side.
  const facts = (values) => {
    const fact = ([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value));
    return el("dl", { class: "facts" }, Object.entries(values).map(fact));
  };

  // What was run, from setting_for_page.
  const setting = ({ description, warnings, values }) => el("div", { id: "setting" },
    warnings.map((text) => el("p", { class: "notice" }, "Warning: ", prose(text))),
    description && el("p", { class: "description" }, prose(description)),
    facts(values));

  // What the terminal prints, from blocks_for_page.
  const blocks = (list) => list.map(({ kind, texts, columns, rows }) => ({
    heading: () => el("h3", {}, texts[0]),
    paragraph: () => el("p", {}, prose(texts[0])),
    notes: () => el("ul", {}, texts.map((text) => el("li", {}, prose(text)))),
    code: () => el("pre", { tabindex: 0 }, texts[0]),
    table: () => table(columns, rows),
  })[kind]());

  // Arrays of the items whose keys have the same JSON, in order of first appearance.
  const groupBy = (items, keyOf) => {
    const groups = new Map();
    for (const item of items) {
      const key = JSON.stringify(keyOf(item));
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(item);
    }
    return [...groups.values()];
  };

  const download = (name, type, text) =>
    el("a", { href: `data:${type};charset=utf-8,${encodeURIComponent(text)}`, download: name }).click();

  const data = JSON.parse(document.getElementById("page-data").textContent);
  window.spinlab = { data, color, el, svg, number, time, quantity, table, prose, findings, select, facts, setting, blocks, groupBy, download };
}
