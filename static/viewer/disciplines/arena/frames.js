// What the arena's frames mean: a row for each robot, then each pyramid, then each cube.

import { mix, wrap } from "../../geometry.js";
import { reducedMotion } from "../../media.js";

export const KINDS = ["robot", "pyramid", "cube"];
export const ROBOT = 0;
export const PYRAMID = 1;
export const CUBE = 2;
/** Of an item: it is there. */
export const ALIVE = 0;
export const FAILED = 2;
const LOW_LIFE_S = 15;

/** Robots glide. An item never does: it gains a `size`, which shrinks here and grows elsewhere. */
export const between = (rows, next, share) =>
  rows.map((row, at) => {
    const after = next[at];
    if (row.kind !== ROBOT) {
      const size = Number(row.state === ALIVE);
      if (row.state === after.state || reducedMotion.matches) return { ...row, size };
      return size ? { ...row, size: 1 - share } : { ...row, x: after.x, y: after.y, size: share };
    }
    return {
      ...row,
      x: mix(row.x, after.x, share),
      y: mix(row.y, after.y, share),
      heading: row.heading + wrap(after.heading - row.heading) * share,
    };
  });

/** Whose picture is shown: the seat followed, or else the first that lives. */
export const chosenOf = (rows, followed) =>
  followed ?? Math.max(rows.findIndex(({ kind, state }) => kind === ROBOT && state === ALIVE), 0);

/** Gives each robot's life bar. All have one scale, on which life starts half full. */
export function lifeBars(robots, startLife) {
  const full = Math.max(2 * startLife, ...robots.map(({ life }) => life));
  const paintOf = (life) => (life < LOW_LIFE_S ? "#ff6b6b" : "#3fdc8a");
  return robots.map(({ life }) => ({ share: life / full, paint: paintOf(life) }));
}
