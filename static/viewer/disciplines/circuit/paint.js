// Paints a venue's shapes.

import { apart } from "../../geometry.js";
import { density, flood, quickWidth, trace, write } from "../../painting.js";

// Each colour by day, and by night.
const COLOURS = {
  ground: ["#5b8a4c", "#172a20"],
  meadow: ["#659352", "#1b3024"],
  tuft: ["#49763f", "#24402f"],
  shade: ["#436d40", "#0d1913"],
  tree: ["#2c5a35", "#1f422d"],
  treetop: ["#3c7340", "#2a5439"],
  seats: ["#4a515c", "#262b33"],
  roof: ["#e4e7eb", "#566070"],
  panel: ["#cfd4db", "#4b5463"],
  asphalt: ["#43474f", "#434955"],
  paving: ["#747c88", "#252b35"],
  concrete: ["#a3a5a4", "#62666d"],
  verge: ["#8b8f90", "#50555d"],
  dirt: ["#a07850", "#634b33"],
  earth: ["#7c5b3c", "#45351f"],
  grass: ["#79ad5c", "#27502f"],
  mown: ["#70a455", "#23492b"],
  sand: ["#e3cf98", "#85774f"],
  gravel: ["#c7bba2", "#66604f"],
  kerb: ["#f4f4f0", "#dadde1"],
  stripe: ["#d8322c", "#c8302b"],
  line: ["#eceeea", "#c4c9d1"],
  sector: ["#ffd23f", "#e6bd38"],
  barrier: ["#e6eaee", "#9aa4b2"],
  hoarding: ["#2563b8", "#2f5ea3"],
  tyres: ["#1b1d22", "#0c0e11"],
  rubber: ["rgb(0 0 0 / 0.09)", "rgb(0 0 0 / 0.12)"],
  streak: ["rgb(0 0 0 / 0.2)", "rgb(0 0 0 / 0.24)"],
  chip: ["rgb(255 255 255 / 0.2)", "rgb(255 255 255 / 0.17)"],
  stone: ["rgb(60 40 10 / 0.35)", "rgb(0 0 0 / 0.35)"],
  joint: ["rgb(0 0 0 / 0.16)", "rgb(0 0 0 / 0.3)"],
  shadow: ["rgb(0 0 0 / 0.18)", "rgb(0 0 0 / 0.28)"],
};
// No line is held wider than this, so a shape this far off screen cannot show.
const SPILL_PX = 8;
// Shapes are picked from the whole venue only when the view has moved this far.
const ROAMING_M = 150;

/** Gives `drawVenue(ctx, view, dark)` for these shapes, which are in order from the bottom. */
export function venuePainter(shapes) {
  let district = { x: 0, y: 0, radius: -1 };
  let nearby = [];
  return (ctx, view, dark) => {
    const slack = district.radius - view.radius - SPILL_PX / view.scale - apart(view, district);
    if (slack < 0 || slack > 2 * ROAMING_M) {
      district = { x: view.x, y: view.y, radius: view.radius + SPILL_PX / view.scale + ROAMING_M };
      nearby = shapes.filter((item) => apart(item, district) < district.radius + item.radius);
    }
    flood(ctx, COLOURS.ground[Number(dark)]);
    paint(ctx, view, nearby, Number(dark));
  };
}

function paint(ctx, { matrix: [a, b, c, d], x, y, scale, width, height }, shapes, scheme) {
  const pixel = 1 / density(ctx);
  let [filling, stroking] = [];
  ctx.lineJoin = "bevel";
  for (const item of shapes) {
    if (scale < item.from || scale >= item.below) continue;
    const [east, north, spread] = [item.x - x, item.y - y, item.radius * scale + SPILL_PX];
    if (Math.abs(a * east + c * north) > width / 2 + spread) continue;
    if (Math.abs(b * east + d * north) > height / 2 + spread) continue;
    if (item.width === null) {
      if (filling !== item.colour) ctx.fillStyle = COLOURS[(filling = item.colour)][scheme];
      if (item.label) write(ctx, item.label);
      else ctx.fill(pathOf(item));
    } else {
      if (stroking !== item.colour) ctx.strokeStyle = COLOURS[(stroking = item.colour)][scheme];
      ctx.lineWidth = quickWidth(Math.max(item.width, item.leastPx / scale), pixel);
      ctx.stroke(pathOf(item));
    }
  }
}

function pathOf(item) {
  if (item.path) return item.path;
  item.path = new Path2D();
  for (const points of item.outlines()) trace(points, item.path);
  return item.path;
}
