// The marks that tyres leave on the road and off it.

import { across, apart } from "../../geometry.js";
import { trace } from "../../painting.js";
import { OFF_ROAD, RACING, SLIDING } from "../racing/frames.js";
import { carAt, flagsAt } from "./past.js";

// As far back as the player is sure to hold frames.
const LASTS_TICKS = 1000;
const FADES_TICKS = 400;
const STEP_TICKS = 3;
const MOST_STEPS = 10;
const MOST_DRAWN = 120;
const SLOWEST_M_PER_TICK = 0.06;
const TYRE_M = 0.3;
const COLOURS = { [SLIDING]: "rgb(8 8 10 / 0.36)", [OFF_ROAD]: "rgb(58 40 18 / 0.36)" };

export class Skids {
  #size;
  #seats;
  // The marks go when the player forgets their run.
  #marks = new WeakMap();

  constructor(size, seats) {
    this.#size = size;
    this.#seats = seats;
  }

  /** The newest marks on screen, each with the `car` as it was when it began it. */
  visible(view, runs, tick) {
    const isShown = (mark) => mark.from < tick && mark.from > tick - LASTS_TICKS && view.sees(mark);
    return runs
      .filter(({ first, count }) => first < tick && first + count > tick - LASTS_TICKS)
      .flatMap((run) => this.#marksOf(run).filter(isShown))
      .slice(-MOST_DRAWN);
  }

  /** A mark that is still being laid ends at the car's wheels. */
  draw(ctx, mark, { tick, rows }) {
    const steps = Math.floor((tick - mark.from) / STEP_TICKS) + 1;
    ctx.globalAlpha = Math.min(1, (mark.from + LASTS_TICKS - tick) / FADES_TICKS);
    ctx.fillStyle = COLOURS[mark.kind];
    if (steps >= mark.cars.length) ctx.fill((mark.path ??= this.#path(mark.cars)));
    else ctx.fill(this.#path([...mark.cars.slice(0, steps), rows[mark.car.seat]]));
    ctx.globalAlpha = 1;
  }

  #path(cars) {
    const path = new Path2D();
    const axle = -0.29 * this.#size.length_m;
    for (const wheel of [0.42 * this.#size.width_m, -0.42 * this.#size.width_m]) {
      const centres = cars.map((car) => across(car, wheel, axle));
      const edge = (left) =>
        centres.map((at, index) => {
          const [before, after] = [centres[index - 1] ?? at, centres[index + 1] ?? at];
          return across(
            { ...at, heading: Math.atan2(after.y - before.y, after.x - before.x) },
            left,
          );
        });
      trace([...edge(TYRE_M / 2), ...edge(-TYRE_M / 2).reverse()], path);
    }
    return path;
  }

  #marksOf(run) {
    if (!this.#marks.has(run)) {
      const marks = Array.from({ length: this.#seats }, (_, seat) => this.#find(run, seat));
      this.#marks.set(
        run,
        marks.flat().sort((a, b) => a.from - b.from),
      );
    }
    return this.#marks.get(run);
  }

  #find(run, seat) {
    const frameAt = (index) => run.first + Math.min(index, run.count - 1);
    const carOf = (index) => carAt(run, seat, frameAt(index));
    const kindAt = (index) => {
      const flags = index < run.count && flagsAt(run, seat, frameAt(index));
      return flags & OFF_ROAD || flags & SLIDING;
    };
    const marks = [];
    for (let index = 0; index < run.count;) {
      const [start, kind] = [index, kindAt(index)];
      do index += STEP_TICKS;
      while (kind && kindAt(index) === kind && index - start < MOST_STEPS * STEP_TICKS);
      if (!kind) continue;
      const [car, last] = [carOf(start), carOf(index)];
      if (car.state !== RACING || apart(car, last) < SLOWEST_M_PER_TICK * (index - start)) continue;
      const length = (index - start) / STEP_TICKS + 1;
      const cars = Array.from({ length }, (_, step) => carOf(start + step * STEP_TICKS));
      const { x, y } = cars[length >> 1];
      const radius = apart(car, last) / 2 + this.#size.length_m;
      marks.push({ x, y, radius, from: run.first + start, kind, car, cars, path: null });
    }
    return marks;
  }
}
