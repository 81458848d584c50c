// What a car throws up: dust, smoke and sparks.

import { across, apart, seenFrom } from "../../geometry.js";
import { reducedMotion } from "../../media.js";
import { density, quickWidth, trace } from "../../painting.js";
import { Sprite } from "../../sprite.js";
import { CONTACT, OFF_ROAD, RACING, SLIDING } from "../racing/frames.js";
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
  #past;
  #size;
  #near;
  #areGhosts;
  #puffsLeft = 0;

  constructor(past, size, near, areGhosts) {
    this.#past = past;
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
    this.#past.each(frames.runs, seat, tick - PUFF_TICKS, tick, (run, frame) => {
      if (frame % PUFF_EVERY_TICKS || !this.#puffsLeft) return;
      const car = this.#past.car(run, seat, frame);
      const kind = cloudOf(car, isOnDirt);
      if (!kind || !view.sees({ ...car, radius: 5 })) return;
      const age = (tick - frame) / PUFF_TICKS;
      const drift = randoms(frame + seat / 32)() - 0.5;
      const at = across(car, drift * (1 + 3 * age), -0.4 * this.#size.length_m);
      drawPuff(ctx, kind, at, 0.4 + 0.6 * age, 1 - age);
      this.#puffsLeft--;
    });
  }

  drawContact(ctx, car, { frames, tick, rows }) {
    let latest = null;
    this.#past.each(frames.runs, car.seat, tick - SPARK_TICKS, tick, (run, frame, flags) => {
      if (!(flags & CONTACT)) return;
      const isNew = latest === null || frame % SPARK_EVERY_TICKS === 0;
      latest = frame;
      if (!isNew || reducedMotion.matches) return;
      const then = this.#past.car(run, car.seat, frame);
      const others = rows.map((_, seat) => this.#past.car(run, seat, frame));
      const { ahead, left } = seenFrom(then, this.#touch(then, others));
      drawSparks(ctx, { ...across(car, left, ahead), heading: then.heading }, tick - frame, frame);
    });
    // Without motion, a steady ring stands in for the sparks.
    if (latest === null || !reducedMotion.matches) return;
    ctx.beginPath();
    ctx.arc(car.x, car.y, 0.65 * this.#size.length_m, 0, 2 * Math.PI);
    Object.assign(ctx, { strokeStyle: "#ffc83c", lineWidth: 0.25 });
    ctx.stroke();
  }

  /** About where a car is touched: towards another that is in contact too, or else the barrier. */
  #touch(car, cars) {
    const { length_m, width_m } = this.#size;
    const isTouching = (other) =>
      other.seat !== car.seat && other.flags & CONTACT && apart(car, other) < 1.2 * length_m;
    const other = !this.#areGhosts && cars.find(isTouching);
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
  const age = ticks / SPARK_TICKS;
  const random = randoms(seed);
  drawPuff(ctx, FLASH, source, 1 - 0.5 * age, (1 - age) ** 2);
  ctx.beginPath();
  for (let spark = 0; spark < SPARKS; spark++) {
    const flight = { ...source, heading: source.heading + Math.PI + 3.6 * (random() - 0.5) };
    const flown = (2 + 4 * random()) * (0.15 + age);
    trace([across(flight, 0, 0.65 * flown), across(flight, 0, flown)], ctx);
  }
  const lineWidth = quickWidth(0.09, 1 / density(ctx));
  Object.assign(ctx, { strokeStyle: "#ffc83c", lineWidth, globalAlpha: 1 - age ** 2 });
  ctx.stroke();
  ctx.globalAlpha = 1;
}
