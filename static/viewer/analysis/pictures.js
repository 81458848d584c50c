// What a controller's cameras gave it on one tick, pixel for pixel.

import { add } from "../elements.js";

export class Pictures {
  #box;
  #about = null;
  #page = null;
  #screens = [];

  constructor(box) {
    this.#box = box;
  }

  /** `moment` is from `Source.at`. A page has each camera's pictures as one tall strip. */
  update({ about, page, tick, sensedAt }) {
    if (about !== this.#about) this.#build(about);
    for (const { name, ctx, strip } of this.#screens) {
      if (page !== this.#page) strip.src = page.pictures[name];
      ctx.reset();
      if (sensedAt === null || !strip.complete) continue;
      ctx.drawImage(strip, 0, (page.first - tick) * ctx.canvas.height);
    }
    this.#page = page;
  }

  #build(about) {
    this.#about = about;
    this.#box.replaceChildren();
    this.#screens = Object.entries(about.cameras).map(([name, [height, width]]) => {
      const figure = add(this.#box, "figure");
      const caption = add(figure, "figcaption", "analysis-heading", "Saw");
      add(caption, "span", "", `${width} × ${height}`);
      const ariaLabel = `The ${name} that the controller got on this tick`;
      const canvas = add(figure, "canvas");
      Object.assign(canvas, { width, height, role: "img", ariaLabel });
      return { name, ctx: canvas.getContext("2d"), strip: new Image() };
    });
  }
}
