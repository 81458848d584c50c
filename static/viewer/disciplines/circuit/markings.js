// What is painted across the road: the start line, the grid and the sectors.

import { across } from "../../geometry.js";
import { gateAt } from "./gates.js";
import { CLOSE, FAR, NEAR, around, shape } from "./shapes.js";

const SECTORS = 3;

/** Each marking's `shapes`, and the `gate` that it lies at. */
export function markings(gates, grid) {
  const lap = gates.at(-1).along;
  const boxes = grid.map((slot) => gridBox(gateAt(gates, Math.max(lap - slot.behind_m, 0)), slot));
  const sectors = sectorStarts(gates).map((gate, index) => sector(gate, index + 2));
  return [...boxes, ...sectors, startLine(gates[0])];
}

/** The gates at which the second sector and the third begin. */
export const sectorStarts = (gates) =>
  [1, 2].map((done) => gateAt(gates, (done * gates.at(-1).along) / SECTORS));

const box = (gate, left, right, back, front) => [
  across(gate, left, back),
  across(gate, left, front),
  across(gate, right, front),
  across(gate, right, back),
];

/** From afar, a line has to stand out past a road that is drawn wider than it is. */
function beacons(gate, colour, leastPx) {
  return [
    [0, 0.2, 70],
    [0.2, 0.6, 24],
    [0.6, FAR.below, gate.half + 6],
  ].map(([from, below, radius]) => {
    const ends = () => [[across(gate, radius), across(gate, -radius)]];
    return shape({ ...gate, radius }, colour, ends, { width: 0, leastPx, from, below });
  });
}

function startLine(gate) {
  const columns = 2 * Math.round(1.2 * gate.half);
  const size = (2 * gate.half) / columns;
  function* squares() {
    for (let row = 0; row < 3; row++) {
      for (let column = row % 2; column < columns; column += 2) {
        const left = gate.half - column * size;
        yield box(gate, left, left - size, row * size, (row + 1) * size);
      }
    }
  }
  const whole = () => [box(gate, gate.half, -gate.half, 0, 3 * size)];
  const shapes = [
    ...beacons(gate, "kerb", 4),
    shape(around([gate]), "kerb", whole, NEAR),
    shape(around([gate]), "tyres", squares, NEAR),
  ];
  return { gate, shapes };
}

function gridBox(gate, slot) {
  const middle = slot.left * gate.half;
  const bracket = () => [box(gate, middle + 1.5, middle - 1.5, 1.2, 3.4)];
  return { gate, shapes: [shape(around([gate]), "line", bracket, { width: 0.2, ...NEAR })] };
}

function sector(gate, number) {
  const label = { text: `S${number}`, ...across(gate, 0, 3), heading: gate.heading, size: 4 };
  const shapes = [
    ...beacons(gate, "sector", 2.5),
    shape(around([gate]), "sector", () => [box(gate, gate.half, -gate.half, -0.2, 0.2)], NEAR),
    shape(around([gate], 6), "sector", null, { label, ...CLOSE }),
  ];
  return { gate, shapes };
}
