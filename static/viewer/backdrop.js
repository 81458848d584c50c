// What does not move. While the camera neither turns nor zooms, it is copied from tiles.

import { density } from "./sprite.js";
import { View } from "./view.js";

const TILE_PIXELS = 256;
// Tiles cost more than one direct painting, so they wait until the camera seems to have settled.
const SETTLED_FRAMES = 4;

export class Backdrop {
  #drawing;
  #easel = new OffscreenCanvas(TILE_PIXELS, TILE_PIXELS).getContext("2d", { alpha: false });
  /** Only those on screen. They are in the screen's own pixels, and so as sharp as it is. */
  #tiles = new Map();
  #setting;
  #settledFor = 0;

  constructor(drawing) {
    this.#drawing = drawing;
  }

  /** The context is in CSS pixels. */
  draw(ctx, view, dark) {
    const pixels = density(ctx);
    const setting = String([view.scale, view.angle, pixels, dark]);
    this.#settledFor = setting === this.#setting ? this.#settledFor + 1 : 0;
    this.#setting = setting;
    const unused = this.#tiles;
    this.#tiles = new Map();
    if (this.#settledFor < SETTLED_FRAMES) this.#paint(ctx, view, dark);
    else this.#lay(ctx, view, dark, pixels, unused);
    for (const tile of unused.values()) tile.close();
  }

  #lay(ctx, view, dark, pixels, unused) {
    const origin = view.toScreen({ x: 0, y: 0 });
    const side = TILE_PIXELS / pixels;
    const [left, top] = [Math.round(origin.x * pixels), Math.round(origin.y * pixels)];
    const first = (start) => Math.floor(-start / TILE_PIXELS);
    ctx.save();
    ctx.resetTransform();
    for (let row = first(top); top + row * TILE_PIXELS < ctx.canvas.height; row++) {
      for (let column = first(left); left + column * TILE_PIXELS < ctx.canvas.width; column++) {
        const key = `${column} ${row}`;
        const middle = { x: origin.x + (column + 0.5) * side, y: origin.y + (row + 0.5) * side };
        const tile = unused.get(key) ?? this.#tile(view, view.toWorld(middle), dark, pixels);
        unused.delete(key);
        this.#tiles.set(key, tile);
        ctx.drawImage(tile, left + column * TILE_PIXELS, top + row * TILE_PIXELS);
      }
    }
    ctx.restore();
  }

  #tile(view, middle, dark, pixels) {
    const side = TILE_PIXELS / pixels;
    this.#easel.setTransform(pixels, 0, 0, pixels, 0, 0);
    this.#paint(this.#easel, new View({ ...view, ...middle, width: side, height: side }), dark);
    return this.#easel.canvas.transferToImageBitmap();
  }

  #paint(ctx, view, dark) {
    ctx.save();
    ctx.transform(...view.matrix);
    this.#drawing.drawVenue(ctx, view, dark);
    ctx.restore();
  }
}
