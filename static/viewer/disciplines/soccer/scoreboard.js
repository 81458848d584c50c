// The scoreboard. It is part of the picture, so that clips have it too.

import { shorten } from "../../format.js";
import { density, fillBox } from "../../painting.js";
import { Sprite } from "../../sprite.js";
import { KITS } from "./kits.js";

// In ems of its own.
const [WIDTH, HEIGHT, SCORE_WIDTH, TOP_LINE] = [25, 3, 4.6, 1.8];
const MARGIN_PX = 6;

function boxOf(width, height) {
  const em = Math.min((width - 2 * MARGIN_PX) / WIDTH, Math.max(height / 34, 12));
  return [(width - WIDTH * em) / 2, MARGIN_PX, WIDTH * em, HEIGHT * em];
}

/** Gives `layout` and `screen`. `read(rows)` gives the `score`, the `time`, and the `shares`. */
export function scoreboard(names, read) {
  const sprite = new Sprite();
  return {
    layout(width, height) {
      const box = boxOf(width, height);
      // The overview has a margin of its own.
      const top = box[3] - MARGIN_PX;
      return { room: [0, top, width, height - top], panels: [box] };
    },
    screen(ctx, view, { rows }) {
      const [x, y, width, height] = boxOf(view.width, view.height);
      const shown = read(rows);
      const size = { width, height, pixels: density(ctx), key: JSON.stringify(shown) };
      sprite.stamp(ctx, x, y, size, (board) => paint(board, width / WIDTH, names, shown));
    },
  };
}

function paint(ctx, em, names, { score, time, shares }) {
  const box = (colour, ...sides) => fillBox(ctx, colour, ...sides.map((it) => it * em));
  function text(words, x, y, size, fillStyle, widest) {
    const font = `600 ${size * em}px "Barlow Condensed", sans-serif`;
    Object.assign(ctx, { font, fillStyle, textAlign: "center" });
    ctx.fillText(words, x * em, (y + 0.35 * size) * em, widest * em);
  }
  ctx.roundRect(0, 0, WIDTH * em, HEIGHT * em, 0.3 * em);
  ctx.clip();
  box("#0d1015", 0, 0, WIDTH, HEIGHT);
  const side = (WIDTH - SCORE_WIDTH) / 2;
  const line = (TOP_LINE + HEIGHT) / 2;
  KITS.forEach(({ paint, ink }, seat) => {
    const left = seat * (WIDTH - side);
    box(paint, left, 0, side, TOP_LINE);
    text(shorten(names[seat], 22), left + side / 2, TOP_LINE / 2, 1.25, ink, side - 0.8);
    text(`Possession ${shares[seat]}%`, seat ? WIDTH - 3.3 : 3.3, line, 0.92, "#c3cad5", 6);
  });
  text(score, WIDTH / 2, TOP_LINE / 2, 1.6, "#fff", SCORE_WIDTH - 0.4);
  text(time, WIDTH / 2, line, 0.98, "#fff", WIDTH - 13);
}
