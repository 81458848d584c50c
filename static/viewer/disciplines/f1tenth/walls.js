// Finds where a ray meets a map's walls, by walking the squares of a grid that it crosses.

const FINEST_SQUARE_M = 0.5;
const MOST_PIECES = 200_000;

export class Walls {
  #side;
  /** By square, the segments that touch it. */
  #squares = new Map();

  constructor(rings) {
    const segments = rings.flatMap(segmentsOf);
    const length = segments.reduce((sum, { dx, dy }) => sum + Math.hypot(dx, dy), 0);
    this.#side = Math.max(FINEST_SQUARE_M, length / MOST_PIECES);
    for (const segment of segments) {
      this.#walk(segment, (key) => {
        if (!this.#squares.get(key)?.push(segment)) this.#squares.set(key, [segment]);
        return 1;
      });
    }
  }

  /** How far a ray `{x, y, dx, dy}` of unit length gets, up to `range`. */
  reach(ray, range) {
    let nearest = range;
    this.#walk(ray, (key) => {
      const segments = this.#squares.get(key);
      return (nearest = segments ? reachAmong(segments, ray, nearest) : nearest);
    });
    return nearest;
  }

  /** Visits the squares along a line. Each visit says how far to go, in lengths of the line. */
  #walk({ x, y, dx, dy }, visit) {
    const side = this.#side;
    let [column, row] = [Math.floor(x / side), Math.floor(y / side)];
    let nextColumn = dx ? ((column + (dx > 0)) * side - x) / dx : Infinity;
    let nextRow = dy ? ((row + (dy > 0)) * side - y) / dy : Infinity;
    // Squares far apart may share a key, which costs only a few needless tests.
    while (Math.min(nextColumn, nextRow) <= visit((column * 30011 + row) | 0)) {
      if (nextColumn < nextRow) {
        column += Math.sign(dx);
        nextColumn += side / Math.abs(dx);
      } else {
        row += Math.sign(dy);
        nextRow += side / Math.abs(dy);
      }
    }
  }
}

export const segmentsOf = (ring) =>
  ring.map(({ x, y }, at) => {
    const next = ring[(at + 1) % ring.length];
    return { x, y, dx: next.x - x, dy: next.y - y };
  });

export function reachAmong(segments, ray, nearest) {
  for (const { x, y, dx, dy } of segments) {
    const across = ray.dx * dy - ray.dy * dx;
    const reach = ((x - ray.x) * dy - (y - ray.y) * dx) / across;
    const share = ((x - ray.x) * ray.dy - (y - ray.y) * ray.dx) / across;
    if (reach >= 0 && reach < nearest && share >= 0 && share <= 1) nearest = reach;
  }
  return nearest;
}
