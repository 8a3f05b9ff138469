// The space between the cores and the home, with the messages that are crossing it.
"use strict";
{
  const { el, svg, lesson } = window.spinlab;
  const home = -1;

  lesson.wires = (panel) => {
    const rowY = (row) => (100 * (row + 0.5)) / panel.cpus.length;

    // The start, control point and end of a curve, in percent.
    const route = (from, to) => {
      const [start, end] = [[from, to], [to, from]].map(([own, other]) => (own === home ? [100, rowY(other)] : [0, rowY(own)]));
      return [start, [from === home || to === home ? 50 : 110, (start[1] + end[1]) / 2], end];
    };
    const path = ([start, bend, end], busy) => svg("path", { d: `M${start} Q${bend} ${end}`, class: busy && "busy" });

    const pill = ({ kind, from, to, departs, arrives }, time) => {
      const done = arrives > departs ? (time - departs) / (arrives - departs) : 1;
      const [start, bend, end] = route(from, to);
      const [x, y] = [0, 1].map(
        (i) => (1 - done) ** 2 * start[i] + 2 * done * (1 - done) * bend[i] + done ** 2 * end[i],
      );
      // Each direction has its own side of the wire, so that two messages can pass.
      const lift = to === home ? -5 : from === home ? -95 : -50;
      const style = `left: ${x}%; top: ${y}%; transform: translate(${-x}%, ${lift}%)`;
      const marks = { "data-kind": kind, "data-from": from, "data-to": to };
      const leaving = to === home || (from !== home && done < 0.5);
      return el("span", { class: "message", style, ...marks }, leaving ? `${kind} ›` : `‹ ${kind}`);
    };

    // Each label moves up or down, by as little as clears those before it.
    const separate = (labels) => {
      const taken = [];
      for (const [label, box] of labels.map((one) => [one, one.getBoundingClientRect()])) {
        const isClear = (shift) => taken.every((other) =>
          other.right <= box.left || other.left >= box.right || other.bottom <= box.top + shift || other.top >= box.bottom + shift);
        const shifts = [0, ...taken.flatMap((other) => [other.bottom + 1 - box.top, other.top - 1 - box.bottom])];
        const shift = shifts.sort((a, b) => Math.abs(a) - Math.abs(b)).find(isClear);
        label.style.marginTop = `${shift}px`;
        taken.push({ left: box.left, right: box.right, top: box.top + shift, bottom: box.bottom + shift });
      }
    };

    const messages = panel.messages.map(([kind, from, to, departs, arrives]) => ({ kind, from, to, departs, arrives }));
    const node = el("div", { class: "wires" });

    // A message that has just arrived is still shown, as the sentence is about it.
    const show = (time) => {
      const flying = messages.filter(({ departs, arrives }) => departs <= time && time <= arrives);
      const drawing = svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
        panel.cpus.map((_, row) => path(route(row, home), false)),
        flying.map(({ from, to }) => path(route(from, to), true)),
      );
      const labels = flying.map((message) => pill(message, time));
      node.replaceChildren(drawing, ...labels);
      if (labels.length > 1) separate(labels);
    };
    return { node, show };
  };
}
