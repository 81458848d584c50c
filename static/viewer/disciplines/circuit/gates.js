// A scene's cross-sections, and points on them.

import { apart, mix, wrap } from "../../geometry.js";
import { countWhile } from "../../search.js";

const SURFACES = new Set(["asphalt", "concrete", "dirt", "grass", "sand", "gravel", "kerb"]);
export const PAVED = new Set(["asphalt", "concrete", "kerb"]);
export const STEP_M = 5;
const CELL_M = 50;
const BEND_RAD_PER_M = 1 / 300;
export const SIDES = [
  ["left", 1],
  ["right", -1],
];

/** Gates in metres, at most STEP_M apart. The last one is the first again. */
export function readGates({ gates: columns, surfaces }) {
  const surface = (column, index) => {
    const name = surfaces[columns[column][index]];
    return SURFACES.has(name) ? name : column === "road" ? "asphalt" : "concrete";
  };
  const gates = [];
  let along = 0;
  columns.x_cm.forEach((_, index) => {
    const next = (index + 1) % columns.x_cm.length;
    const change = (column) => columns[column][next] - columns[column][index];
    const length = Math.hypot(change("x_cm"), change("y_cm")) / 100;
    const turn = wrap(change("heading_mrad") / 1000);
    const steps = Math.ceil(length / STEP_M);
    for (let step = 0; step < steps; step++) {
      const metres = (column) => (columns[column][index] + (change(column) * step) / steps) / 100;
      const half = metres("half_width_cm");
      const side = (name) => ({
        edge: half + metres(`${name}_border_cm`),
        wall: half + metres(`${name}_border_cm`) + metres(`${name}_side_cm`),
        border: surface(`${name}_border`, index),
        runOff: surface(`${name}_side`, index),
      });
      gates.push({
        x: metres("x_cm"),
        y: metres("y_cm"),
        height: metres("height_cm"),
        heading: columns.heading_mrad[index] / 1000 + (turn * step) / steps,
        along: along + (length * step) / steps,
        bend: turn / length,
        inBend: Math.abs(turn) / length > BEND_RAD_PER_M,
        half,
        road: surface("road", index),
        left: side("left"),
        right: side("right"),
      });
    }
    along += length;
  });
  return [...gates, { ...gates[0], along }];
}

/** The gate `along` metres from the start line, which must be between the ends of `gates`. */
export function gateAt(gates, along) {
  const passed = countWhile(gates.length - 2, (at) => gates[at + 1].along <= along);
  const [from, to] = [gates[passed], gates[passed + 1]];
  const share = (along - from.along) / (to.along - from.along);
  const side = (name) => ({
    ...from[name],
    edge: mix(from[name].edge, to[name].edge, share),
    wall: mix(from[name].wall, to[name].wall, share),
  });
  return {
    ...from,
    x: mix(from.x, to.x, share),
    y: mix(from.y, to.y, share),
    half: mix(from.half, to.half, share),
    heading: from.heading + wrap(to.heading - from.heading) * share,
    along,
    left: side("left"),
    right: side("right"),
  };
}

export const reach = (gate) => Math.max(gate.left.wall, gate.right.wall);

/** Gives `near(point, margin)`: the gates whose barriers come within `margin` of the point. */
export function indexGates(gates) {
  const cells = new Map();
  const eachCell = ({ x, y }, radius, visit) => {
    const cell = (metres) => Math.floor(metres / CELL_M);
    for (let column = cell(x - radius); column <= cell(x + radius); column++)
      for (let row = cell(y - radius); row <= cell(y + radius); row++)
        visit(column * 2 ** 16 + row);
  };
  for (const gate of gates)
    eachCell(gate, 0, (key) => cells.get(key)?.push(gate) ?? cells.set(key, [gate]));
  const widest = gates.reduce((most, gate) => Math.max(most, reach(gate)), 0);
  return (point, margin) => {
    const found = [];
    eachCell(point, widest + margin, (key) => {
      for (const gate of cells.get(key) ?? [])
        if (apart(gate, point) < reach(gate) + margin) found.push(gate);
    });
    return found;
  };
}
