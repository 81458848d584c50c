// What does not move. While the camera neither turns nor zooms, it is copied from tiles.

import { density } from "./painting.js";
import { View } from "./view.js";

const TILE_PIXELS = 256;
// Tiles cost more than one direct painting, so they wait until the camera seems to have settled.
const SETTLED_FRAMES = 4;
const MOST_AHEAD = 2;

export class Backdrop {
  #drawing;
  #easel = new OffscreenCanvas(TILE_PIXELS, TILE_PIXELS).getContext("2d", { alpha: false });
  /** Those on screen or about to be. They are in its own pixels, and so as sharp as it is. */
  #tiles = new Map();
  #look;
  #setting;
  #settledFor = 0;
  #before;

  constructor(drawing) {
    this.#drawing = drawing;
  }

  /** The context is in CSS pixels. */
  draw(ctx, view, dark, layers) {
    this.#look = [dark, layers];
    const pixels = density(ctx);
    const setting = String([view.scale, view.angle, pixels, dark, ...layers]);
    this.#settledFor = setting === this.#setting ? this.#settledFor + 1 : 0;
    this.#setting = setting;
    const unused = this.#tiles;
    this.#tiles = new Map();
    if (this.#settledFor < SETTLED_FRAMES) this.#paint(ctx, view);
    else this.#lay(ctx, view, pixels, unused);
    for (const tile of unused.values()) tile.close();
  }

  #lay(ctx, view, pixels, unused) {
    const origin = view.toScreen({ x: 0, y: 0 });
    const side = TILE_PIXELS / pixels;
    const [left, top] = [Math.round(origin.x * pixels), Math.round(origin.y * pixels)];
    const columns = reach(left, this.#before?.left ?? left, ctx.canvas.width);
    const rows = reach(top, this.#before?.top ?? top, ctx.canvas.height);
    this.#before = { left, top };
    const keep = ({ key, column, row }) => {
      const middle = { x: origin.x + (column + 0.5) * side, y: origin.y + (row + 0.5) * side };
      const tile = unused.get(key) ?? this.#tile(view, view.toWorld(middle), pixels);
      unused.delete(key);
      this.#tiles.set(key, tile);
      return tile;
    };
    const coming = [];
    ctx.save();
    ctx.resetTransform();
    for (const [row, rowWait] of rows) {
      for (const [column, columnWait] of columns) {
        const place = { key: `${column} ${row}`, column, row, wait: Math.max(rowWait, columnWait) };
        const [x, y] = [left + column * TILE_PIXELS, top + row * TILE_PIXELS];
        if (!place.wait) ctx.drawImage(keep(place), x, y);
        else if (unused.has(place.key)) keep(place);
        else coming.push(place);
      }
    }
    ctx.restore();
    // A whole edge of tiles would otherwise fall due in one frame.
    coming.sort((a, b) => a.wait - b.wait);
    const pace = Math.max(0, ...coming.map(({ wait }, index) => (index + 1) / wait));
    coming.slice(0, Math.min(Math.round(pace), MOST_AHEAD)).forEach(keep);
  }

  #tile(view, middle, pixels) {
    const side = TILE_PIXELS / pixels;
    this.#easel.setTransform(pixels, 0, 0, pixels, 0, 0);
    const { scale, angle } = view;
    this.#paint(this.#easel, new View({ ...middle, scale, angle, width: side, height: side }));
    return this.#easel.canvas.transferToImageBitmap();
  }

  #paint(ctx, view) {
    ctx.save();
    ctx.transform(...view.matrix);
    this.#drawing.drawVenue(ctx, view, ...this.#look);
    ctx.restore();
  }
}

/** Along one axis, each tile on screen or next to come, with the frames until it is there. */
function reach(start, startBefore, length) {
  const [first, last] = [-start, length - 1 - start].map((at) => Math.floor(at / TILE_PIXELS));
  const tiles = Array.from({ length: last - first + 1 }, (_, index) => [first + index, 0]);
  const step = start - startBefore;
  if (step > 0) tiles.push([first - 1, (1 - start - first * TILE_PIXELS) / step]);
  if (step < 0) tiles.push([last + 1, (length - 1 - start - (last + 1) * TILE_PIXELS) / step]);
  return tiles;
}
