// spinlab.lesson.snapshot(node): an element as it is drawn now, in plain SVG shapes and text.
// Slide programs do not read <foreignObject>, so each box and each line of text is traced.
"use strict";
{
  const { color, lesson, pictureOf, svg } = window.spinlab;
  const round = (value) => Math.round(10 * value) / 10;
  const isClear = (ink) => ink === "rgba(0, 0, 0, 0)";
  const place = ({ left, top, width, height }) => ({ x: round(left), y: round(top), width: round(width), height: round(height) });

  const boxShapes = (box, style) => {
    const rx = Math.min(parseFloat(style.borderTopLeftRadius), box.height / 2) || undefined;
    const [top, right, bottom, left] = ["Top", "Right", "Bottom", "Left"].map((side) =>
      ({ width: parseFloat(style[`border${side}Width`]), ink: style[`border${side}Color`] }));
    const isOutlined = top.width > 0 && right.width > 0 && !isClear(top.ink);
    const bar = (side, area) =>
      side.width > 0 && !isClear(side.ink) && (!isOutlined || side.ink !== top.ink) && svg("rect", { ...place(area), fill: side.ink });
    const outline = isOutlined && { stroke: top.ink, "stroke-width": top.width, "stroke-dasharray": style.borderTopStyle === "dashed" && "5 3" };
    const fill = isClear(style.backgroundColor) ? "none" : style.backgroundColor;
    return [
      (isOutlined || fill !== "none") && svg("rect", { ...place(box), rx, fill, ...outline }),
      bar(left, { left: box.left, top: box.top, width: left.width, height: box.height }),
      bar(bottom, { left: box.left, top: box.bottom - bottom.width, width: box.width, height: bottom.width }),
    ];
  };

  // A text node is cut wherever the browser has wrapped it. What its scrolling box hides is left out.
  const textShapes = (node, style, frame) => {
    const range = document.createRange();
    const lines = [];
    for (let at = 0; at < node.length; at++) {
      range.setStart(node, at);
      range.setEnd(node, at + 1);
      const box = [...range.getClientRects()].at(-1);
      if (!box || box.width === 0 || box.right > frame.right + 1 || box.top < frame.top - 4 || box.bottom > frame.bottom + 4) continue;
      if (lines.length === 0 || box.top > lines.at(-1).box.top + box.height / 2) lines.push({ box, text: "" });
      lines.at(-1).text += node.data[at];
    }
    const font = { "font-family": style.fontFamily, "font-size": style.fontSize, "font-weight": style.fontWeight, fill: style.color };
    return lines.filter(({ text }) => text.trim()).map(({ box, text }) =>
      svg("text", { x: round(box.left), y: round(box.top + 0.8 * box.height), ...font }, text.replaceAll(" ", "\u00a0")));
  };

  // The wires are stretched to fit their box.
  const pathShapes = (drawing, box) => [...drawing.querySelectorAll("path")].map((path) => {
    const { width, height } = drawing.viewBox.baseVal;
    const d = path.getAttribute("d").replace(/([-\d.]+),([-\d.]+)/g, (_, x, y) =>
      `${round(box.left + (x * box.width) / width)},${round(box.top + (y * box.height) / height)}`);
    return svg("path", { d, fill: "none", stroke: getComputedStyle(path).stroke, "stroke-width": 2 });
  });

  // Boxes that float above their neighbours are added to `above`.
  const shapesOf = (node, frame, above) => {
    const style = getComputedStyle(node);
    if (style.display === "none" || style.visibility === "hidden" || node.matches("button, select, details, .controls")) return [];
    const box = node.getBoundingClientRect();
    if (node instanceof SVGElement) return pathShapes(node, box);
    if (node.matches("canvas")) return svg("g", { transform: `translate(${round(box.left)} ${round(box.top)})` }, pictureOf(node));
    const isHidden = box.top > frame.bottom || box.bottom < frame.top;
    if (isHidden && style.display !== "contents") return [];
    const inner = style.overflowY === "visible" ? frame : box;
    const children = [...node.childNodes].map((child) =>
      (child instanceof Text ? textShapes(child, style, inner) : shapesOf(child, inner, above)));
    const shapes = [boxShapes(box, style), children];
    if (!(Number(style.zIndex) > 0)) return shapes;
    above.push(shapes);
    return [];
  };

  lesson.snapshot = (node) => {
    const box = node.getBoundingClientRect();
    const area = place({ left: box.left - 4, top: box.top - 4, width: box.width + 8, height: box.height + 8 });
    const above = [];
    const shapes = shapesOf(node, box, above);
    return svg("svg", { width: area.width, height: area.height, viewBox: Object.values(area).join(" ") },
      svg("rect", { ...area, fill: color("paper") }), shapes, above);
  };
}
