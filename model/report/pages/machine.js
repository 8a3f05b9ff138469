"use strict";
{
  const { color, data, drawing, el, facts, findings, heatMap, shading, time } = window.spinlab;
  const { nodes, links, cpus, handoffs } = data;
  const main = document.querySelector("main");
  const latency = { label: "Hand-off latency", unit: "ns" };
  const rowOfCore = new Map(cpus.map((cpu, row) => [cpu.core, row]).reverse());
  const extent = (axis) => nodes.reduce((most, node) => Math.max(most, node[axis]), 0) + 1.2;
  const [columns, rows] = [extent("x"), extent("y")];

  let origin = 0; // the row of the matrix that colours the cores
  let step = 1; // pixels from one node to the next
  let left = 0;
  const stepFor = (width, em) => Math.min(width / columns, 4.5 * em, Math.max((44 * em) / rows, 1.7 * em));
  const place = (node) => [left + (node.x + 0.6) * step, (node.y + 0.6) * step];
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
    if (isCore || node.kind === "cache") pen.rect(x - radius, y - radius, 2 * radius, 2 * radius);
    else pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fillStyle = isCore && !isOrigin ? colors.fill(latencyTo(node)) : color(node.kind === "stop" ? "muted" : "paper");
    Object.assign(pen, { strokeStyle: color(isOrigin ? "vermilion" : "muted"), lineWidth: isOrigin ? 3 : 1 });
    pen.fill();
    pen.stroke();
    pen.fillStyle = isCore && !isOrigin ? colors.ink(latencyTo(node)) : color("ink");
    const text = { stop: "", home: "H", cache: "$", core: String(node.number) }[node.kind];
    if (step > 12) pen.fillText(text, x, y, 1.8 * radius);
  };

  const paint = (pen, width, em) => {
    step = stepFor(width, em);
    left = (width - columns * step) / 2;
    const colors = shading(nodes.filter((node) => node.kind === "core" && node.number !== cpus[origin].core).map(latencyTo), {
      ...latency,
      label: `Hand-off latency from core ${cpus[origin].core}`,
    });
    links.forEach((link) => paintLink(pen, link));
    const keyWidth = Math.min(22 * em, main.clientWidth - 4 * em);
    colors.paintKey(pen, width < main.clientWidth ? (width - keyWidth) / 2 : 0, rows * step + em / 2, keyWidth, em);
    pen.font = pen.font.replace(/[\d.]+px/, `${Math.min(em, step * 0.5)}px`);
    nodes.forEach((node) => paintNode(pen, node, colors));
  };

  const describe = (x, y) => {
    const node = nodeAt(x, y);
    if (!node) return null;
    const index = nodes.indexOf(node);
    const own = links.filter(([from, to]) => from === index || (to === index && nodes[from].kind === node.kind));
    const text = `${node.kind} ${node.number}: links of ${[...new Set(own.map((link) => time(link[2])))].join(", ") || "no latency"}`;
    const reached = node.kind === "core" && Number.isFinite(latencyTo(node));
    return reached ? `${text}; hand-off from core ${cpus[origin].core} in ${time(latencyTo(node))}` : text;
  };

  main.append(el("p", {}, data.description), findings([data.finding]), facts(data.facts));
  const topology = drawing(main, {
    title: "Topology",
    hint: "Choose a core to colour the others by their hand-off latency from it.",
    note: "Numbered squares are cores. H is a home, where requests for a line are put in order; $ is a cache that a " +
      "cluster shares; dots are stops of the interconnect.",
    leastWidth: Math.min(18 * columns, 2400),
    height: (width, em) => rows * stepFor(width, em) + 4.5 * em,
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
}
