// A car's lidar scan. Frames do not hold it, so it is cast here, without noise.

import { across, apart } from "../../geometry.js";
import { trace } from "../../painting.js";
import { ranked } from "../../seats.js";
import { RACING } from "../racing/frames.js";
import { reachAmong, segmentsOf, Walls } from "./walls.js";

const [CAST, SENSED] = ["#5ff0ff", "#ff7ae6"];
const BEAMS_PER_RAY = 18;
// Points closer than this on screen add nothing but time.
const FINEST_PX = 4;
const CORNERS = [[0.5, 0.5], [0.5, -0.5], [-0.5, -0.5], [-0.5, 0.5]];

/** Gives the drawing's `layers`, `scan` and `drawSensed`. */
export function lidar({ scene, ghosts }, rings) {
  const { beams, fov_rad, range_m, ahead_m } = scene.lidar;
  let walls;

  function rayOf({ x, y, heading }, beam) {
    const angle = heading + fov_rad * (beam / (beams - 1) - 0.5);
    return {
      x: x + ahead_m * Math.cos(heading),
      y: y + ahead_m * Math.sin(heading),
      dx: Math.cos(angle),
      dy: Math.sin(angle),
    };
  }

  function scan(rows, seat) {
    walls ??= new Walls(rings);
    const others = rows.filter((car, at) => at !== seat && car.state === RACING && !ghosts);
    const sides = others.flatMap((car) => segmentsOf(cornersOf(car, scene.car)));
    return Array.from({ length: beams }, (_, beam) => {
      const ray = rayOf(rows[seat], beam);
      return reachAmong(sides, ray, walls.reach(ray, range_m));
    });
  }

  /** `ranges` are of every beam, or of one in so many. */
  function draw(ctx, view, car, ranges, colour) {
    const stride = Math.ceil(beams / ranges.length);
    const origin = rayOf(car, 0);
    const dot = Math.max(2.5, view.width / 400) / view.scale;
    const [fan, rays] = [new Path2D(), new Path2D()];
    let last = origin;
    fan.moveTo(origin.x, origin.y);
    Object.assign(ctx, { fillStyle: colour, strokeStyle: colour, lineWidth: 0.9 / view.scale });
    ranges.forEach((range, at) => {
      const { dx, dy } = rayOf(car, at * stride);
      const end = { x: origin.x + range * dx, y: origin.y + range * dy };
      if ((at * stride) % BEAMS_PER_RAY === 0) trace([origin, end], rays);
      if (apart(end, last) * view.scale < FINEST_PX) return;
      last = end;
      fan.lineTo(end.x, end.y);
      if (range < range_m) ctx.fillRect(end.x - dot / 2, end.y - dot / 2, dot, dot);
    });
    ctx.globalAlpha = 0.3;
    ctx.stroke(rays);
    ctx.globalAlpha = 0.13;
    ctx.fill(fan);
  }

  return {
    scan,
    layers: [
      {
        name: "scan",
        label: "Scan",
        title: "The lidar scan of the car followed, or of the leader",
        key: "v",
        isUsual: false,
        under(ctx, view, { rows }, followed) {
          const seat = followed ?? ranked(rows)[0].seat;
          draw(ctx, view, rows[seat], scan(rows, seat), CAST);
        },
      },
    ],
    drawSensed: (ctx, view, car, sensed) => draw(ctx, view, car, sensed.scan, SENSED),
  };
}

const cornersOf = (car, { length_m, width_m }) =>
  CORNERS.map(([ahead, left]) => across(car, left * width_m, ahead * length_m));
