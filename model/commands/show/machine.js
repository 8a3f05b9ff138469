"use strict";
{
  const { color, data, drawing, el, facts, findings, groupBy, heatMap, shading, table, time } = window.spinlab;
  const { nodes, links, cpus, handoffs } = data;
  const main = document.querySelector("main");
  const latency = { label: "Hand-off latency", unit: "ns" };
  const rowOfCore = new Map(cpus.map((cpu, row) => [cpu.core, row]).reverse());
  const extent = (axis) => nodes.reduce((most, node) => Math.max(most, node[axis]), 0) + 1.2;
  const [columns, rows] = [extent("x"), extent("y")];

  const typeOf = (node) => data.type_of_core[node.number];
  const sockets = groupBy(nodes, ({ socket }) => socket);

  let origin = 0; // the row of the matrix that colours the cores
  let step = 1; // pixels from one node to the next
  let left = 0;
  let top = 0;
  const topFor = (em) => (sockets.length > 1 ? 1.5 * em : 0);
  const stepFor = (width, em) => Math.min(width / columns, 4.5 * em, Math.max((44 * em) / rows, 1.7 * em));
  const place = (node) => [left + (node.x + 0.6) * step, top + (node.y + 0.6) * step];
  const latencyTo = (node) => handoffs[origin][rowOfCore.get(node.number)];
  const nodeAt = (x, y) => nodes.find((node) => Math.hypot(place(node)[0] - x, place(node)[1] - y) < step / 2);

  const paintLink = (pen, [from, to]) => {
    const fabric = nodes[from].kind === "stop" && nodes[to].kind === "stop";
    Object.assign(pen, { strokeStyle: fabric ? color("muted") : "#aab1b9", lineWidth: fabric ? 2 : 1 });
    pen.beginPath();
    pen.moveTo(...place(nodes[from]));
    pen.lineTo(...place(nodes[to]));
    pen.stroke();
  };

  const paintNode = (pen, node, colors) => {
    const [x, y] = place(node);
    const isCore = node.kind === "core";
    const isOrigin = isCore && node.number === cpus[origin].core;
    const radius = step * { stop: 0.12, home: 0.32, cache: 0.36, core: 0.43 }[node.kind];
    pen.beginPath();
    if (isCore && typeOf(node) % 2 === 1) pen.arc(x, y, radius * 1.05, 0, 2 * Math.PI);
    else if (isCore || node.kind === "cache") pen.rect(x - radius, y - radius, 2 * radius, 2 * radius);
    else pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fillStyle = isCore && !isOrigin ? colors.fill(latencyTo(node)) : color(node.kind === "stop" ? "muted" : "paper");
    Object.assign(pen, { strokeStyle: color(isOrigin ? "vermilion" : "muted"), lineWidth: isOrigin ? 3 : 1 });
    pen.fill();
    pen.stroke();
    pen.fillStyle = isCore && !isOrigin ? colors.ink(latencyTo(node)) : color("ink");
    const text = { stop: "", home: "H", cache: "$", core: String(node.number) }[node.kind];
    if (step > 12) pen.fillText(text, x, y, 1.8 * radius);
  };

  const paintSocket = (pen, members, em) => {
    const [xs, ys] = [0, 1].map((axis) => members.map((node) => place(node)[axis]));
    const [x, y] = [Math.min(...xs) - step / 2, Math.min(...ys) - step / 2];
    pen.fillStyle = "#e8ecf0";
    pen.fillRect(x, y - 1.4 * em, Math.max(...xs) + step / 2 - x, Math.max(...ys) + step / 2 - y + 1.4 * em);
    pen.fillStyle = color("ink");
    pen.fillText(`Socket ${members[0].socket}`, (x + Math.max(...xs) + step / 2) / 2, y - 0.6 * em);
  };

  const paint = (pen, width, em) => {
    step = stepFor(width, em);
    left = (width - columns * step) / 2;
    const colors = shading(nodes.filter((node) => node.kind === "core" && node.number !== cpus[origin].core).map(latencyTo), {
      ...latency,
      label: `Hand-off latency from core ${cpus[origin].core}`,
    });
    top = topFor(em);
    if (sockets.length > 1) sockets.forEach((members) => paintSocket(pen, members, em));
    links.forEach((link) => paintLink(pen, link));
    const keyWidth = Math.min(22 * em, main.clientWidth - 4 * em);
    colors.paintKey(pen, width < main.clientWidth ? (width - keyWidth) / 2 : 0, top + rows * step + em / 2, keyWidth, em);
    pen.font = pen.font.replace(/[\d.]+px/, `${Math.min(em, step * 0.5)}px`);
    nodes.forEach((node) => paintNode(pen, node, colors));
  };

  const describe = (x, y) => {
    const node = nodeAt(x, y);
    if (!node) return null;
    const index = nodes.indexOf(node);
    const own = links.filter(([from, to]) => from === index || (to === index && nodes[from].kind === node.kind));
    const type = node.kind === "core" ? `${data.core_types[typeOf(node)]}, ` : "";
    const text = `${node.kind} ${node.number} (${type}socket ${node.socket}): links of ${[...new Set(own.map((link) => time(link[2])))].join(", ") || "no latency"}`;
    const reached = node.kind === "core" && Number.isFinite(latencyTo(node));
    return reached ? `${text}; hand-off from core ${cpus[origin].core} in ${time(latencyTo(node))}` : text;
  };

  const standing = ({ source, range, is_default: isDefault }) =>
    (isDefault && range ? "estimated" : /^(sourced|fitted|estimated)/.exec(source)?.[0] ?? "not stated");
  const caveat = `\`spinlab sensitivity\` moves ${data.moved} of this machine's keys, as they are estimated or fitted. The foot of this page has their ranges.`;
  const shapes = data.core_types.map((name, type) => `${name} cores are ${type % 2 === 1 ? "round" : "square"}`);

  main.append(el("p", {}, data.description), findings([data.finding, caveat]), facts(data.facts));
  const topology = drawing(main, {
    title: "Topology",
    hint: "Choose a core to colour the others by their hand-off latency from it.",
    note: `Numbered shapes are cores${shapes.length > 1 ? `: ${shapes.join(", ")}` : ""}. ` +
      "H is a home, where requests for a line are put in order; $ is a cache that a " +
      "cluster shares; dots are stops of the interconnect.",
    leastWidth: Math.min(18 * columns, 2400),
    height: (width, em) => topFor(em) + rows * stepFor(width, em) + 4.5 * em,
    paint,
    describe,
  });
  topology.canvas.addEventListener("click", (event) => {
    const node = nodeAt(event.offsetX, event.offsetY);
    if (node?.kind === "core") origin = rowOfCore.get(node.number) ?? origin;
    topology.repaint();
  });

  const categories = cpus.map((cpu) => String(cpu.number));
  const sampled = cpus.length < data.facts.CPUs ? ` ${cpus.length} of the ${data.facts.CPUs} CPUs are shown, evenly spaced.` : "";
  heatMap(main, {
    title: "Hand-off latency between CPUs (ns)",
    note: `Half a round trip of one cache line, computed from the model and averaged over the line's possible homes.${sampled}`,
    x: { label: "to CPU", categories },
    y: { label: "from CPU", categories },
    value: latency,
    cells: handoffs,
    square: true,
  });

  const coresIn = (members) => groupBy(members.filter(({ kind }) => kind === "core"), typeOf)
    .map((cores) => `${cores.length} ${data.core_types[typeOf(cores[0])]}`).join(", ");
  const figureRow = (figure) => [
    el("code", {}, figure.key),
    figure.value,
    el(standing(figure) === "estimated" ? "b" : "span", { class: standing(figure) === "estimated" && "miss" }, standing(figure)),
    figure.range,
    el("div", { class: "prose" }, figure.is_default && figure.range ? "the default, which is a guess at a typical chip" : figure.source.replace(/^(sourced|fitted|estimated):? */, "")),
  ];
  main.append(
    el("h2", {}, "Sockets"),
    table([{ name: "Socket" }, { name: "Cores" }], sockets.map((members) => [String(members[0].socket), coresIn(members)])),
    el("h2", {}, "Where the figures come from"),
    el("div", { id: "figures" }, table(["Key", "Value", "Standing", "Range", "Source"].map((name) => ({ name })), data.figures.map(figureRow))));
}
