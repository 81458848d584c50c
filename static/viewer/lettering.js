// Text on the picture.

/** Lettering on the ground, `size` units high, that reads upright to a body on its `heading`. */
export function write(ctx, { text, x, y, heading = Math.PI / 2, size, widest = 1e3 * size }) {
  ctx.save();
  ctx.translate(x, y);
  ctx.rotate(heading - Math.PI / 2);
  // Text needs y to point down, and a font size that browsers do not round up.
  ctx.scale(size / 40, -size / 40);
  Object.assign(ctx, { font: '600 40px "Barlow", sans-serif', textAlign: "center" });
  ctx.fillText(text, 0, 14, (40 * widest) / size);
  ctx.restore();
}
