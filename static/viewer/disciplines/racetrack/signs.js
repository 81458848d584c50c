// The signs on the grid. They have the shapes and colours of their tones in the legend.

import { clamp } from "../../geometry.js";
import { fillBox, stroke, trace } from "../../painting.js";

const [FAILED, CRASHED, OUTLINE] = ["#5fd4ff", "#ff8c96", "#10141a"];

/** The width of a line on the grid: it grows with the cells, within reason. */
export const penOf = ({ scale }) => clamp(0.11 * scale, 1.8, 4.5) / scale;

/** With a dark rim, so that it shows on any cell. */
export function strokeRimmed(ctx, path, colour, width, rim = OUTLINE) {
  stroke(ctx, path, rim, 1.8 * width);
  stroke(ctx, path, colour, width);
}

export function drawArrow(ctx, from, dx, dy, colour, pen) {
  if (!dx && !dy) return;
  const [x, y] = [from.x + dx, from.y + dy];
  const arrow = trace([from, { x, y }]);
  for (const turn of [-0.55, 0.55]) {
    const angle = Math.atan2(dy, dx) + turn;
    arrow.moveTo(x, y);
    arrow.lineTo(x - 3 * pen * Math.cos(angle), y - 3 * pen * Math.sin(angle));
  }
  strokeRimmed(ctx, arrow, colour, pen);
}

export function drawFailure(ctx, { x, y }, radius, pen) {
  const ring = new Path2D();
  ring.arc(x, y, Math.max(radius, 2.2 * pen), 0, 2 * Math.PI);
  strokeRimmed(ctx, ring, FAILED, pen);
}

/** On the wall cell that a car hit. */
export function drawCrash(ctx, { hit_x: x, hit_y: row }, pen) {
  fillBox(ctx, "#a3141f", x - 0.5, -row - 0.5, 1, 1);
  const cross = new Path2D();
  for (const way of [-0.26, 0.26]) {
    cross.moveTo(x - 0.26, -row - way);
    cross.lineTo(x + 0.26, -row + way);
  }
  strokeRimmed(ctx, cross, CRASHED, pen);
}

export function drawJump(ctx, from, to, pen) {
  const arc = new Path2D();
  const bend = { x: 0.2 * (from.y - to.y), y: 0.2 * (to.x - from.x) };
  arc.moveTo(from.x, from.y);
  arc.quadraticCurveTo((from.x + to.x) / 2 + bend.x, (from.y + to.y) / 2 + bend.y, to.x, to.y);
  ctx.setLineDash([4 * pen, 3 * pen]);
  strokeRimmed(ctx, arc, CRASHED, 1.2 * pen);
  ctx.setLineDash([]);
}
