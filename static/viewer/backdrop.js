// What does not move. Under a camera that stands still, it is painted once.

import { density, Sprite } from "./sprite.js";

export class Backdrop {
  #drawing;
  #sprite = new Sprite();
  #lastKey;

  constructor(drawing) {
    this.#drawing = drawing;
  }

  /** The context is in CSS pixels. */
  draw(ctx, view, dark) {
    const paint = (target) => {
      target.save();
      target.transform(...view.matrix);
      this.#drawing.drawVenue(target, view, dark);
      target.restore();
    };
    const { width, height, matrix } = view;
    const key = String([...matrix, width, height, dark]);
    const isStill = key === this.#lastKey;
    this.#lastKey = key;
    if (isStill) this.#sprite.stamp(ctx, 0, 0, { width, height, pixels: density(ctx), key }, paint);
    else paint(ctx);
  }
}
