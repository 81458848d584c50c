// Paints the grid, and the value map under it.

import { MAP_INK, density, flood, quickWidth, stroke, write } from "../../painting.js";

// Each colour by day, and by night.
const COLOURS = {
  "#": ["#5b8a4c", "#1b3024"],
  // Beside the value map, green walls would pass for values.
  plain: ["#b9bec6", "#171b22"],
  ".": ["#43474f", "#3b414d"],
  S: ["#2f6fd0", "#2f62b3"],
  F: ["#f4f4f0", "#dadde1"],
  chequer: ["#1b1d22", "#0c0e11"],
  edge: ["#eceeea", "#aab1bc"],
};
// Viridis, from few moves to many. Its lightness falls all the way, so it needs no hues.
const SHADES = ["#fde725", "#7ad151", "#22a884", "#2a788e", "#414487", "#440154"];
const LINES_FROM_PX = 6;
const LETTERS_FROM_PX = 12;
const NUMBERS_FROM_PX = 26;

export function readBoard({ grid, decor }) {
  const [columns, rows] = [grid[0].length, grid.length];
  const values = decor?.values;
  const known = values?.flat().filter((value) => value !== null) ?? [];
  const least = known.reduce((a, b) => Math.min(a, b), Infinity);
  const most = known.reduce((a, b) => Math.max(a, b), 0);
  const shareOf = (value) => (value - least) / (most - least || 1);
  const isWall = (x, y) => (grid[y]?.[x] ?? "#") === "#";

  /** The cells that are not wall, and may be on screen. */
  function* cellsIn({ x, y, width, height, scale }) {
    const span = (middle, pixels, count) => [
      Math.max(Math.floor(middle - pixels / scale / 2) - 1, 0),
      Math.min(middle + pixels / scale / 2 + 2, count),
    ];
    const [[left, right], [top, bottom]] = [span(x, width, columns), span(-y, height, rows)];
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++)
        if (!isWall(column, row)) yield [column, row, grid[row][column]];
    }
  }

  /** A pixel for each cell but the walls, which scales up with no seams between them. */
  function bitmap(colourOf) {
    const ctx = new OffscreenCanvas(columns, rows).getContext("2d");
    grid.forEach((line, y) => {
      [...line].forEach((symbol, x) => {
        if (symbol === "#") return;
        ctx.fillStyle = colourOf(symbol, values?.[y][x] ?? null);
        ctx.fillRect(x, y, 1, 1);
      });
    });
    return ctx.canvas.transferToImageBitmap();
  }

  function lay(ctx, image) {
    ctx.save();
    ctx.scale(1, -1);
    ctx.imageSmoothingEnabled = false;
    ctx.drawImage(image, -0.5, -0.5);
    ctx.restore();
  }

  const bitmaps = {};
  function drawVenue(ctx, view, dark, layers) {
    const colour = (name) => COLOURS[name][Number(dark)];
    const hasValues = layers.has("values");
    const { scale } = view;
    flood(ctx, colour(hasValues ? "plain" : "#"));
    bitmaps[[dark, hasValues]] ??= bitmap((symbol, value) =>
      hasValues && value !== null ? shade(shareOf(value)) : colour(symbol),
    );
    lay(ctx, bitmaps[[dark, hasValues]]);
    if (scale < LINES_FROM_PX) return;

    const [lines, edges] = [new Path2D(), new Path2D()];
    const side = (isEdge, x, y, across, up) => {
      const path = isEdge ? edges : lines;
      path.moveTo(x, y);
      path.lineTo(x + across, y + up);
    };
    for (const [x, y, symbol] of cellsIn(view)) {
      side(isWall(x - 1, y), x - 0.5, -y - 0.5, 0, 1);
      side(isWall(x, y + 1), x - 0.5, -y - 0.5, 1, 0);
      if (isWall(x + 1, y)) side(true, x + 0.5, -y - 0.5, 0, 1);
      if (isWall(x, y - 1)) side(true, x - 0.5, -y + 0.5, 1, 0);
      const value = hasValues ? values[y][x] : null;
      ctx.fillStyle = value !== null && shareOf(value) < 0.5 ? "#10141a" : "#fff";
      if (symbol === "F") {
        ctx.fillStyle = colour("chequer");
        for (const corner of [-0.5, 0]) ctx.fillRect(x + corner, -y + corner, 0.5, 0.5);
      } else if (value !== null && scale >= NUMBERS_FROM_PX) {
        write(ctx, { text: value.toFixed(value < 100 ? 1 : 0), x, y: -y, size: 0.4 });
        if (symbol === "S") write(ctx, { text: "S", x: x - 0.33, y: 0.32 - y, size: 0.26 });
      } else if (symbol === "S" && scale >= LETTERS_FROM_PX) {
        write(ctx, { text: "S", x, y: -y, size: 0.62 });
      }
    }
    const pixel = 1 / density(ctx);
    stroke(ctx, lines, "rgb(255 255 255 / 0.16)", 0.99 * pixel);
    ctx.lineCap = "square";
    stroke(ctx, edges, colour("edge"), quickWidth(0.09, pixel));
  }

  const valueMap = {
    name: "values",
    label: "Values",
    title: "The value map: the fewest moves to expect from rest in each cell",
    key: "v",
    isUsual: false,
    scale: {
      title: () => "Moves to go",
      least: least.toFixed(1),
      most: most.toFixed(1),
      colours: SHADES,
    },
  };
  const plan = { ".": MAP_INK, S: COLOURS.S[0], F: "#fff" };
  return {
    outline: [
      { x: -0.5, y: 0.5 },
      { x: columns - 0.5, y: 0.5 - rows },
    ],
    layers: known.length ? [valueMap] : [],
    drawVenue,
    drawMap: (ctx) => lay(ctx, (bitmaps.plan ??= bitmap((symbol) => plan[symbol]))),
  };
}

function shade(share) {
  const steps = SHADES.length - 1;
  const at = Math.min(Math.floor(share * steps), steps - 1);
  const percent = Math.round(100 * (share * steps - at));
  return `color-mix(in srgb, ${SHADES[at]}, ${SHADES[at + 1]} ${percent}%)`;
}
