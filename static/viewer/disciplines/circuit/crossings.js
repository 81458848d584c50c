// Where the track passes over itself.

import { across, apart, seenFrom } from "../../geometry.js";
import { trace } from "../../painting.js";
import { SIDES, STEP_M, reach } from "./gates.js";
import { around, band } from "./shapes.js";

const RAMP_GATES = 2;
const HEADROOM_M = 1;

export const parapet = (gate, side) => gate[side].edge + 0.8;

/**
 * The higher stretch of each crossing, or else the later, becomes a bridge. Marks its gates
 * `onBridge`, and each side whose barrier would stand on another stretch `isCrossed`.
 */
export function findBridges(gates, near) {
  const lap = gates.at(-1).along;
  const between = (a, b) => Math.abs(a - b - lap * Math.round((a - b) / lap));
  const overlaps = gates.map((gate) => {
    const others = near(gate, reach(gate)).filter(
      (other) => between(gate.along, other.along) > 2 * (reach(gate) + reach(other)),
    );
    for (const [side, sign] of SIDES) {
      const barrier = across(gate, sign * gate[side].wall);
      gate[side].isCrossed = others.some((other) => covers(other, barrier));
    }
    const width = Math.max(parapet(gate, "left"), parapet(gate, "right"));
    return others.filter((other) => apart(gate, other) < width + reach(other));
  });

  const bridges = [];
  const wrapped = (index) => (index + gates.length) % gates.length;
  gates.forEach((gate, index) => {
    const isOver = (other) => apart(gate, other) < STEP_M && isAbove(gate, other);
    const below = !gate.onBridge && overlaps[index].find(isOver);
    if (!below) return;
    const extent = (way) => {
      let steps = 1;
      while (steps < gates.length / 8 && overlaps[wrapped(index + way * steps)].length) steps++;
      return steps + RAMP_GATES;
    };
    const [back, on] = [extent(-1), extent(1)];
    const deck = Array.from(
      { length: back + on + 1 },
      (_, at) => gates[wrapped(index - back + at)],
    );
    for (const part of deck) part.onBridge = true;
    const edges = (part) => [parapet(part, "left"), -parapet(part, "right")];
    bridges.push({
      ...around(deck),
      deck,
      outline: trace(band(deck.slice(1, -1), edges)),
      /** Whether a car about `along` metres round the lap is on the lower road. */
      spans: (along) => between(along, below.along) < between(along, gate.along),
    });
  });
  return bridges;
}

function isAbove(gate, other) {
  const rise = gate.height - other.height;
  return Math.abs(rise) > HEADROOM_M ? rise > 0 : gate.along > other.along;
}

function covers(gate, point) {
  const { ahead, left } = seenFrom(gate, point);
  return Math.abs(ahead) < 0.6 * STEP_M && left < gate.left.wall - 1 && -left < gate.right.wall - 1;
}
