// A scene's cross-sections, and points on them.

const SURFACES = new Set(["asphalt", "concrete", "dirt", "grass", "sand", "gravel", "kerb"]);
export const STEP_M = 5;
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

const wrap = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));

/** The point `left` metres to the left of a gate's centre, and `ahead` metres on. */
export function across({ x, y, heading }, left, ahead = 0) {
  const cos = Math.cos(heading);
  const sin = Math.sin(heading);
  return { x: x - left * sin + ahead * cos, y: y + left * cos + ahead * sin };
}

export function trace(points) {
  const path = new Path2D();
  for (const { x, y } of points) path.lineTo(x, y);
  return path;
}
