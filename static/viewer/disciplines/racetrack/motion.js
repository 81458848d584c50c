// Where a car is during a move. A frame tells how a move ended, and the one before where it began.

import { clamp, mix } from "../../geometry.js";
import { reducedMotion } from "../../media.js";

export const RACING = 0;
export const FINISHED = 1;
export const FAILED = 2;
export const OUT_OF_MOVES = 3;
export const GAVE_UP = 4;
const MAX_SPEED = 5;
// A move that ends at a wall or at the finish takes this share of its tick, and then rests there.
const SHORT_MOVE = 0.6;

export const isOut = ({ state }) => state === FAILED || state === GAVE_UP;
export const cellOf = ({ x, y }) => ({ x, y: -y });
export const hasMoved = (before, after) =>
  after.episode === before.episode && after.moves > before.moves;

/** Where a car that crashed on this move met the wall: where its flight enters the cell hit. */
export function impactOf(before, { ax, ay, failed, hit_x, hit_y }) {
  const flown = (speed, asked) => clamp(speed + (failed ? 0 : asked), -MAX_SPEED, MAX_SPEED);
  const [vx, vy] = [flown(before.vx, ax), flown(before.vy, ay)];
  const entering = (cells, speed) => (speed ? (Math.abs(cells) - 0.5) / Math.abs(speed) : 0);
  const share = Math.max(entering(hit_x - before.x, vx), entering(hit_y - before.y, vy));
  return cellOf({ x: before.x + share * vx, y: before.y + share * vy });
}

/** Whether a crash on this move put the car anywhere but beside the cell that it hit. */
export const isRestart = ({ x, y, crashed, hit_x, hit_y }) =>
  Boolean(crashed) && Math.max(Math.abs(x - hit_x), Math.abs(y - hit_y)) > 1;

/** A row is of the last move. It gains a `body`, `{x, y, heading, size}`, and the `move` shown. */
export function between(rows, next, share) {
  const [berths, nextBerths] = [rows, next].map(berthsOf);
  return rows.map((car, seat) => {
    const [after, from, to] = [next[seat], berths[seat], nextBerths[seat]];
    const heading = headingOf(car);
    if (reducedMotion.matches || !share || !hasMoved(car, after))
      return { ...car, move: car, body: { ...from, heading } };
    const isShort = after.crashed || after.state === FINISHED;
    const goal = after.crashed ? { ...to, ...impactOf(car, after) } : to;
    const flown = isShort ? share / SHORT_MOVE : share;
    const body =
      flown > 1 && !isRestart(after)
        ? partWay(goal, to, (share - SHORT_MOVE) / (1 - SHORT_MOVE))
        : partWay(from, goal, Math.min(flown, 1));
    const [dx, dy] = after.crashed
      ? [goal.x - car.x, goal.y + car.y]
      : [after.x - car.x, car.y - after.y];
    const move = { ...after, hasHit: after.crashed && flown >= 1 };
    return { ...car, move, body: { ...body, heading: dx || dy ? Math.atan2(dy, dx) : heading } };
  });
}

/** A car at rest faces the way that it last tried to go. */
const headingOf = ({ vx, vy, ax, ay }) => (vx || vy ? Math.atan2(-vy, vx) : Math.atan2(-ay, ax));

/** Cars in one cell shrink, and stand side by side. */
function berthsOf(rows) {
  const crowds = Map.groupBy(rows, ({ x, y }) => `${x} ${y}`);
  return rows.map((car) => {
    const crowd = crowds.get(`${car.x} ${car.y}`);
    const across = Math.ceil(Math.sqrt(crowd.length));
    const down = Math.ceil(crowd.length / across);
    const at = crowd.indexOf(car);
    return {
      x: car.x + ((at % across) - (across - 1) / 2) / across,
      y: -car.y - (Math.floor(at / across) - (down - 1) / 2) / across,
      size: across ** -0.75,
    };
  });
}

const partWay = (from, to, share) => ({
  x: mix(from.x, to.x, share),
  y: mix(from.y, to.y, share),
  size: mix(from.size, to.size, share),
});
