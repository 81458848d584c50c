// A lap's driven line, coloured by the first of its series.

import { stroke } from "../painting.js";

// From dark to light, so that it reads without telling hues apart.
const SHADES = [
  "#6a3df0",
  "#a02fd6",
  "#d12fa4",
  "#f2456e",
  "#ff7040",
  "#ffa024",
  "#ffd02e",
  "#f4fa6a",
];
const WIDTH_PX = 4;
const LEAST_WIDTH_IN_BODIES = 0.13;

export const LEGEND = `linear-gradient(to right, ${SHADES})`;

export class DrivenLine {
  #whole = new Path2D();
  #shaded = SHADES.map(() => new Path2D());

  constructor(lap) {
    const { x, y, series } = lap;
    const { values } = series[0];
    this.lap = lap;
    this.least = Math.min(...values);
    this.most = Math.max(...values);
    const shadeOf = (value) =>
      Math.round(((SHADES.length - 1) * (value - this.least)) / (this.most - this.least || 1));
    let path = null;
    values.forEach((value, at) => {
      this.#whole.lineTo(x[at], y[at]);
      path?.lineTo(x[at], y[at]);
      if (path === this.#shaded[shadeOf(value)]) return;
      path = this.#shaded[shadeOf(value)];
      path.moveTo(x[at], y[at]);
    });
  }

  draw(ctx, { scale, width }, bodyLength) {
    const least = LEAST_WIDTH_IN_BODIES * bodyLength;
    const lineWidth = Math.max((WIDTH_PX * Math.max(width / 1200, 0.75)) / scale, least);
    Object.assign(ctx, { lineJoin: "round", lineCap: "round" });
    stroke(ctx, this.#whole, "rgb(0 0 0 / 0.5)", 1.5 * lineWidth);
    this.#shaded.forEach((path, shade) => stroke(ctx, path, SHADES[shade], lineWidth));
  }
}
