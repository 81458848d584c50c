// Paints 1:10 cars, and where they have hit something.

import { recentEvents } from "../../events.js";
import { livery } from "../../liveries.js";
import { reducedMotion } from "../../media.js";
import { atPose, fill, stroke } from "../../painting.js";
import { ranked } from "../../seats.js";
import { BRAKING, RACING, isOut } from "../racing/frames.js";

// In centimetres of a car of 58 by 31, nose towards +x.
const [LENGTH, WIDTH] = [58, 31];
// Black tyres would be lost on a dark floor.
const HALO = new Path2D("M-30-13l4-4H24l6 6V11l-6 6H-26l-4-4z");
const CHASSIS = new Path2D(
  "M-25-6H25V6H-25zM-18-12h3v24h-3zM15-12h3v24h-3zM24-13Q29-12 29-6V6Q29 12 24 13zM-29-11h4v22h-4z",
);
const DECK = new Path2D("M-24-7.5H-10l2.5-4H6.5l2.5 4H21l2 2.5V5l-2 2.5H9l-2.5 4H-7.5l-2.5-4H-24z");
const BRAKE_LIGHTS = new Path2D("M-30-10h3v7h-3zM-30 3h3v7h-3z");
const BURST = new Path2D("M10 0L4 2 7 7 2 4 0 10-2 4-7 7-4 2-10 0-4-2-7-7-2-4 0-10 2-4 7-7 4-2z");
const CROSS = new Path2D("M-11-11L11 11M-11 11L11-11");
const [TYRE_LENGTH, TYRE_WIDTH] = [11.5, 5.5];
const TYRE = new Path2D();
TYRE.roundRect(-TYRE_LENGTH / 2, -TYRE_WIDTH / 2, TYRE_LENGTH, TYRE_WIDTH, 1.5);
const PUCK_AHEAD = 14;
const BURST_S = 0.8;

/** Gives `drawBodies(ctx, view, rows, show)`. */
export function carsPainter({ scene: { car: size }, names, ghosts, tick_seconds }) {
  const axle = (LENGTH * size.wheelbase_m) / size.length_m / 2;
  const liveries = names.map((_, seat) => {
    const { paint, ink, pattern } = livery(seat, names);
    const laid = new Path2D();
    laid.addPath(new Path2D(pattern), { a: 3.1, d: 1.5, e: -23, f: -7.5 });
    return { paint, ink, laid };
  });

  return (ctx, view, rows, show) => {
    const recent = recentEvents(show, BURST_S);
    for (const car of ranked(rows).reverse()) {
      if (!view.sees({ ...car, radius: size.length_m })) continue;
      const hit = recent.findLast((it) => it.kind === "contact" && it.seats.includes(car.seat));
      const age = hit && ((show.tick - hit.tick) * tick_seconds) / BURST_S;
      atPose(ctx, car, 1, () => {
        ctx.scale(size.length_m / LENGTH, size.width_m / WIDTH);
        if (hit) drawBurst(ctx, reducedMotion.matches ? 0.3 : age);
        // Only cars that can be hit are solid.
        ctx.globalAlpha = ghosts || car.state !== RACING ? 0.7 : 1;
        drawCar(ctx, car, liveries[car.seat], axle);
        if (isOut(car)) drawCross(ctx);
      });
    }
  };
}

function drawCar(ctx, car, { paint, ink, laid }, axle) {
  fill(ctx, HALO, "rgb(255 255 255 / 0.13)");
  fill(ctx, CHASSIS, "#1d2026");
  for (const side of [-1, 1]) {
    const y = (side * (WIDTH - TYRE_WIDTH)) / 2;
    drawWheel(ctx, { x: axle, y, heading: car.steer });
    drawWheel(ctx, { x: -axle, y, heading: 0 });
  }
  fill(ctx, DECK, paint);
  fill(ctx, laid, ink);
  if (car.state === RACING && car.flags & BRAKING) fill(ctx, BRAKE_LIGHTS, "#ff3024");
  for (const [radius, colour] of [
    [6, "#101216"],
    [4.2, "#ff8a1c"],
    [2.4, "#101216"],
  ]) {
    ctx.beginPath();
    ctx.arc(PUCK_AHEAD, 0, radius, 0, 2 * Math.PI);
    Object.assign(ctx, { fillStyle: colour }).fill();
  }
}

const drawWheel = (ctx, pose) => atPose(ctx, pose, 1, () => fill(ctx, TYRE, "#07080a"));

function drawBurst(ctx, age) {
  const size = 4.5 + 3 * age;
  ctx.globalAlpha = 1 - age ** 2;
  atPose(ctx, { x: 0, y: 0, heading: 0 }, size, () => fill(ctx, BURST, "#ff5a36"));
  atPose(ctx, { x: 0, y: 0, heading: Math.PI / 8 }, 0.8 * size, () => fill(ctx, BURST, "#fff3c4"));
}

function drawCross(ctx) {
  Object.assign(ctx, { globalAlpha: 1, lineCap: "round" });
  stroke(ctx, CROSS, "#fff", 8);
  stroke(ctx, CROSS, "#d41f26", 4.5);
}
