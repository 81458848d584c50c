// Paints 1:10 cars, and where they have hit something.

import { countBy } from "../../events.js";
import { livery } from "../../liveries.js";
import { reducedMotion } from "../../media.js";
import { BRAKING, RACING, isOut, ranked } from "../racing/frames.js";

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
const [TYRE_LENGTH, TYRE_WIDTH] = [11.5, 5.5];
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

  return (ctx, view, rows, { events, tick }) => {
    const fade = BURST_S / tick_seconds;
    const recent = events.slice(countBy(events, tick - fade), countBy(events, tick));
    for (const car of ranked(rows).reverse()) {
      if (!view.sees({ ...car, radius: size.length_m })) continue;
      const hit = recent.findLast((it) => it.kind === "contact" && it.seats.includes(car.seat));
      ctx.save();
      ctx.translate(car.x, car.y);
      ctx.rotate(car.heading);
      ctx.scale(size.length_m / LENGTH, size.width_m / WIDTH);
      if (hit) drawBurst(ctx, reducedMotion.matches ? 0.3 : (tick - hit.tick) / fade);
      // Only cars that can be hit are solid.
      ctx.globalAlpha = ghosts || car.state !== RACING ? 0.7 : 1;
      drawCar(ctx, car, liveries[car.seat], axle);
      if (isOut(car)) drawCross(ctx);
      ctx.restore();
    }
  };
}

function drawCar(ctx, car, { paint, ink, laid }, axle) {
  const fill = (path, fillStyle) => Object.assign(ctx, { fillStyle }).fill(path);
  fill(HALO, "rgb(255 255 255 / 0.13)");
  fill(CHASSIS, "#1d2026");
  ctx.fillStyle = "#07080a";
  for (const side of [-1, 1]) {
    const across = (side * (WIDTH - TYRE_WIDTH)) / 2;
    drawWheel(ctx, axle, across, car.steer);
    drawWheel(ctx, -axle, across, 0);
  }
  fill(DECK, paint);
  fill(laid, ink);
  if (car.state === RACING && car.flags & BRAKING) fill(BRAKE_LIGHTS, "#ff3024");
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

function drawWheel(ctx, ahead, across, steer) {
  ctx.save();
  ctx.translate(ahead, across);
  ctx.rotate(steer);
  ctx.beginPath();
  ctx.roundRect(-TYRE_LENGTH / 2, -TYRE_WIDTH / 2, TYRE_LENGTH, TYRE_WIDTH, 1.5);
  ctx.fill();
  ctx.restore();
}

function drawBurst(ctx, age) {
  ctx.save();
  ctx.scale(4.5 + 3 * age, 4.5 + 3 * age);
  Object.assign(ctx, { fillStyle: "#ff5a36", globalAlpha: 1 - age ** 2 });
  ctx.fill(BURST);
  ctx.rotate(Math.PI / 8);
  ctx.scale(0.8, 0.8);
  Object.assign(ctx, { fillStyle: "#fff3c4" }).fill(BURST);
  ctx.restore();
}

function drawCross(ctx) {
  const cross = new Path2D("M-11-11L11 11M-11 11L11-11");
  Object.assign(ctx, { globalAlpha: 1, lineCap: "round", strokeStyle: "#fff", lineWidth: 8 });
  ctx.stroke(cross);
  Object.assign(ctx, { strokeStyle: "#d41f26", lineWidth: 4.5 });
  ctx.stroke(cross);
}
