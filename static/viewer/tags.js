// The numbers and names on the picture. They keep their size on screen at any zoom.

import { shorten } from "./format.js";
import { clamp } from "./geometry.js";
import { livery } from "./liveries.js";
import { density, fillBox } from "./painting.js";
import { firstOfEach } from "./seats.js";
import { Sprite } from "./sprite.js";

const PLATE = "rgb(12 16 22 / 0.8)";
const NAME_LETTERS = 18;
// In a crowd, only the most important get a name.
const MOST_NAMES = 8;
const WIDTH_PER_NAME_PX = 90;
const FADE_S = 0.2;
// A tag that had to give way stays away this long, so that tags do not flicker in a pack.
const REST_S = 0.6;
const PLATE_HEIGHT = 1.7;

export class Tags {
  /** Whether another drawing would look different, even if nothing moved. */
  fading = false;
  #family;
  #tags;

  constructor(names, family) {
    this.#family = family;
    this.#tags = names.map((name, seat) => ({
      ...livery(seat, names),
      text: shorten(name, NAME_LETTERS),
      disc: new Sprite(),
      plate: new Sprite(),
      place: 0,
      opacity: 0,
      rest: 0,
    }));
  }

  /**
   * `markers` are in screen coordinates, the most important first. With no `lift`, the bodies are
   * too small to see and numbers stand in for them. Otherwise a tag keeps that far from the middle
   * of its body, and covers no other, nor the boxes in `avoid`. `angle` is the view's.
   */
  draw(ctx, markers, { width, height, radius, lift, followed, elapsed, angle = 0, avoid = [] }) {
    const style = { radius, pixels: density(ctx), font: `600 ${1.2 * radius}px ${this.#family}` };
    const reach = lift ? lift - radius - 2 : radius;
    const square = ({ x, y }, half) => [x - half, y - half, 2 * half, 2 * half];
    const spots = markers.filter((spot) => overlap(square(spot, reach), [0, 0, width, height]));
    const taken = [...avoid, ...spots.map((spot) => square(spot, 0.85 * reach))];
    for (const { x, y, hasBar } of spots)
      if (hasBar) taken.push([x - reach, y + reach, 2 * reach, radius]);
    const isFree = (box) => within(box, width, height) && !taken.some((it) => overlap(box, it));

    this.fading = false;
    const mostNames = Math.min(MOST_NAMES, width / WIDTH_PER_NAME_PX);
    let named = 0;
    for (const spot of firstOfEach(markers).filter((it) => spots.includes(it) && !it.hasNoTag)) {
      const tag = this.#tags[spot.seat];
      const plate = platePicture(ctx, tag, style, Boolean(lift), spot.seat === followed);
      const boxes = placesRound(spot, reach + 3, plate);
      // Ahead of a body or behind it, a tag would lie on the road.
      const steepness = Math.abs(Math.sin((spot.heading ?? 0) + angle));
      const best = (steepness > 0.6 ? [0, 1, 2, 3] : [2, 3, 0, 1]).find((it) => isFree(boxes[it]));
      // A tag moves to another side only while it is out of sight.
      if (tag.opacity === 0) tag.place = best ?? 0;
      const box = boxes[tag.place];
      const isInTheWay =
        lift && (tag.place < 2 ? steepness < 0.2 && best > 1 : steepness > 0.9 && best < 2);
      const shown = named < mostNames && isFree(box) && !isInTheWay;
      this.#fade(tag, shown, elapsed);
      if (shown) taken.push(box);
      named += shown;
      ctx.globalAlpha = tag.opacity * (spot.out ? 0.6 : 1);
      if (tag.opacity) tag.plate.stamp(ctx, box[0], box[1], plate, plate.paint);
    }
    for (const spot of lift ? [] : spots.reverse()) {
      ctx.globalAlpha = spot.out ? 0.55 : 1;
      drawNumber(ctx, this.#tags[spot.seat], spot, style, spot.seat === followed);
    }
    ctx.globalAlpha = 1;
  }

  #fade(tag, shown, elapsed) {
    if (!shown && tag.opacity) tag.rest = REST_S;
    else tag.rest = Math.max(0, tag.rest - elapsed);
    const step = (shown && !tag.rest ? elapsed : -elapsed) / FADE_S;
    const before = tag.opacity;
    tag.opacity = clamp(before + step, 0, 1);
    this.fading ||= tag.opacity !== Number(shown) || tag.opacity !== before;
  }
}

/** Boxes `away` from a spot: to its right, to its left, above and below. */
const placesRound = ({ x, y }, away, { width, height }) => [
  [x + away, y - height / 2, width, height],
  [x - away - width, y - height / 2, width, height],
  [x - width / 2, y - away - height, width, height],
  [x - width / 2, y + away, width, height],
];

const within = ([x, y, width, height], right, bottom) =>
  x >= 0 && y >= 0 && x + width <= right && y + height <= bottom;

const overlap = (a, b) =>
  a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];

const letter = (ctx, font) => Object.assign(ctx, { font, textAlign: "center" });

/** The name on a plate, after the number or a sliver of the paint: its size and painter. */
function platePicture(screen, tag, { radius, pixels, font }, hasNumber, isFollowed) {
  const measured = font + document.fonts.status;
  if (tag.measured !== measured) {
    tag.measured = measured;
    tag.textWidth = letter(screen, font).measureText(tag.text).width;
  }
  const lead = (hasNumber ? 2 : 0.3) * radius;
  const width = Math.ceil(lead + tag.textWidth + 0.9 * radius);
  const height = Math.round(PLATE_HEIGHT * radius);
  const baseline = Math.round(height / 2 + 0.42 * radius);
  function paint(ctx) {
    ctx.roundRect(0, 0, width, height, 0.25 * radius);
    ctx.clip();
    letter(ctx, font).fillStyle = isFollowed ? "#fff" : PLATE;
    ctx.fill();
    ctx.fillStyle = isFollowed ? "#10141a" : "#fff";
    ctx.fillText(tag.text, (lead + width) / 2, baseline);
    fillBox(ctx, tag.paint, 0, 0, lead, height);
    ctx.fillStyle = tag.ink;
    if (hasNumber) ctx.fillText(tag.number, lead / 2, baseline);
  }
  return { width, height, pixels, paint, key: `${width} ${height} ${hasNumber} ${isFollowed}` };
}

function drawNumber(screen, tag, { x, y }, { radius, pixels, font }, ringed) {
  const half = radius + 2;
  const size = { width: 2 * half, height: 2 * half, pixels, key: `${radius} ${ringed}` };
  tag.disc.stamp(screen, x - half, y - half, size, (ctx) => {
    drawDisc(ctx, half, radius, tag.paint, ringed ? "#fff" : tag.ink, ringed ? 3 : 1.25);
    letter(ctx, font).fillStyle = tag.ink;
    ctx.fillText(tag.number, half, half + 0.42 * radius);
  });
}

export function drawDisc(ctx, centre, radius, fillStyle, strokeStyle, lineWidth) {
  Object.assign(ctx, { fillStyle, strokeStyle, lineWidth });
  ctx.arc(centre, centre, radius, 0, 2 * Math.PI);
  ctx.fill();
  ctx.stroke();
}
