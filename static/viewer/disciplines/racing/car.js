// Paints a full-size racing car.

import { atPose, density, write } from "../../painting.js";
import { Sprite } from "../../sprite.js";
import { BRAKING, RACING, isOut } from "./frames.js";

// In hundredths of the car's length and width, nose towards +x.
const BODY = new Path2D(
  "M-47-38Q-46-49-36-49H-20Q-14-44-4-44H10Q16-48 22-48H35Q48-44 50-16V16Q48 44 35 48H22Q16 48 10 44H-4Q-14 44-20 49H-36Q-46 49-47 38Z",
);
const TRIM = new Path2D("M-37-53h16v106h-16zM21-52h15v104h-15zM9-56h3v112h-3z");
const GLASS = new Path2D("M6-32L13-37Q21 0 13 37L6 32zM-23-30L-28-30Q-31 0-28 30L-23 30z");
const ROOF = new Path2D("M-24-35H6Q9 0 6 35H-24z");
const FLANKS = new Path2D("M-50-50H50V-39H-50zM-50 39H50V50H-50z");
const HEADLIGHTS = new Path2D("M39-41Q46-37 47.5-22L42-26zM39 41Q46 37 47.5 22L42 26z");
const WING = new Path2D("M-51-50h6v100h-6z");
const BROKEN_WING = new Path2D("M-51-50h6l1 52-3-8-4 12z");
const BRAKE_LIGHTS = new Path2D("M-55-44h5v32h-5zM-55 12h5v32h-5z");
// What shows once the damage has passed each amount. At 10,000 a car is wrecked.
const SCARS = [
  [200, "M50-30L40-22 43-34 34-38 38-50H50zM-12 50l6-12 6 5 8-5 4 12z"],
  [1500, "M50 16L40 20 43 28 33 32 37 40 30 50H50zM-44-50l5 20 6-9 7 5 6-16z"],
  [
    4000,
    "M50-20L39-14 42-4 35 2 42 10H50zM-47 20l10 2-2 10 12 4-3 14H-47zM-14-50l8 14 7-7 9 5 4-12z",
  ],
  [7000, "M40-30L20-36 25-18 17-6 24 10 19 30 40 30zM-47-30l16 6-5 16 6 14-17 16z"],
].map(([damage, path]) => ({ damage, path: new Path2D(path) }));
const WING_BREAKS_AT = 3;
// Room in a sprite for the shadow, and behind the car for the glow of its brakes.
const MARGIN_M = 0.55;
const GLOW_M = 1.4;
// Closer than this, few cars are on screen and their sprites would be large.
const SHARPEST_SPRITE = 64;

export class CarPainter {
  #livery;
  #size;
  #isGhost;
  #sprites = { coasting: new Sprite(), braking: new Sprite() };

  constructor(livery, size, isGhost) {
    this.#livery = livery;
    this.#size = size;
    this.#isGhost = isGhost;
  }

  draw(ctx, car) {
    const look = {
      scars: SCARS.filter(({ damage }) => car.damage >= damage).length,
      isRetired: isOut(car),
      isBraking: car.state === RACING && Boolean(car.flags & BRAKING),
    };
    atPose(ctx, car, 1, () => {
      // Only cars that can be hit are solid.
      if (this.#isGhost || car.state !== RACING) ctx.globalAlpha *= this.#isGhost ? 0.6 : 0.8;
      // From one to two of the sprite's pixels to each of the screen's keeps it sharp and smooth.
      const pixels = 2 ** Math.ceil(Math.log2(1.1 * density(ctx)));
      if (pixels > SHARPEST_SPRITE) this.#paint(ctx, look);
      else this.#copy(ctx, look, pixels);
    });
  }

  #copy(ctx, look, pixels) {
    const glow = look.isBraking ? GLOW_M : 0;
    const width = this.#size.length_m + 2 * MARGIN_M + glow;
    const height = this.#size.width_m + 2 * MARGIN_M;
    const [left, top] = [-(width + glow) / 2, -height / 2];
    const sprite = this.#sprites[look.isBraking ? "braking" : "coasting"];
    const key = `${look.scars} ${look.isRetired}`;
    const image = sprite.image({ width, height, pixels, key }, (easel) => {
      easel.translate(-left, -top);
      this.#paint(easel, look);
    });
    ctx.drawImage(image, left, top, image.width / pixels, image.height / pixels);
  }

  #paint(ctx, { scars, isRetired, isBraking }) {
    const { paint, ink, pattern, number } = this.#livery;
    const { length_m, width_m } = this.#size;
    const metre = density(ctx);
    const coat = (path, colour, glow = "transparent") => {
      Object.assign(ctx, { fillStyle: colour, shadowColor: glow, shadowBlur: 0.45 * metre });
      ctx.fill(path);
    };
    ctx.save();
    ctx.scale(length_m / 100, width_m / 100);
    if (isBraking) drawBrakeGlow(ctx);
    if (!this.#isGhost) coat(TRIM, "#0c0d10");
    coat(BODY, paint, this.#isGhost ? "#fff" : "#000c");

    ctx.save();
    ctx.clip(BODY);
    const laid = new Path2D();
    laid.addPath(new Path2D(pattern), { a: 10, d: 10, e: -50, f: -50 });
    coat(laid, ink);
    coat(FLANKS, "rgb(0 0 0 / 0.16)");
    coat(HEADLIGHTS, "#fff8d8");
    Object.assign(ctx, { strokeStyle: "#b9bcc2", lineWidth: 1.5 });
    for (const { path } of SCARS.slice(0, scars)) {
      coat(path, "rgb(34 30 28 / 0.8)");
      ctx.stroke(path);
    }
    ctx.restore();

    coat(GLASS, "#121924");
    coat(ROOF, paint);
    coat(scars >= WING_BREAKS_AT ? BROKEN_WING : WING, "#15171c");
    if (isBraking) coat(BRAKE_LIGHTS, "#ff3024", "#ff2010");
    if (isRetired) coat(BODY, "rgb(128 130 136 / 0.7)");
    ctx.restore();
    ctx.fillStyle = ink;
    write(ctx, { text: number, x: -0.085 * length_m, y: 0, heading: 0, size: 0.6 * width_m });
  }
}

function drawBrakeGlow(ctx) {
  ctx.save();
  ctx.translate(-55, 0);
  ctx.scale(36, 75);
  const glow = ctx.createRadialGradient(0, 0, 0, 0, 0, 1);
  glow.addColorStop(0, "rgb(255 40 20 / 0.6)");
  glow.addColorStop(1, "rgb(255 40 20 / 0)");
  ctx.fillStyle = glow;
  ctx.fillRect(-1, -1, 2, 2);
  ctx.restore();
}
