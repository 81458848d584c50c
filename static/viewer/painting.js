// The strokes and colours that all drawing modules have in common.

/** Of a venue on the minimap. */
export const MAP_INK = "#8f99a8";

/** The floor round an indoor venue. */
export const hallColour = (dark) => (dark ? "#14181f" : "#cfd3d8");

/** How wide a road is on the minimap. */
export const mapRoadWidth = ({ width, scale }) => Math.max(2.5, width / 55) / scale;

/** How many of the canvas's pixels a unit of the context covers. */
export function density(ctx) {
  const { a, b } = ctx.getTransform();
  return Math.hypot(a, b);
}

/** A line under one pixel wide is drawn many times faster than one just over it. */
export const quickWidth = (width, pixel) =>
  width < 2 * pixel ? Math.min(width, 0.99 * pixel) : width;

/** Paints over the whole canvas. */
export function flood(ctx, colour) {
  ctx.save();
  ctx.resetTransform();
  fillBox(ctx, colour, 0, 0, ctx.canvas.width, ctx.canvas.height);
  ctx.restore();
}

export function fillBox(ctx, colour, left, top, width, height) {
  ctx.fillStyle = colour;
  ctx.fillRect(left, top, width, height);
}

export function fill(ctx, path, colour) {
  ctx.fillStyle = colour;
  ctx.fill(path);
}

export function stroke(ctx, path, colour, width) {
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.stroke(path);
}

/** Calls `draw` with the origin on a body, +x along its heading, and `unit` as the unit. */
export function atPose(ctx, { x, y, heading }, unit, draw) {
  ctx.save();
  ctx.translate(x, y);
  ctx.rotate(heading);
  ctx.scale(unit, unit);
  draw();
  ctx.restore();
}

/** Adds a line through the points to a path, or to a context's own. */
export function trace(points, path = new Path2D()) {
  points.forEach(({ x, y }, at) => (at ? path.lineTo(x, y) : path.moveTo(x, y)));
  return path;
}

/** Lettering on the ground, `size` units high, that reads upright to a body on its `heading`. */
export function write(ctx, { text, x, y, heading = Math.PI / 2, size, widest = 1e3 * size }) {
  // Text needs y to point down, and a font size that browsers do not round up.
  atPose(ctx, { x, y, heading: heading - Math.PI / 2 }, size / 40, () => {
    ctx.scale(1, -1);
    Object.assign(ctx, { font: '600 40px "Barlow", sans-serif', textAlign: "center" });
    ctx.fillText(text, 0, 14, (40 * widest) / size);
  });
}
