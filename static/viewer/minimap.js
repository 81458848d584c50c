// The whole venue in a corner of the picture, with a dot for each seat.

import { livery } from "./liveries.js";
import { density } from "./painting.js";
import { Sprite } from "./sprite.js";
import { drawDisc } from "./tags.js";
import { fit, View } from "./view.js";

export class Minimap {
  #drawing;
  #names;
  #view;
  #corner;
  #radius;
  #plan = new Sprite();
  #dots;

  /** It is turned as the `overview` is, and sized for a picture as large as that. */
  constructor(drawing, names, overview) {
    const [left, top, across] = overview.room;
    const widest = Math.max(Math.min(96, 0.33 * across), 0.19 * across);
    const margin = 4 + 0.06 * widest;
    const room = { width: widest, height: 0.75 * widest, margin, angle: overview.angle };
    const fitted = fit(drawing.outline, room);
    const spots = drawing.outline.map((point) => fitted.toScreen(point));
    const spare = (axis) => spots.reduce((least, at) => Math.min(least, at[axis]), widest) - margin;
    const [width, height] = [room.width - 2 * spare("x"), room.height - 2 * spare("y")];
    const inset = Math.max(8, overview.width / 120);
    this.#drawing = drawing;
    this.#names = names;
    this.#view = new View({ ...fitted, width, height, room: [0, 0, width, height] });
    this.#corner = { x: left + across - width - inset, y: top + inset };
    this.#radius = Math.max(2.5, widest / 52);
    this.#dots = names.map(() => new Sprite());
  }

  /** The box that it covers: left, top, width and height. */
  get box() {
    return [this.#corner.x, this.#corner.y, this.#view.width, this.#view.height];
  }

  /** `markers` are in the world, the most important first. */
  draw(ctx, markers, followed) {
    const view = this.#view;
    const corner = this.#corner;
    const pixels = density(ctx);
    const size = { width: view.width, height: view.height, pixels };
    this.#plan.stamp(ctx, corner.x, corner.y, size, (plan) => {
      plan.roundRect(0, 0, view.width, view.height, 1.5 * this.#radius);
      plan.fillStyle = "rgb(12 16 22 / 0.86)";
      plan.fill();
      plan.transform(...view.matrix);
      this.#drawing.drawMap(plan, view);
    });
    for (const marker of markers.toReversed()) {
      const { x, y } = view.toScreen(marker);
      const ringed = marker.seat === followed;
      const radius = ringed ? 1.5 * this.#radius : this.#radius;
      const half = radius + 2;
      const dot = { width: 2 * half, height: 2 * half, pixels, key: ringed };
      ctx.globalAlpha = marker.out ? 0.4 : 1;
      this.#dots[marker.seat].stamp(ctx, corner.x + x - half, corner.y + y - half, dot, (disc) => {
        const { paint } = livery(marker.seat, this.#names);
        drawDisc(disc, half, radius, paint, ringed ? "#fff" : "#fffa", ringed ? 2 : 0.75);
      });
    }
    ctx.globalAlpha = 1;
  }
}
