// What part of the world is on screen. The world has the drawing's unit and y up; the screen is in
// CSS pixels.

import { apart } from "./geometry.js";

// A venue stays north up unless turning it makes it this much larger.
const WORTH_TURNING = 1.12;

/**
 * The world is turned anticlockwise by `angle`, and its point (x, y) is in the middle of `room`:
 * the left, top, width and height of the part of the screen that no panel covers.
 */
export class View {
  constructor({ x, y, scale, angle, width, height, room = [0, 0, width, height] }) {
    Object.assign(this, { x, y, scale, angle, width, height, room });
    const middle = (this.middle = { x: room[0] + room[2] / 2, y: room[1] + room[3] / 2 });
    const cos = scale * Math.cos(angle);
    const sin = scale * Math.sin(angle);
    const across = middle.x - cos * x + sin * y;
    const down = middle.y + sin * x + cos * y;
    this.matrix = [cos, -sin, -sin, -cos, across, down];
    const furthest = (at, length) => Math.max(at, length - at);
    this.radius = Math.hypot(furthest(middle.x, width), furthest(middle.y, height)) / scale;
  }

  toScreen({ x, y }) {
    const [a, b, c, d, e, f] = this.matrix;
    return { x: a * x + c * y + e, y: b * x + d * y + f };
  }

  toWorld({ x, y }) {
    const [a, b, c, d, e, f] = this.matrix;
    // The matrix is a scaled reflection, and so its own inverse but for the scale.
    const area = this.scale ** 2;
    return { x: (a * (x - e) + c * (y - f)) / area, y: (b * (x - e) + d * (y - f)) / area };
  }

  /** Whether a circle in the world may be on screen. */
  sees(circle) {
    return apart(circle, this) < this.radius + circle.radius;
  }
}

/** The closest view that holds all the points. */
export function fit(points, { width, height, margin, angle }) {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  const across = extent(points.map(({ x, y }) => cos * x - sin * y));
  const up = extent(points.map(({ x, y }) => sin * x + cos * y));
  return new View({
    x: cos * across.middle + sin * up.middle,
    y: cos * up.middle - sin * across.middle,
    scale: Math.min((width - 2 * margin) / across.size, (height - 2 * margin) / up.size),
    angle,
    width,
    height,
  });
}

function extent(values) {
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  return { middle: (low + high) / 2, size: high - low };
}

/** The closest view at any angle, with room for the tags. */
export function bestFit(points, width, height, staysUpright) {
  const margin = 14 + 0.04 * Math.min(width, height);
  const at = (degrees) => fit(points, { width, height, margin, angle: (degrees * Math.PI) / 180 });
  const upright = at(0);
  if (staysUpright) return upright;
  const turned = Array.from({ length: 36 }, (_, step) => at(5 * step - 85));
  const best = turned.reduce((a, b) => (b.scale > a.scale ? b : a));
  return best.scale > WORTH_TURNING * upright.scale ? best : upright;
}
