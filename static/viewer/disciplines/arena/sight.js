// Takes a robot's picture as simulation/camera/ does, so that frames need hold no pixels.

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const times = (a, factor) => [a[0] * factor, a[1] * factor, a[2] * factor];
const unit = (a) => times(a, 1 / Math.max(Math.hypot(...a), 1e-30));
const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
/** About the vertical. */
const turned = ([x, y, z], cos, sin) => [cos * x - sin * y, sin * x + cos * y, z];
const packed = ([red, green, blue]) => (255 << 24) | (blue << 16) | (green << 8) | red;

/** Gives each face of a scene's mesh its normal and its colour. */
export function readMesh({ vertices, faces, colours }) {
  const read = (corners, at) => {
    const [a, b, c, d] = corners.map((corner) => vertices[corner]);
    const normal = unit(cross(minus(c, a), minus(d, b))).map(Math.fround);
    return { corners, normal, colour: colours[at] };
  };
  return { vertices, faces: faces.map(read) };
}

export class Sight {
  image;
  #lens;
  #light;
  #sun;
  #focal;
  #pixels;
  /** One over the depth of what each pixel shows. */
  #nearness;

  constructor(lens, light) {
    this.image = new ImageData(lens.width, lens.height);
    this.#lens = lens;
    this.#light = light;
    this.#sun = times(unit(light.towards), light.diffuse);
    this.#focal = lens.width / 2 / Math.tan((lens.fov_deg * Math.PI) / 360);
    this.#pixels = new Int32Array(this.image.data.buffer);
    this.#nearness = new Float64Array(lens.width * lens.height);
  }

  /** Fills `image`. A level eye is `{x, y, z, heading}`, and a thing `{mesh, x, y, heading}`. */
  look(eye, things) {
    const { width, height, far_m } = this.#lens;
    const [middleX, middleY, focal] = [(width - 1) / 2, (height - 1) / 2, this.#focal];
    const horizon = Math.ceil(middleY);
    this.#pixels.fill(packed(this.#light.ground)).fill(packed(this.#light.sky), 0, horizon * width);
    this.#nearness.fill(1 / far_m);

    const facing = [Math.cos(eye.heading), -Math.sin(eye.heading)];
    for (const { mesh, x, y, heading } of things) {
      const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
      const origin = [eye.x - x, eye.y - y, eye.z];
      // A column and a row, each times the depth, and the depth.
      const seen = mesh.vertices.map((vertex) => {
        const [depth, left, up] = turned(minus(turned(vertex, cos, sin), origin), ...facing);
        return [middleX * depth - focal * left, middleY * depth - focal * up, depth];
      });
      if (seen.every((vertex) => vertex[2] <= 0)) continue;
      const sun = turned(this.#sun, cos, -sin);
      for (const face of mesh.faces) this.#draw(face, seen, sun);
    }
  }

  /** A face is where five linear functions are all positive: its edges' and the near plane's. */
  #draw({ corners, normal, colour }, seen, sun) {
    const { width, height, near_m } = this.#lens;
    const points = corners.map((corner) => seen[corner]);
    const [a, b, c, d] = points;
    const across = cross(minus(d, b), minus(c, a));
    const offset = dot(across, a);
    if (!(offset > 0)) return;
    const plane = times(across, 1 / offset);
    const near = minus([0, 0, 1 / near_m], plane);
    const bounds = [cross(b, a), cross(c, b), cross(d, c), cross(a, d), near];
    const lit = this.#light.ambient + Math.max(dot(normal, sun), 0);
    const shade = packed(colour.map((it) => Math.min(Math.floor(it * lit), 255)));

    const isAhead = points.every((point) => point[2] >= near_m);
    const rows = isAhead ? points.map((point) => point[1] / point[2]) : [0, height];
    const end = Math.min(Math.max(...rows) + 1, height);
    for (let row = Math.max(Math.floor(Math.min(...rows)), 0); row < end; row++) {
      let left = 0;
      let right = width;
      for (const bound of bounds) {
        const rest = bound[1] * row + bound[2];
        if (bound[0] > 0) left = Math.max(left, -rest / bound[0]);
        else if (bound[0] < 0) right = Math.min(right, -rest / bound[0]);
        else if (rest < 0) right = 0;
      }
      for (let column = Math.ceil(left); column < right; column++) {
        const nearness = plane[0] * column + plane[1] * row + plane[2];
        const at = row * width + column;
        if (nearness <= this.#nearness[at]) continue;
        this.#nearness[at] = nearness;
        this.#pixels[at] = shade;
      }
    }
  }
}
