// Paints the player's state on the canvas, and changes none of it.

import { Backdrop } from "./backdrop.js";
import { Camera } from "./camera.js";
import { apart, clamp } from "./geometry.js";
import { darkScheme, reducedMotion } from "./media.js";
import { Minimap } from "./minimap.js";
import { Tags } from "./tags.js";

const SMALLEST_PX = 64;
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
  #backdrop;
  #minimap;
  #targets = [];
  #covers = new Set();
  #covered = [];
  #panels = [];
  #resizes = new ResizeObserver((entries) => this.#measure(entries));

  constructor(canvas, player, hooks) {
    this.camera = new Camera(player);
    this.#hooks = hooks;
    this.#canvas = canvas;
    this.#ctx = canvas.getContext("2d", { alpha: false });
    this.#resizes.observe(canvas);
    // Layers may draw from frames before the present, which can come later.
    player.on("frames", () => this.invalidate());
  }

  /** Keeps the names on the picture from going under an element that lies over it. */
  keepClearOf(element) {
    this.#covers.add(element);
    this.#resizes.observe(element);
  }

  /** Paints again at the next frame, even if the match stands still. */
  invalidate() {
    this.#painted = [];
  }

  /** The seat nearest to a point of the canvas, if one is within a finger's width. */
  seatAt(x, y) {
    const away = (target) => apart(target, { x, y });
    const reach = Math.max(TOUCH_PX, this.#size.width / 50);
    const near = this.#targets.filter((target) => away(target) < reach);
    return near.sort((a, b) => away(a) - away(b))[0]?.seat ?? null;
  }

  draw({ show, camera, followed, shot }, elapsed) {
    const { width, height } = this.#size;
    if (!show?.rows || Math.min(width, height) < SMALLEST_PX) return;
    const setting = [show, this.#size, devicePixelRatio, darkScheme.matches];
    if (differ(setting, this.#setting)) this.#prepare(show);
    this.#setting = setting;

    const aim = [camera, followed, String(shot?.seats), show.layers];
    const painting = [...setting, ...aim, show.rows, this.#covered, document.fonts.status];
    if (!differ(painting, this.#painted) && !this.camera.moving && !this.#tags.fading) return;
    this.#painted = painting;
    this.#paint(show, followed, elapsed);
  }

  #measure(entries) {
    const own = entries.find(({ target }) => target === this.#canvas)?.contentRect;
    if (own) this.#size = { width: own.width, height: own.height };
    const corner = this.#canvas.getBoundingClientRect();
    this.#covered = [...this.#covers]
      .map((element) => element.getBoundingClientRect())
      .map(({ x, y, width, height }) => [x - corner.x, y - corner.y, width, height]);
  }

  #prepare({ drawing, presentation }) {
    const { width, height } = this.#size;
    this.#canvas.width = Math.round(width * devicePixelRatio);
    this.#canvas.height = Math.round(height * devicePixelRatio);
    this.camera.prepare(drawing, width, height);
    this.#panels = drawing.layout(width, height).panels;
    this.#tags = new Tags(presentation.names, getComputedStyle(this.#canvas).fontFamily);
    this.#backdrop = new Backdrop(drawing);
    this.#minimap = new Minimap(drawing, presentation.names, this.camera.overview);
  }

  #paint(show, followed, elapsed) {
    const { drawing, rows } = show;
    const ctx = this.#ctx;
    const markers = drawing.markers(rows);
    const view = this.camera.aim(markers, reducedMotion.matches ? Infinity : elapsed);
    const ranked = markers.toSorted((a, b) => (b.seat === followed) - (a.seat === followed));

    ctx.resetTransform();
    ctx.scale(devicePixelRatio, devicePixelRatio);
    this.#backdrop.draw(ctx, view, darkScheme.matches, show.layers);
    const bodyPx = drawing.bodyLength * view.scale;
    const hasBodies = bodyPx >= drawing.smallestBodyPx;
    ctx.save();
    ctx.transform(...view.matrix);
    this.#layer("under", view, show, followed);
    if (hasBodies) drawing.drawBodies(ctx, view, rows, show);
    this.#layer("over", view, show, followed);
    ctx.restore();

    const hasMap = view.scale > MAP_FROM_ZOOM * this.camera.overview.scale;
    const avoid = [...this.#covered, ...this.#panels, ...(hasMap ? [this.#minimap.box] : [])];
    const radius = clamp(view.width / 88, 8, 34);
    const lift = hasBodies ? bodyPx / 2 + radius + 2 : 0;
    this.#targets = ranked.map((marker) => ({ ...marker, ...view.toScreen(marker) }));
    const placing = { ...this.#size, angle: view.angle, radius, lift, avoid };
    this.#tags.draw(ctx, this.#targets, { ...placing, followed, elapsed });
    this.#layer("screen", view, show, followed);
    if (hasMap) this.#minimap.draw(ctx, ranked, followed);
  }

  #layer(name, view, show, followed) {
    const { drawing } = show;
    const layers = drawing.layers.filter((layer) => show.layers.has(layer.name));
    for (const { [name]: draw } of [...layers, drawing, ...this.#hooks]) {
      if (!draw) continue;
      this.#ctx.save();
      draw(this.#ctx, view, show, followed);
      this.#ctx.restore();
    }
  }
}

const differ = (values, others) => values.some((value, index) => value !== others[index]);
