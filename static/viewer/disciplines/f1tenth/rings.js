// A map's closed lines. They can have 100,000 points, so only what shows is traced.

import { apart } from "../../geometry.js";

const STRETCH_POINTS = 48;
const FINEST_PX = 3;
// A wide line hides finer detail than this share of its width.
const FINEST_OF_WIDTH = 0.4;

/** From a scene's running sums of millimetres, to points in metres. */
export function readRing(steps) {
  let [x, y] = [0, 0];
  return Array.from({ length: steps.length / 2 }, (_, at) => {
    x += steps[2 * at];
    y += steps[2 * at + 1];
    return { x: x / 1000, y: y / 1000 };
  });
}

export class Rings {
  #rings;
  #stretches;

  constructor(rings) {
    this.#rings = rings.map((ring) => stretchesOf([...ring, ring[0]]));
    this.#stretches = this.#rings.flat();
  }

  /** To fill. A stretch out of sight becomes its chord, which changes nothing on screen. */
  area(view) {
    const path = new Path2D();
    for (const stretches of this.#rings) {
      const [start] = stretches[0].points;
      path.moveTo(start.x, start.y);
      for (const stretch of stretches) {
        if (view.sees(stretch)) follow(path, stretch.points, FINEST_PX / view.scale);
        else path.lineTo(stretch.points.at(-1).x, stretch.points.at(-1).y);
      }
    }
    return path;
  }

  /** To stroke `width` wide. */
  line(view, width) {
    const path = new Path2D();
    let pen = null;
    for (const { x, y, radius, points } of this.#stretches) {
      if (!view.sees({ x, y, radius: radius + width })) continue;
      if (points[0] !== pen) path.moveTo(points[0].x, points[0].y);
      pen = points.at(-1);
      follow(path, points, FINEST_OF_WIDTH * width);
    }
    return path;
  }
}

/** Runs of points that share their ends, each with a circle round it. */
function stretchesOf(points) {
  return Array.from({ length: Math.ceil((points.length - 1) / STRETCH_POINTS) }, (_, at) => {
    const own = points.slice(at * STRETCH_POINTS, (at + 1) * STRETCH_POINTS + 1);
    const { x, y } = own[own.length >> 1];
    const radius = Math.max(...own.map((point) => apart(point, { x, y })));
    return { x, y, radius, points: own };
  });
}

function follow(path, points, finest) {
  let [drawn] = points;
  for (const point of points) {
    const away = Math.abs(point.x - drawn.x) + Math.abs(point.y - drawn.y);
    if (away < finest && point !== points.at(-1)) continue;
    path.lineTo(point.x, point.y);
    drawn = point;
  }
}
