// Turns the player's choice of camera into a view, and moves it smoothly.

import { apart, clamp, mix, wrap } from "./geometry.js";
import { firstOfEach } from "./seats.js";
import { bestFit, View } from "./view.js";

const GLIDE_S = 0.7;
const TURN_S = 0.35;
const WIDEN_S = 0.5;
const CHASE_CLOSENESS = 1.35;
// The chased body sits this share of the height below the middle, to show more of what is ahead.
const CHASE_LEAD = 0.13;
// The director keeps a pair within this share of the picture's shorter side.
const PAIR_SHARE = 0.55;
const WIDEST_PAIR = 0.45;
const ZOOM_RANGE = 5;

export class Camera {
  view = null;
  overview = null;
  /** The free camera: its centre, its angle, and the `span` of the world along the shorter side. */
  free = null;
  /** Whether the next view would differ, even if nothing else moved. */
  moving = false;

  #player;
  #usualScale;
  #zoom = 1;
  #subject = null;
  #from = null;
  #progress = 1;
  #heading = 0;
  #widening = 1;

  constructor(player) {
    this.#player = player;
  }

  /** For each new match, and each new size of the picture. */
  prepare({ outline, followSpan, staysUpright, layout }, width, height) {
    const { room } = layout(width, height);
    const fitted = bestFit(outline, room[2], room[3], staysUpright);
    this.overview = new View({ ...fitted, width, height, room });
    // A small screen shows less of the world, but not in proportion, or nothing would fit. A
    // projector is seen from afar, and shows no more than a desktop.
    const side = Math.sqrt(room[2] * room[3]);
    const scale = Math.max(Math.sqrt(700 * side), 0.9 * side) / followSpan;
    this.#usualScale = Math.max(scale, this.overview.scale);
    this.view = null;
  }

  /** Forgets the spectator's zoom and pan. */
  reset() {
    this.#zoom = 1;
    this.free = null;
    this.moving = true;
  }

  /** Frees the camera, and moves the picture by so many pixels. */
  pan(across, down) {
    const { view } = this;
    if (!view) return;
    this.#setFree(view.toWorld({ x: view.middle.x - across, y: view.middle.y - down }));
  }

