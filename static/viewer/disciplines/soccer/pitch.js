// Paints a MiroSot pitch: a matt black floor with white lines, inside low walls.

import { MAP_INK, fill, flood, hallColour, stroke } from "../../painting.js";

const DAY = { floor: "#232b2b", wall: "#fafbfc", line: "#eef1f4" };
const NIGHT = { floor: "#202828", wall: "#c4c9d1", line: "#c4c9d1" };
const WALL_TOP = "#3b414b";
const WALL_M = 0.025;
const LINE_M = 0.005;
const MARK_M = 0.012;
const MESH_M = 0.02;
/** Beyond a goal, for the name of the team that defends it. */
export const LETTERING_M = 0.06;

export function readPitch({ pitch, marks }) {
  const [x, y, post] = [pitch.length_m / 2, pitch.width_m / 2, pitch.goal_width_m / 2];
  const [back, cut] = [x + pitch.goal_depth_m, pitch.corner_m];
  const quarter = [[back, post], [x, post], [x, y - cut], [x - cut, y]];
  const half = [...quarter, ...quarter.map(([east, north]) => [-east, north]).reverse()];
  const ring = [...half, ...half.map(([east, north]) => [-east, -north])];
  const floor = new Path2D(`M${ring.join("L")}z`);
  const lines = markings(pitch, marks);
  const nets = new Path2D();
  for (const side of [-1, 1]) {
    for (let at = x + MESH_M; at < back; at += MESH_M)
      line(nets, side * at, -post, side * at, post);
    for (let at = MESH_M - post; at < post; at += MESH_M) line(nets, side * x, at, side * back, at);
  }

  return {
    floor,
    behindGoal: back + WALL_M + LETTERING_M / 2,
    outline: [-1, 1].flatMap((east) =>
      [-1, 1].map((north) => ({ x: east * (back + WALL_M), y: north * y })),
    ),
    drawVenue(ctx, { scale }, dark) {
      const colours = dark ? NIGHT : DAY;
      flood(ctx, hallColour(dark));
      // The floor then covers the inner half, so that a wall begins just where the ball meets it.
      stroke(ctx, floor, WALL_TOP, 2 * WALL_M);
      stroke(ctx, floor, colours.wall, WALL_M);
      fill(ctx, floor, colours.floor);
      stroke(ctx, nets, "rgb(255 255 255 / 0.16)", 0.9 / scale);
      stroke(ctx, lines, colours.line, Math.max(LINE_M, 1 / scale));
    },
    drawMap(ctx, { scale }) {
      stroke(ctx, floor, MAP_INK, 1.5 / scale);
      stroke(ctx, lines, "#59626f", 1 / scale);
    },
  };
}

function line(path, fromX, fromY, x, y) {
  path.moveTo(fromX, fromY);
  path.lineTo(x, y);
}

function markings(pitch, marks) {
  const [x, y, post] = [pitch.length_m / 2, pitch.width_m / 2, pitch.goal_width_m / 2];
  const lines = new Path2D();
  lines.arc(0, 0, pitch.circle_m, 0, 2 * Math.PI);
  line(lines, 0, -y, 0, y);
  for (const side of [-1, 1]) {
    const [edge, across] = [side * (x - pitch.area_depth_m), pitch.area_width_m / 2];
    line(lines, side * x, -post, side * x, post);
    line(lines, side * x, -across, edge, -across);
    lines.lineTo(edge, across);
    lines.lineTo(side * x, across);
  }
  for (const [east, north] of marks) {
    line(lines, east - MARK_M, north, east + MARK_M, north);
    line(lines, east, north - MARK_M, east, north + MARK_M);
  }
  return lines;
}
