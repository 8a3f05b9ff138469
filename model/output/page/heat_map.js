// Drawings that need no chart library: spinlab.drawing, spinlab.shading and spinlab.heatMap.
"use strict";
{
  const { color, el, figure, quantity } = window.spinlab;

  // A figure with a canvas that follows its width. `paint(pen, width, em)` draws it, `height(width, em)` sizes it,
  // and `describe(x, y)` gives the text for what is under the pointer. Returns the canvas and a way to repaint it.
  const drawing = (parent, { title, note, height, paint, describe, hint, leastWidth = 0 }) => {
    const canvas = el("canvas", { style: "display: block" });
    const frame = el("div", { style: "overflow-x: auto" }, canvas);
    const readout = el("p", { class: "muted readout", style: "min-height: 1.5em" }, hint);
    parent.append(figure(title, { canvas, repaint: () => repaint() }, frame, readout, note && el("p", { class: "muted" }, note)));

    const repaint = () => {
      const page = getComputedStyle(document.documentElement);
      const em = Math.round(parseFloat(page.fontSize) * 0.8);
      const width = Math.max(frame.clientWidth, leastWidth);
      const size = [width, Math.ceil(height(width, em))];
      [canvas.width, canvas.height] = size.map((length) => 2 * length);
      [canvas.style.width, canvas.style.height] = size.map((length) => `${length}px`);
      const pen = canvas.getContext("2d");
      pen.scale(2, 2);
      Object.assign(pen, { font: `${em}px ${page.fontFamily}`, textAlign: "center", textBaseline: "middle" });
      paint(pen, width, em);
    };
    const point = (event) => (readout.textContent = describe(event.offsetX, event.offsetY) ?? hint);
    canvas.addEventListener("pointermove", point);
    canvas.addEventListener("pointerdown", point);
    window.addEventListener("resize", () => canvas.isConnected && repaint());
    repaint();
    return { canvas, repaint };
  };

  // From dark blue to yellow, always growing lighter, so that it also reads without colour.
  const ramp = [[68, 1, 84], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]];
  const shade = (fraction) => {
    const step = Math.min(Math.floor(fraction * 4), 3);
    const mixed = ramp[step].map((low, i) => Math.round(low + (ramp[step + 1][i] - low) * (fraction * 4 - step)));
    return `rgb(${mixed.join(",")})`;
  };

  // Colours for these values, on a log scale if they span more than a factor of 100.
  const shading = (values, { label, unit }) => {
    const known = values.filter(Number.isFinite);
    const low = known.reduce((a, b) => Math.min(a, b), Infinity);
    const high = known.reduce((a, b) => Math.max(a, b), -Infinity);
    const log = low > 0 && high / low > 100;
    const place = log ? Math.log : (value) => value;
    const fraction = (value) => (high > low ? (place(value) - place(low)) / (place(high) - place(low)) : 0.5);
    const paintKey = (pen, left, top, width, em) => {
      for (let x = 0; x < width; x++) {
        pen.fillStyle = shade(high > low ? x / width : 0.5);
        pen.fillRect(left + x, top, 1.5, em);
      }
      pen.fillStyle = color("ink");
      for (const [align, x, value] of [["left", left, low], ["right", left + width, high]]) {
        pen.textAlign = align;
        pen.fillText(quantity(value, unit === "ns" ? unit : ""), x, top + 1.8 * em);
      }
      pen.textAlign = "center";
      pen.fillText(log ? `${label} (log scale)` : label, left + width / 2, top + 3 * em);
    };
    return {
      fill: (value) => (Number.isFinite(value) ? shade(fraction(value)) : color("rule")),
      ink: (value) => color(Number.isFinite(value) && fraction(value) < 0.55 ? "paper" : "black"),
      paintKey,
    };
  };

  // Where the cells go. The first row is at the top.
  const gridOf = ({ x, y, square }, width, em) => {
    const longest = y.categories.reduce((most, text) => Math.max(most, text.length), 0);
    const margin = Math.min(2.2 * em + 0.62 * em * longest, width / 3);
    const across = Math.min(width - margin - em, square ? 48 * em : Infinity, 9 * em * x.categories.length);
    const down = square ? across : Math.min(30 * em, 3.2 * em * y.categories.length);
    const left = (width + margin - em - across) / 2;
    return { margin, left, across, down, cellWidth: across / x.categories.length, cellHeight: down / y.categories.length };
  };

  const paintCells = (pen, { cells, flags, value: { unit } }, grid, colors, em) => {
    const { left, cellWidth, cellHeight } = grid;
    const roomy = cellWidth > (unit === "ns" ? 3.8 : 2.8) * em && cellHeight > 1.2 * em;
    const overlap = roomy ? -1 : 0.5;
    cells.forEach((row, j) => row.forEach((value, i) => {
      pen.fillStyle = colors.fill(value);
      pen.fillRect(left + i * cellWidth, j * cellHeight, cellWidth + overlap, cellHeight + overlap);
      const text = (roomy ? quantity(value, unit === "ns" ? unit : "") : "") + (flags?.[j][i] ?? "");
      pen.fillStyle = colors.ink(value);
      if (text) pen.fillText(text, left + (i + 0.5) * cellWidth, (j + 0.5) * cellHeight, cellWidth * 0.95);
    }));
  };

  const paintAxes = (pen, { x, y }, { margin, left, across, down, cellWidth, cellHeight }, em) => {
    const every = (room, needed) => 2 ** Math.max(0, Math.ceil(Math.log2(needed / room)));
    const widest = x.categories.reduce((most, text) => Math.max(most, pen.measureText(text).width), 0);
    pen.fillStyle = color("ink");
    for (let i = 0; i < x.categories.length; i += every(cellWidth, widest + em / 2)) {
      pen.fillText(x.categories[i], left + (i + 0.5) * cellWidth, down + em);
    }
    pen.fillText(x.label, left + across / 2, down + 2.4 * em);
    pen.textAlign = "right";
    for (let j = 0; j < y.categories.length; j += every(cellHeight, 1.4 * em)) {
      pen.fillText(y.categories[j], left - em / 3, Math.max(em / 2, (j + 0.5) * cellHeight), margin - 1.7 * em);
    }
    pen.save();
    pen.rotate(-Math.PI / 2);
    pen.textAlign = "center";
    pen.fillText(y.label, -down / 2, left - margin + 0.7 * em, down);
    pen.restore();
  };

  // spec: {title, note, x: {label, categories}, y: likewise, value: {label, unit}, cells: [[number or null]],
  //        flags: [[text to add to a cell]], range: [numbers that the colours must span], square}
  const heatMap = (parent, spec) => {
    const colors = shading(spec.range ?? spec.cells.flat(), spec.value);
    let grid;
    drawing(parent, {
      title: spec.title,
      note: spec.note,
      hint: "Point at a cell for its value.",
      height: (width, em) => gridOf(spec, width, em).down + 7.5 * em,
      paint: (pen, width, em) => {
        grid = gridOf(spec, width, em);
        paintCells(pen, spec, grid, colors, em);
        paintAxes(pen, spec, grid, em);
        const keyWidth = Math.min(Math.max(grid.across, 14 * em), 24 * em);
        colors.paintKey(pen, grid.left + (grid.across - keyWidth) / 2, grid.down + 3.7 * em, keyWidth, em);
      },
      describe: (x, y) => {
        const [i, j] = [(x - grid.left) / grid.cellWidth, y / grid.cellHeight].map(Math.floor);
        if (spec.cells[j]?.[i] === undefined) return null;
        const where = `${spec.y.label} ${spec.y.categories[j]}, ${spec.x.label} ${spec.x.categories[i]}`;
        return `${where}: ${quantity(spec.cells[j][i], spec.value.unit)}`;
      },
    });
  };

  Object.assign(window.spinlab, { drawing, shading, heatMap });
}
