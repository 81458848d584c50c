// What a car throws up: dust, smoke and sparks.

import { across, apart, seenFrom } from "../../geometry.js";
import { reducedMotion } from "../../media.js";
import { density, quickWidth, trace } from "../../painting.js";
import { Sprite } from "../../sprite.js";
import { CONTACT, OFF_ROAD, RACING, SLIDING } from "../racing/frames.js";
import { carAt, eachFrame, flagsAt } from "./past.js";
import { randoms } from "./shapes.js";

const PUFF_TICKS = 36;
const PUFF_EVERY_TICKS = 3;
const MOST_PUFFS = 28;
const SLOWEST_KM_H = 15;
const SMOKING_DAMAGE = 7000;
const SPARK_TICKS = 18;
const SPARK_EVERY_TICKS = 5;
const SPARKS = 9;

const cloud = (rgb, opacity, size) => ({ rgb, opacity, size, sprite: new Sprite() });
const DUST = cloud("214 188 140", 0.7, 3);
const HAZE = cloud("214 188 140", 0.35, 2.2);
const TYRE_SMOKE = cloud("235 237 240", 0.3, 1.9);
const ENGINE_SMOKE = cloud("20 20 22", 0.55, 1.6);
const FLASH = cloud("255 224 140", 0.75, 1);

export class Effects {
  #size;
  #near;
  #areGhosts;
  #puffsLeft = 0;

  constructor(size, near, areGhosts) {
    this.#size = size;
    this.#near = near;
    this.#areGhosts = areGhosts;
  }

  /** Starts a picture. In a pile-up, the cars that are drawn first use up its puffs. */
  begin() {
    this.#puffsLeft = MOST_PUFFS;
  }

  drawClouds(ctx, view, seat, isOnDirt, { frames, tick }) {
    if (reducedMotion.matches) return;
    eachFrame(frames.runs, tick - PUFF_TICKS, tick, (run, frame) => {
      if (frame % PUFF_EVERY_TICKS || !this.#puffsLeft) return;
      const car = carAt(run, seat, frame);
      const kind = cloudOf(car, isOnDirt);
      if (!kind || !view.sees({ x: car.x, y: car.y, radius: 5 })) return;
      const age = (tick - frame) / PUFF_TICKS;
      const drift = randoms(frame + seat / 32)() - 0.5;
      const at = across(car, drift * (1 + 3 * age), -0.4 * this.#size.length_m);
      drawPuff(ctx, kind, at, 0.4 + 0.6 * age, 1 - age);
      this.#puffsLeft--;
    });
  }

  drawContact(ctx, car, { frames, tick, rows }) {
    const seats = [...rows.keys()];
    let latest = null;
    eachFrame(frames.runs, tick - SPARK_TICKS, tick, (run, frame) => {
      if (!(flagsAt(run, car.seat, frame) & CONTACT)) return;
      const isNew = latest === null || frame % SPARK_EVERY_TICKS === 0;
      latest = frame;
      if (!isNew || reducedMotion.matches) return;
      const then = carAt(run, car.seat, frame);
      const hit = seats.filter((seat) => seat !== car.seat && flagsAt(run, seat, frame) & CONTACT);
      const others = hit.map((seat) => carAt(run, seat, frame));
      const { ahead, left } = seenFrom(then, this.#touch(then, others));
      const { x, y } = across(car, left, ahead);
      drawSparks(ctx, { x, y, heading: then.heading }, tick - frame, frame);
    });
    // Without motion, a steady ring stands in for the sparks.
    if (latest === null || !reducedMotion.matches) return;
    ctx.beginPath();
    ctx.arc(car.x, car.y, 0.65 * this.#size.length_m, 0, 2 * Math.PI);
    Object.assign(ctx, { strokeStyle: "#ffc83c", lineWidth: 0.25 });
    ctx.stroke();
  }

  /** About where a car is touched: towards another that is in contact too, or else the barrier. */
  #touch(car, others) {
    const { length_m, width_m } = this.#size;
    const other = !this.#areGhosts && others.find((it) => apart(car, it) < 1.2 * length_m);
    if (other) return { x: (car.x + other.x) / 2, y: (car.y + other.y) / 2 };
    const [gate = car] = this.#near(car, length_m).sort((a, b) => apart(a, car) - apart(b, car));
    const outwards = Math.sign(seenFrom(gate, car).left);
    return across({ ...car, heading: gate.heading }, 0.6 * outwards * width_m);
  }
}

function cloudOf({ state, speed, flags, damage }, isOnDirt) {
  if (state !== RACING) return null;
  const isMoving = Math.abs(speed) > SLOWEST_KM_H;
  if (isMoving && flags & OFF_ROAD) return DUST;
  if (damage > SMOKING_DAMAGE) return ENGINE_SMOKE;
  if (isMoving && isOnDirt) return HAZE;
  return isMoving && flags & SLIDING ? TYRE_SMOKE : null;
}

function drawPuff(ctx, { rgb, opacity, size, sprite }, { x, y }, growth, strength) {
  const image = sprite.image({ width: 2, height: 2, pixels: 48 }, (easel) => {
    easel.fillStyle = easel.createRadialGradient(1, 1, 0.15, 1, 1, 1);
    easel.fillStyle.addColorStop(0, `rgb(${rgb})`);
    easel.fillStyle.addColorStop(1, `rgb(${rgb} / 0)`);
    easel.fillRect(0, 0, 2, 2);
  });
  const radius = size * growth;
  // A puff is soft already, and smoothing it is most of its cost.
  Object.assign(ctx, { globalAlpha: opacity * strength, imageSmoothingEnabled: false });
  ctx.drawImage(image, x - radius, y - radius, 2 * radius, 2 * radius);
  Object.assign(ctx, { globalAlpha: 1, imageSmoothingEnabled: true });
}

function drawSparks(ctx, source, ticks, seed) {
  const { x, y, heading } = source;
  const age = ticks / SPARK_TICKS;
  const random = randoms(seed);
  drawPuff(ctx, FLASH, source, 1 - 0.5 * age, (1 - age) ** 2);
  ctx.beginPath();
  for (let spark = 0; spark < SPARKS; spark++) {
    const flight = { x, y, heading: heading + Math.PI + 3.6 * (random() - 0.5) };
    const flown = (2 + 4 * random()) * (0.15 + age);
    trace([across(flight, 0, 0.65 * flown), across(flight, 0, flown)], ctx);
  }
  const lineWidth = quickWidth(0.09, 1 / density(ctx));
  Object.assign(ctx, { strokeStyle: "#ffc83c", lineWidth, globalAlpha: 1 - age ** 2 });
  ctx.stroke();
  ctx.globalAlpha = 1;
}
