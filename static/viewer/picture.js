// Paints the player's state on the canvas, and changes none of it.

import { Camera } from "./camera.js";
import { darkScheme, reducedMotion } from "./media.js";
import { drawDot, Tags } from "./tags.js";
import { fit } from "./view.js";

const SMALLEST_PX = 64;
// A seat's body is drawn once it is this long on screen; until then its number stands in.
const VISIBLE_BODY_PX = 12;
const TOUCH_PX = 30;
const MAP_FROM_ZOOM = 1.3;

export class Picture {
  camera;
  #canvas;
  #ctx;
  #hooks;
  #size = { width: 0, height: 0 };
  #setting = [];
  #painted = [];
  #tags;
  #mapView;
  #overviewImage;
  #targets = [];

  constructor(canvas, player, hooks) {
    this.camera = new Camera(player);
    this.#hooks = hooks;
    this.#canvas = canvas;
    this.#ctx = canvas.getContext("2d");
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = { width: contentRect.width, height: contentRect.height };
    }).observe(canvas);
  }

  /** Paints again at the next frame, even if the match stands still. */
  invalidate() {
    this.#painted = [];
  }

  /** The seat nearest to a point of the canvas, if one is within a finger's width. */
  seatAt(x, y) {
    const away = (target) => Math.hypot(target.x - x, target.y - y);
    const near = this.#targets.filter((target) => away(target) < TOUCH_PX);
    return near.sort((a, b) => away(a) - away(b))[0]?.seat ?? null;
  }

  draw({ show, camera, followed, shot }, elapsed) {
    const { width, height } = this.#size;
    if (!show?.rows || Math.min(width, height) < SMALLEST_PX) return;
    const setting = [show, this.#size, devicePixelRatio, darkScheme.matches];
    if (differ(setting, this.#setting)) this.#prepare(show);
    this.#setting = setting;

    const painting = [...setting, show.rows, camera, followed, String(shot?.seats), document.fonts.status];
    if (!differ(painting, this.#painted) && !this.camera.moving && !this.#tags.fading) return;
    this.#painted = painting;
    this.#paint(show, followed, elapsed);
  }

  #prepare({ drawing, presentation }) {
    const { width, height } = this.#size;
    this.#canvas.width = Math.round(width * devicePixelRatio);
    this.#canvas.height = Math.round(height * devicePixelRatio);
    this.camera.prepare(drawing, width, height);
    this.#tags = new Tags(presentation.names, getComputedStyle(this.#canvas).fontFamily);

    const { overview } = this.camera;
    const mapWidth = Math.max(104, 0.2 * width);
    const map = { width: mapWidth, height: 0.7 * mapWidth, margin: 9, angle: overview.angle };
    this.#mapView = fit(drawing.outline, map);

    this.#overviewImage = new OffscreenCanvas(this.#canvas.width, this.#canvas.height);
    const ctx = this.#overviewImage.getContext("2d");
    ctx.scale(devicePixelRatio, devicePixelRatio);
    inWorld(ctx, overview, () => drawing.drawVenue(ctx, overview, darkScheme.matches));
  }

  #paint(show, followed, elapsed) {
    const { drawing, rows } = show;
    const ctx = this.#ctx;
    const markers = drawing.markers(rows);
    const subject = markers.find(({ seat }) => seat === followed);
    const view = this.camera.aim(markers, reducedMotion.matches ? Infinity : elapsed);
    const ranked = subject ? [subject, ...markers.filter((other) => other !== subject)] : markers;

    ctx.resetTransform();
    if (view === this.camera.overview) ctx.drawImage(this.#overviewImage, 0, 0);
    ctx.scale(devicePixelRatio, devicePixelRatio);
    const bodyPx = drawing.bodyLength * view.scale;
    inWorld(ctx, view, () => {
      if (view !== this.camera.overview) drawing.drawVenue(ctx, view, darkScheme.matches);
      this.#layer("under", view, show);
      if (bodyPx >= VISIBLE_BODY_PX) drawing.drawBodies(ctx, view, rows, show);
      this.#layer("over", view, show);
    });

    const radius = Math.min(Math.max(view.width / 88, 8), 34);
    const lift = bodyPx >= VISIBLE_BODY_PX ? bodyPx / 2 + radius + 2 : 0;
    const spots = onScreen(ranked, view);
    this.#tags.draw(ctx, spots, { ...this.#size, radius, lift, followed, elapsed });
    this.#targets = spots.flatMap((spot) => [spot, { ...spot, y: spot.y - lift }]);
    this.#layer("screen", view, show);
    if (view.scale > MAP_FROM_ZOOM * this.camera.overview.scale)
      this.#paintMap(drawing, ranked, followed);
  }

  #layer(name, view, show) {
    for (const { [name]: draw } of this.#hooks) {
      if (!draw) continue;
      this.#ctx.save();
      draw(this.#ctx, view, show);
      this.#ctx.restore();
    }
  }

  #paintMap(drawing, markers, followed) {
    const ctx = this.#ctx;
    const view = this.#mapView;
    ctx.translate(this.#size.width - view.width - 8, 8);
    ctx.beginPath();
    ctx.roundRect(0, 0, view.width, view.height, 6);
    ctx.fillStyle = "rgb(12 16 22 / 0.9)";
    ctx.fill();
    inWorld(ctx, view, () => drawing.drawMap(ctx, view));
    const radius = Math.max(3, view.width / 48);
    for (const spot of onScreen(markers, view).reverse()) {
      const ringed = spot.seat === followed;
      drawDot(ctx, spot, ringed ? 1.4 * radius : radius, ringed);
    }
  }
}

const differ = (values, others) => values.some((value, index) => value !== others[index]);

const onScreen = (markers, view) => markers.map((mark) => ({ ...mark, ...view.toScreen(mark) }));

function inWorld(ctx, view, draw) {
  ctx.save();
  ctx.transform(...view.matrix);
  draw();
  ctx.restore();
}
