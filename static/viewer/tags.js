// The numbers and names on the picture. They keep their size on screen at any zoom.

import { livery } from "./liveries.js";

const FONT = "system-ui, sans-serif";
const PLATE = "rgb(12 16 22 / 0.82)";
const NAME_LETTERS = 16;
const FADE_S = 0.2;
// A name that had to give way stays away this long, so that names do not flicker in a pack.
const REST_S = 1;

export class Tags {
  #names;
  #states;

  constructor(names) {
    this.#names = names.map((name) => {
      const letters = [...name];
      return letters.length > NAME_LETTERS ? `${letters.slice(0, NAME_LETTERS - 1).join("")}…` : name;
    });
    this.#states = names.map(() => ({ opacity: 0, rest: 0 }));
    /** Whether another drawing would look different, even if nothing moved. */
    this.fading = false;
  }

  /**
   * `markers` are on screen, the most important first. The numbers stand in for whatever is
   * too small to see, and move aside by `lift` pixels when it is not.
   */
  draw(ctx, markers, { width, height, radius, lift, followed, elapsed }) {
    const spots = markers
      .filter(({ x, y }) => x > -radius && x < width + radius && y > 0 && y < height + lift)
      .map((marker) => ({ ...marker, y: marker.y - lift }));
    const taken = spots.map(({ x, y }) => [x - radius, y - radius, 2 * radius, 2 * radius]);
    ctx.font = `600 ${1.15 * radius}px ${FONT}`;
    ctx.textAlign = "center";
    ctx.textBaseline = "middle";
    this.fading = false;
    for (const spot of spots) {
      const name = this.#names[spot.seat];
      const length = ctx.measureText(name).width + radius;
      const fits = spot.x + radius + 2 + length < width;
      const left = fits ? spot.x + radius + 2 : spot.x - radius - 2 - length;
      const box = [left, spot.y - 0.85 * radius, length, 1.7 * radius];
      const clear = spot.seat === followed || !taken.some((other) => overlap(box, other));
      ctx.globalAlpha = this.#fade(this.#states[spot.seat], clear, elapsed) * (spot.out ? 0.6 : 1);
      if (clear) taken.push(box);
      if (ctx.globalAlpha > 0) drawName(ctx, name, box);
    }
    ctx.font = `700 ${1.15 * radius}px ${FONT}`;
    for (const spot of spots.reverse()) drawNumber(ctx, spot, radius, spot.seat === followed);
    ctx.globalAlpha = 1;
  }

  #fade(state, clear, elapsed) {
    state.rest = clear ? Math.max(0, state.rest - elapsed) : REST_S;
    const step = (state.rest ? -elapsed : elapsed) / FADE_S;
    state.opacity = Math.min(Math.max(state.opacity + step, 0), 1);
    if (state.opacity !== Number(clear)) this.fading = true;
    return state.opacity;
  }
}

function overlap([x, y, width, height], [otherX, otherY, otherWidth, otherHeight]) {
  const across = x < otherX + otherWidth && otherX < x + width;
  return across && y < otherY + otherHeight && otherY < y + height;
}

function drawName(ctx, name, [x, y, width, height]) {
  ctx.beginPath();
  ctx.roundRect(x, y, width, height, 3);
  ctx.fillStyle = PLATE;
  ctx.fill();
  ctx.fillStyle = "#fff";
  ctx.fillText(name, x + width / 2, y + height / 2 + 0.5);
}

function drawNumber(ctx, spot, radius, followed) {
  const { number, ink } = livery(spot.seat);
  ctx.globalAlpha = spot.out ? 0.55 : 1;
  drawDot(ctx, spot, radius, followed);
  ctx.fillStyle = ink;
  ctx.fillText(number, spot.x, spot.y + 0.5);
}

export function drawDot(ctx, { seat, x, y }, radius, ringed) {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
  ctx.fillStyle = livery(seat).paint;
  ctx.fill();
  ctx.lineWidth = ringed ? 2 : 1.25;
  ctx.strokeStyle = ringed ? "#fff" : PLATE;
  ctx.stroke();
}
