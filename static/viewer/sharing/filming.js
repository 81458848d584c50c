// Borrows the viewer's picture for a clip, and adds the text that a page shows round it.

import { clockText } from "../format.js";
import { livery } from "../liveries.js";

export const WIDTH = 1280;
export const HEIGHT = 720;
const BAR = 52;
const COLUMN = 290;
const PAD = 14;
const TALLEST_LINE = 40;

export class Filming {
  #viewer;
  #ctx;
  #style;
  #before;
  #seconds = 0;
  #onFrame = null;
  #request;

  /** From now until `end`, the replay moves only by `seek` and `shoot`, and `canvas` shows it. */
  constructor(viewer) {
    const { parts, player, root } = viewer;
    const { clock, presentation } = (this.show = player.show);
    this.#viewer = viewer;
    this.canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
    this.#ctx = this.canvas.getContext("2d", { alpha: false });
    this.#style = getComputedStyle(root);
    this.title = presentation.venue_name;
    this.length = clock.lastTick * presentation.tick_seconds;
    this.openedAt = clock.tick * presentation.tick_seconds;
    this.#before = { tick: clock.tick, speed: clock.speed, paused: clock.paused };
    clock.paused = true;
    // The same picture on any screen. The stage hides what overflows.
    parts.canvas.style.width = `${WIDTH - COLUMN}px`;
    parts.canvas.style.height = `${HEIGHT - BAR}px`;
    this.#request = requestAnimationFrame(this.#refresh);
  }

  seek(seconds) {
    this.#seconds = seconds;
    // Rounding must not leave a whole tick just short of itself.
    this.show.clock.seek(seconds / this.show.presentation.tick_seconds + 1e-9);
  }

  /** Resolves once the canvas shows that moment. The cameras move as if it had been played. */
  shoot(seconds) {
    this.#viewer.fixedStep = Math.max(0, seconds - this.#seconds);
    // Not paused, since the director makes no cuts in a paused replay.
    Object.assign(this.show.clock, { paused: false, speed: 0 });
    this.seek(seconds);
    return new Promise((resolve) => (this.#onFrame = resolve));
  }

  /** Gives the cameras back their own time. */
  cut() {
    this.#viewer.fixedStep = null;
    if (this.#request) Object.assign(this.show.clock, { paused: true, speed: this.#before.speed });
  }

  end() {
    this.cut();
    cancelAnimationFrame(this.#request);
    this.#request = null;
    this.#onFrame?.();
    Object.assign(this.#viewer.parts.canvas.style, { width: "", height: "" });
    Object.assign(this.show.clock, this.#before);
    this.canvas.remove();
  }

  // It runs after the viewer's own, which asked for its animation frame first.
  #refresh = () => {
    this.#request = requestAnimationFrame(this.#refresh);
    if (this.#viewer.player.waiting) return;
    const ctx = this.#ctx;
    this.#fill("--screen").fillRect(0, 0, WIDTH, HEIGHT);
    ctx.drawImage(this.#viewer.parts.canvas, COLUMN, BAR, WIDTH - COLUMN, HEIGHT - BAR);
    ctx.textBaseline = "middle";
    this.#paintBar();
    this.#paintOrder();
    // While the encoder is busy, the cameras stand still too.
    if (this.#onFrame) this.#viewer.fixedStep = 0;
    this.#onFrame?.();
    this.#onFrame = null;
  };

  #paintBar() {
    const { drawing, rows } = this.show;
    const y = BAR / 2;
    this.#fill("--accent").fillRect(0, BAR - 3, WIDTH, 3);
    this.#font(28, "--font-display");
    this.#fill("--screen-text");
    this.#write(this.title, PAD, y, "left", WIDTH - 480);
    this.#write(drawing.progress(rows).toUpperCase(), WIDTH - 130, y, "right");
    this.#fill("--screen-muted");
    this.#write(clockText(this.show), WIDTH - 100, y, "left");
  }

  #paintOrder() {
    const { drawing, rows, presentation } = this.show;
    const ctx = this.#ctx;
    const lines = drawing.order(rows, this.show);
    const height = Math.min(TALLEST_LINE, (HEIGHT - BAR) / lines.length);
    lines.forEach(({ seat, place, out, cells: [standing = ""] }, index) => {
      const y = BAR + (index + 0.5) * height;
      const { number, paint, ink } = livery(seat, presentation.names);
      if (seat === this.#viewer.player.followed)
        this.#fill("--screen-line").fillRect(0, y - height / 2, COLUMN, height);
      ctx.fillStyle = paint;
      ctx.fillRect(44, y - 12, 28, 24);
      ctx.fillStyle = ink;
      this.#font(17, "--font-text");
      this.#write(number, 58, y, "center");
      this.#fill("--screen-muted");
      this.#write(standing, COLUMN - PAD, y, "right");
      const room = COLUMN - 2 * PAD - 78 - ctx.measureText(standing).width;
      this.#font(21, "--font-display");
      this.#fill(out ? "--screen-muted" : "--screen-text");
      this.#write(String(place ?? index + 1), 34, y, "right");
      this.#write(presentation.names[seat], 82, y, "left", room);
    });
  }

  #fill(token) {
    return Object.assign(this.#ctx, { fillStyle: this.#style.getPropertyValue(token) });
  }

  #font(pixels, token) {
    this.#ctx.font = `600 ${pixels}px ${this.#style.getPropertyValue(token)}`;
  }

  #write(text, x, y, textAlign, room = Infinity) {
    const ctx = Object.assign(this.#ctx, { textAlign });
    const letters = [...text].slice(0, 100);
    while (letters.length > 1 && ctx.measureText(letters.join("")).width > room)
      letters.splice(-2, 2, "…");
    ctx.fillText(letters.join(""), x, y);
  }
}
