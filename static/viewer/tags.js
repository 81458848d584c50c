// The numbers and names on the picture. They keep their size on screen at any zoom.

import { livery } from "./liveries.js";

const PLATE = "rgb(12 16 22 / 0.82)";
const NAME_LETTERS = 16;
const FADE_S = 0.2;
// A name that had to give way stays away this long, so that names do not flicker in a pack.
const REST_S = 0.6;

export class Tags {
  /** Whether another drawing would look different, even if nothing moved. */
  fading = false;
  #font;
  #tags;

  constructor(names, font) {
    this.#font = font;
    this.#tags = names.map((name) => ({ text: shorten(name), place: 0, opacity: 0, rest: 0 }));
  }

  /**
   * `markers` are in screen coordinates, the most important first. The numbers stand in for
   * whatever is too small to see, and move up by `lift` pixels when it is not.
   */
  draw(ctx, markers, { width, height, radius, lift, followed, elapsed }) {
    const spots = markers
      .filter(({ x, y }) => x > 0 && x < width && y > lift && y < height + lift)
      .map((marker) => ({ ...marker, y: marker.y - lift }));
    const square = ({ x, y }, half) => [x - half, y - half, 2 * half, 2 * half];
    const taken = spots.map((spot) => square(spot, 0.9 * radius));
    if (lift) taken.push(...markers.map((marker) => square(marker, lift - radius - 4)));
    const isFree = (box) => within(box, width, height) && !taken.some((it) => overlap(box, it));

    ctx.font = `600 ${1.25 * radius}px ${this.#font}`;
    ctx.textAlign = "center";
    ctx.textBaseline = "middle";
    this.fading = false;
    for (const spot of spots) {
      const tag = this.#tags[spot.seat];
      const boxes = placesRound(spot, radius, ctx.measureText(tag.text).width + radius);
      // A name moves to another side only while it is out of sight.
      if (tag.opacity === 0 && !isFree(boxes[tag.place])) {
        tag.place = Math.max(boxes.findIndex(isFree), 0);
      }
      const box = boxes[tag.place];
      const shown = isFree(box) || (spot.seat === followed && !boxes.some(isFree));
      this.#fade(tag, shown, elapsed);
      if (shown) taken.push(box);
      ctx.globalAlpha = tag.opacity * (spot.out ? 0.6 : 1);
      if (tag.opacity) drawName(ctx, tag.text, box, livery(spot.seat).paint);
    }
    for (const spot of spots.reverse()) drawNumber(ctx, spot, radius, spot.seat === followed);
    ctx.globalAlpha = 1;
  }

  #fade(tag, shown, elapsed) {
    if (!shown && tag.opacity) tag.rest = REST_S;
    else tag.rest = Math.max(0, tag.rest - elapsed);
    const step = (shown && !tag.rest ? elapsed : -elapsed) / FADE_S;
    const before = tag.opacity;
    tag.opacity = Math.min(Math.max(before + step, 0), 1);
    this.fading ||= tag.opacity !== Number(shown) || tag.opacity !== before;
  }
}

function shorten(name) {
  const letters = [...name];
  return letters.length > NAME_LETTERS ? `${letters.slice(0, NAME_LETTERS - 1).join("")}…` : name;
}

/** Boxes to the right of a number, to its left, above and below. */
function placesRound({ x, y }, radius, width) {
  const height = 1.7 * radius;
  const away = radius + 2;
  return [
    [x + away, y - height / 2],
    [x - away - width, y - height / 2],
    [x - width / 2, y - away - height],
    [x - width / 2, y + away],
  ].map((corner) => [...corner, width, height]);
}

const within = ([x, y, width, height], right, bottom) =>
  x >= 0 && y >= 0 && x + width <= right && y + height <= bottom;

function overlap([x, y, width, height], [otherX, otherY, otherWidth, otherHeight]) {
  const across = x < otherX + otherWidth && otherX < x + width;
  return across && y < otherY + otherHeight && otherY < y + height;
}

function drawName(ctx, name, [x, y, width, height], paint) {
  ctx.beginPath();
  ctx.roundRect(x, y, width, height, 3);
  ctx.fillStyle = PLATE;
  ctx.fill();
  ctx.fillStyle = paint;
  ctx.fillRect(x + 1, y + height - 2, width - 2, 2);
  ctx.fillStyle = "#fff";
  ctx.fillText(name, x + width / 2, y + height / 2 - 0.5);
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
