// spinlab.figure: a titled figure, whose canvas can be saved as PNG or SVG.
"use strict";
{
  const { color, download, el, svg } = window.spinlab;
  const band = 40; // pixels above the canvas, for the title
  const family = () => getComputedStyle(document.documentElement).fontFamily;
  const round = (value) => Math.round(100 * value) / 100;
  const fileName = (title, type) =>
    `${title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "").slice(0, 80) || "chart"}.${type}`;

  // Stand-ins for a 2D context's drawing calls, which add SVG shapes. Styles and transforms are read from the context.
  const tracing = (pen, scale, shapes) => {
    let path = "";
    const matrix = () => new DOMMatrix().scale(1 / scale).multiply(pen.getTransform());
    const at = (x, y) => {
      const point = matrix().transformPoint({ x, y });
      return `${round(point.x)} ${round(point.y)}`;
    };
    const box = (x, y, width, height) =>
      `M${at(x, y)}L${at(x + width, y)}L${at(x + width, y + height)}L${at(x, y + height)}Z`;
    const fill = (d) => shapes.push(svg("path", { d, fill: pen.fillStyle }));
    const stroke = (d) => shapes.push(svg("path", {
      d, fill: "none", stroke: pen.strokeStyle, "stroke-width": pen.lineWidth, "stroke-dasharray": pen.getLineDash().join(" ") || undefined,
    }));
    const lineTo = (x, y) => (path += `${path ? "L" : "M"}${at(x, y)}`);
    const ellipse = (x, y, across, down, _turn, from, to, backwards) => {
      const sides = 24;
      const sweep = backwards && to > from ? to - from - 2 * Math.PI : to - from;
      for (let i = 0; i <= sides; i++) {
        lineTo(x + across * Math.cos(from + (sweep * i) / sides), y + down * Math.sin(from + (sweep * i) / sides));
      }
    };
    const fillText = (text, x, y, room) => {
      const { a, b, c, d, e, f } = matrix();
      const squeezed = pen.measureText(text).width > room;
      shapes.push(svg("text", {
        x: round(x),
        y: round(y),
        transform: `matrix(${[a, b, c, d, e, f].map(round)})`,
        fill: pen.fillStyle,
        style: `font: ${pen.font}`,
        "text-anchor": { center: "middle", right: "end", end: "end" }[pen.textAlign],
        "dominant-baseline": { middle: "central", top: "text-before-edge", bottom: "text-after-edge" }[pen.textBaseline],
        textLength: squeezed && round(room),
        lengthAdjust: squeezed && "spacingAndGlyphs",
      }, String(text)));
    };
    return {
      beginPath: () => (path = ""),
      closePath: () => (path += "Z"),
      moveTo: (x, y) => (path += `M${at(x, y)}`),
      lineTo,
      ellipse,
      arc: (x, y, radius, ...angles) => ellipse(x, y, radius, radius, 0, ...angles),
      rect: (...sides) => (path += box(...sides)),
      fill: () => fill(path),
      stroke: () => stroke(path),
      fillRect: (...sides) => fill(box(...sides)),
      strokeRect: (...sides) => stroke(box(...sides)),
      fillText,
    };
  };

  // The canvas is painted once more, with each call traced as well as made.
  const shapesOf = ({ canvas, repaint }) => {
    const pen = canvas.getContext("2d");
    const shapes = [];
    const traced = Object.entries(tracing(pen, canvas.width / canvas.clientWidth, shapes));
    for (const [name, trace] of traced) {
      pen[name] = (...values) => {
        trace(...values);
        CanvasRenderingContext2D.prototype[name].apply(pen, values);
      };
    }
    repaint();
    traced.forEach(([name]) => delete pen[name]);
    return shapes;
  };

  const saveSvg = (given, title) => {
    const { clientWidth: width, clientHeight } = given.canvas ?? given;
    const height = clientHeight + band;
    const shapes = given.canvas ? shapesOf(given) : given.cloneNode(true);
    const size = Math.min(band / 2, (1.7 * width) / title.length);
    const picture = svg("svg", { width, height, viewBox: `0 0 ${width} ${height}` },
      svg("rect", { width, height, fill: color("paper") }),
      svg("text", { x: band / 4, y: band * 0.7, fill: color("ink"), style: `font: 600 ${size}px ${family()}` }, title),
      svg("g", { transform: `translate(0 ${band})`, "font-family": family() }, shapes));
    download(fileName(title, "svg"), "image/svg+xml", new XMLSerializer().serializeToString(picture));
  };

  const savePng = ({ canvas }, title) => {
    const top = Math.round((band * canvas.width) / canvas.clientWidth);
    const image = el("canvas", { width: canvas.width, height: canvas.height + top });
    const pen = image.getContext("2d");
    pen.fillStyle = color("paper");
    pen.fillRect(0, 0, image.width, image.height);
    pen.drawImage(canvas, 0, top);
    pen.fillStyle = color("ink");
    pen.font = `600 ${top / 2}px ${family()}`;
    pen.fillText(title, top / 4, top * 0.7, image.width - top / 2);
    el("a", { href: image.toDataURL("image/png"), download: fileName(title, "png") }).click();
  };

  // The shapes on a figure's canvas.
  const pictures = new WeakMap();
  Object.assign(window.spinlab, { fileName, pictureOf: (canvas) => shapesOf(pictures.get(canvas)) });

  // `picture` is {canvas, repaint}, an <svg>, or null if there is nothing to save.
  window.spinlab.figure = (title, picture, ...content) => {
    if (picture?.canvas) pictures.set(picture.canvas, picture);
    picture?.canvas?.setAttribute("role", "img");
    picture?.canvas?.setAttribute("aria-label", title);
    const buttons = picture && [
      picture.canvas && el("button", { class: "save", onclick: () => savePng(picture, title) }, "Save PNG"),
      el("button", { class: "save-svg", onclick: () => saveSvg(picture, title) }, "Save SVG"),
    ];
    return el("figure", {}, el("figcaption", {}, el("span", {}, title), buttons), content);
  };
}
