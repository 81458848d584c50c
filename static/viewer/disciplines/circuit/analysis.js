// Draws what a car sensed. docs/circuit.md describes the sensors.

import { atPose, fill, stroke } from "../../painting.js";

const RADIANS = Math.PI / 180;
const SECTOR_DEG = 10;
// Noise moves the reading of an empty sector by 2% of the range, at one standard deviation.
const NOISY_SHARE = 0.9;
const [EDGE, FOCUS, OPPONENT] = ["#5ff0ff", "#ff7ae6", "#ffd21f"];

export function analysis(rules) {
  const range = rules.preset === "2008" ? 100 : 200;
  const empty = rules.noise ? NOISY_SHARE * range : range;
  return {
    /** `before` is the action of the tick before, which aimed the focus. */
    drawSensed(ctx, view, car, { track, focus, opponents }, { angles }, before) {
      const pixel = Math.max(view.width / 1000, 1) / view.scale;
      atPose(ctx, car, 1, () => {
        // The sensors' angles go clockwise.
        ctx.scale(1, -1);
        drawOpponents(ctx, opponents, empty, pixel);
        drawRays(ctx, track, angles, EDGE, range, pixel);
        if (focus && Number.isFinite(before?.focus)) {
          const aims = focus.map((_, ray) => before.focus + ray - (focus.length - 1) / 2);
          drawRays(ctx, focus, aims, FOCUS, range, pixel);
        }
      });
    },
  };
}

function drawRays(ctx, lengths, degrees, colour, range, pixel) {
  const [rays, hits] = [new Path2D(), new Path2D()];
  lengths.forEach((length, ray) => {
    if (length < 0) return;
    const x = length * Math.cos(degrees[ray] * RADIANS);
    const y = length * Math.sin(degrees[ray] * RADIANS);
    rays.moveTo(0, 0);
    rays.lineTo(x, y);
    if (length === range) return;
    hits.moveTo(x, y);
    hits.arc(x, y, 2.5 * pixel, 0, 2 * Math.PI);
  });
  ctx.globalAlpha = 0.7;
  stroke(ctx, rays, colour, pixel);
  ctx.globalAlpha = 1;
  fill(ctx, hits, colour);
}

/** The sectors lie evenly on both sides of the nose, however many there are. */
function drawOpponents(ctx, distances, empty, pixel) {
  const [wedges, arcs] = [new Path2D(), new Path2D()];
  distances.forEach((distance, sector) => {
    if (distance >= empty || distance < 0) return;
    const from = (sector - distances.length / 2) * SECTOR_DEG * RADIANS;
    wedges.moveTo(0, 0);
    arcs.moveTo(distance * Math.cos(from), distance * Math.sin(from));
    for (const path of [wedges, arcs]) path.arc(0, 0, distance, from, from + SECTOR_DEG * RADIANS);
  });
  stroke(ctx, arcs, OPPONENT, 3 * pixel);
  ctx.globalAlpha = 0.22;
  fill(ctx, wedges, OPPONENT);
}
