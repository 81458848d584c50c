// What is painted across the road: the start line, the grid and the sectors.

import { across, gateAt } from "./gates.js";
import { CLOSE, FAR, NEAR, around, shape } from "./shapes.js";

const SECTORS = 3;

/** Each marking's `shapes`, and the `gate` that it lies at. */
export function markings(gates, grid) {
  const lap = gates.at(-1).along;
  const mark = (along, make) => {
    const gate = gateAt(gates, Math.max(along, 0));
    return { gate, shapes: make(gate, around([gate], 12)) };
  };
  return [
    ...grid.map((slot) => mark(lap - slot.behind_m, (...place) => gridBox(...place, slot))),
    ...sectorStarts(gates).map((start, at) => mark(start.along, (...place) => sector(...place, at + 2))),
    mark(0, startLine),
  ];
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

const wallToWall = (gate) => [[across(gate, gate.left.wall), across(gate, -gate.right.wall)]];

function startLine(gate, bounds) {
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
  return [
    shape(bounds, "kerb", () => wallToWall(gate), { width: 0, leastPx: 4, ...FAR }),
    shape(bounds, "kerb", () => [box(gate, gate.half, -gate.half, 0, 3 * size)], NEAR),
    shape(bounds, "tyres", squares, NEAR),
  ];
}

function gridBox(gate, bounds, slot) {
  const middle = slot.left * gate.half;
  const [left, right] = [middle + 1.5, middle - 1.5];
  const [back, front, ...rest] = box(gate, left, right, 1.2, 3.4);
  return [shape(bounds, "line", () => [[back, front, ...rest]], { width: 0.2, ...NEAR })];
}

function sector(gate, bounds, number) {
  const text = `S${number}`;
  const label = { text, ...across(gate, 0, 3), heading: gate.heading, size: 4 };
  return [
    shape(bounds, "sector", () => wallToWall(gate), { width: 0, leastPx: 2.5, ...FAR }),
    shape(bounds, "sector", () => [box(gate, gate.half, -gate.half, -0.2, 0.2)], NEAR),
    shape(bounds, "sector", null, { label, ...CLOSE }),
  ];
}
