// Decides what the picture shows. The world is in metres with y up, the screen in CSS pixels.

const GLIDE_S = 0.7;
// A venue stays north up unless turning it makes it this much larger.
const WORTH_TURNING = 1.12;

/** The world's point (x, y) is at the centre, and the world is turned anticlockwise by `angle`. */
export class View {
  constructor({ x, y, scale, angle, width, height }) {
    Object.assign(this, { x, y, scale, angle, width, height });
    const cos = scale * Math.cos(angle);
    const sin = scale * Math.sin(angle);
    const across = width / 2 - cos * x + sin * y;
    const down = height / 2 + sin * x + cos * y;
    this.matrix = [cos, -sin, -sin, -cos, across, down];
    this.radius = Math.hypot(width, height) / 2 / scale;
  }

  toScreen({ x, y }) {
    const [a, b, c, d, e, f] = this.matrix;
    return { x: a * x + c * y + e, y: b * x + d * y + f };
  }

  /** Whether a circle in the world may be on screen. */
  sees({ x, y, radius }) {
    return Math.hypot(x - this.x, y - this.y) < this.radius + radius;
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

function bestFit(points, width, height) {
  const margin = 14 + 0.04 * Math.min(width, height);
  const at = (degrees) => fit(points, { width, height, margin, angle: (degrees * Math.PI) / 180 });
  const upright = at(0);
  const turned = Array.from({ length: 36 }, (_, step) => at(5 * step - 85));
  const best = turned.reduce((a, b) => (b.scale > a.scale ? b : a));
  return best.scale > WORTH_TURNING * upright.scale ? best : upright;
}

export class Camera {
  #followScale;
  #subject;
  #from = null;
  #progress = 1;

  constructor({ outline, followSpan }, width, height) {
    this.overview = bestFit(outline, width, height);
    // A small screen shows less of the world, but not in proportion, or nothing would fit.
    this.#followScale = (Math.sqrt(700) * (width * height) ** 0.25) / followSpan;
    this.view = null;
  }

  /** Looks at `marker`, or at everything if there is none, and glides there after a change. */
  aim(marker, elapsed) {
    if (this.view && marker?.seat !== this.#subject) {
      this.#from = this.view;
      this.#progress = 0;
    }
    this.#subject = marker?.seat;
    const target = marker
      ? new View({ ...this.overview, x: marker.x, y: marker.y, scale: this.#followScale })
      : this.overview;
    this.#progress = Math.min(1, this.#progress + elapsed / GLIDE_S);
    this.view = this.gliding ? between(this.#from, target, this.#progress) : target;
    return this.view;
  }

  get gliding() {
    return this.#progress < 1;
  }
}

function between(from, to, progress) {
  const share = progress * progress * (3 - 2 * progress);
  const mix = (a, b) => a + (b - a) * share;
  // Mixing metres per pixel, with the centre, keeps the subject on screen all the way.
  const scale = 1 / mix(1 / from.scale, 1 / to.scale);
  return new View({ ...to, x: mix(from.x, to.x), y: mix(from.y, to.y), scale });
}