  /**
   * A camera on a seat stays on it; the others zoom about a point of the screen. Says whether
   * there was room to zoom.
   */
  zoom(factor, about) {
    const { view, overview } = this;
    if (!view) return false;
    const { camera, followed } = this.#player;
    if (camera !== "free" && followed !== null) {
      const before = this.#zoom;
      const least = camera === "director" ? 1 : 1 / ZOOM_RANGE;
      this.#zoom = clamp(before * factor, least, ZOOM_RANGE);
      this.moving = true;
      return this.#zoom !== before;
    }
    const least = Math.min(overview.scale, view.scale);
    const scale = clamp(view.scale * factor, least, ZOOM_RANGE * this.#usualScale);
    if (Math.abs(scale / view.scale - 1) < 1e-6) return false;
    const fixed = about ? view.toWorld(about) : view;
    const nearer = (axis) => fixed[axis] + ((view[axis] - fixed[axis]) * view.scale) / scale;
    this.#setFree({ x: nearer("x"), y: nearer("y") }, scale);
    return true;
  }

  /** The view for this frame. With `elapsed` infinite, nothing is eased. */
  aim(markers, elapsed) {
    const { camera, followed, shot, show } = this.#player;
    const isWide = show.drawing.layers.some((it) => it.needsOverview && show.layers.has(it.name));
    const hasNobody = camera === "free" || followed === null || isWide;
    const seats = hasNobody ? [] : (shot?.seats ?? [followed]);
    const subjects = firstOfEach(markers)
      .filter(({ seat }) => seats.includes(seat))
      .map((marker) => marker.focus ?? marker);
    const subject = `${camera} ${seats.toSorted()}`;
    const isNew = subject !== this.#subject || !this.view;
    this.#subject = subject;
    if (camera !== "free") this.free = null;

    this.moving = false;
    const target = this.#target(camera, subjects, isNew ? Infinity : elapsed);
    if (isNew) {
      // A director cuts to what is out of sight: a flight across the venue shows only a blur.
      const isCut = camera === "director" && subjects.length && !this.view?.sees(point(target));
      this.#from = this.view;
      this.#progress = Number(!this.view || camera === "free" || Boolean(isCut));
    }
    this.#progress = Math.min(1, this.#progress + elapsed / GLIDE_S);
    this.moving ||= this.#progress < 1;
    this.view = this.#progress < 1 ? between(this.#from, target, this.#progress) : target;
    return this.view;
  }

  #target(camera, [first, second = first], elapsed) {
    const { overview } = this;
    const shorter = Math.min(overview.width, overview.height);
    if (camera === "free") {
      const { x, y, scale, angle } = this.view ?? overview;
      this.free ??= { x, y, angle, span: shorter / scale };
      return this.#freeView();
    }
    if (!first) return overview;

    const scale = this.#usualScale * this.#zoom;
    if (camera === "chase") {
      this.#heading = this.#ease(this.#heading, turnTo(this.#heading, first), elapsed / TURN_S);
      const ahead = (CHASE_LEAD * overview.room[3]) / (CHASE_CLOSENESS * scale);
      return new View({
        ...overview,
        x: first.x + ahead * Math.cos(this.#heading),
        y: first.y + ahead * Math.sin(this.#heading),
        scale: CHASE_CLOSENESS * scale,
        angle: Math.PI / 2 - this.#heading,
      });
    }

    // A pair that drifts apart widens the shot, up to a point. Then it stays with the first.
    const room = (PAIR_SHARE * shorter) / (apart(first, second) * this.#usualScale);
    this.#widening = this.#ease(this.#widening, clamp(room, WIDEST_PAIR, 1), elapsed / WIDEN_S);
    const share = 0.5 * Math.min(1, room / (this.#widening * this.#zoom));
    return new View({
      ...overview,
      x: mix(first.x, second.x, share),
      y: mix(first.y, second.y, share),
      scale: scale * this.#widening,
    });
  }

  #ease(value, goal, timeConstants) {
    const eased = mix(goal, value, Math.exp(-timeConstants));
    if (Math.abs(goal - eased) < 1e-3) return goal;
    this.moving = true;
    return eased;
  }

  #setFree(centre, scale = this.view.scale) {
    const { overview, view } = this;
    // The venue cannot be pushed out of reach.
    const share = Math.min(1, overview.radius / apart(centre, overview));
    this.free = {
      x: mix(overview.x, centre.x, share),
      y: mix(overview.y, centre.y, share),
      span: Math.min(view.width, view.height) / scale,
      angle: view.angle,
    };
    this.#player.watch("free");
    this.view = this.#freeView();
    this.moving = true;
  }

  #freeView() {
    const { overview, free } = this;
    const scale = Math.min(overview.width, overview.height) / free.span;
    const closest = ZOOM_RANGE * CHASE_CLOSENESS * this.#usualScale;
    return new View({ ...overview, ...free, scale: clamp(scale, overview.scale / 4, closest) });
  }
}

const point = ({ x, y }) => ({ x, y, radius: 0 });

/** The angle nearest to `from` that points the same way as `heading`. */
const turnTo = (from, { heading = 0 }) => from + wrap(heading - from);

function between(from, to, progress) {
  const share = progress * progress * (3 - 2 * progress);
  return new View({
    ...to,
    x: mix(from.x, to.x, share),
    y: mix(from.y, to.y, share),
    // Mixing metres per pixel, with the centre, keeps the subject on screen all the way.
    scale: 1 / mix(1 / from.scale, 1 / to.scale, share),
    angle: mix(turnTo(to.angle, { heading: from.angle }), to.angle, share),
  });
}
