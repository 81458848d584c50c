// Clocks say which tick is on screen. Ticks are fractional, and times are in seconds.

import { clamp } from "./geometry.js";

const SAMPLES_KEPT = 8;
const LARGEST_SLEW_S = 0.5;
const SLEW_RATE = 0.05;

/** The server's time, so that screens agree whatever their own clocks say. */
export class ServerTime {
  #samples = [];
  #offset = -Infinity;

  sample(serverNow, localNow) {
    this.#samples = [serverNow - localNow, ...this.#samples].slice(0, SAMPLES_KEPT);
  }

  now(localNow, elapsed) {
    // Delays only ever make a sample too small. Small corrections are eased in, to go unseen.
    const best = Math.max(...this.#samples);
    const error = best - this.#offset;
    if (Math.abs(error) <= LARGEST_SLEW_S) {
      this.#offset += clamp(error, -SLEW_RATE * elapsed, SLEW_RATE * elapsed);
    } else {
      this.#offset = best;
    }
    return localNow + this.#offset;
  }
}

/** Follows the air times on the frames, and waits at the last one that has come. */
export class LiveClock {
  tick = 0;
  lastTick = Infinity;
  #tickSeconds;
  #serverTime;

  constructor(tickSeconds, serverTime) {
    this.#tickSeconds = tickSeconds;
    this.#serverTime = serverTime;
  }

  /** A `pace` is a show's clock, which an organizer may pause or hurry. Air times are on it. */
  advance(frames, localNow, elapsed, pace) {
    if (!frames.runs.length) return;
    const now = this.#serverTime.now(localNow, elapsed);
    const onAir = pace ? pacedSeconds(pace, now) : now;
    const ticksInto = (run) => (onAir - run.airsAt) / this.#tickSeconds;
    const run = frames.runs.findLast((it) => ticksInto(it) >= 0) ?? frames.runs[0];
    const after = run.first + run.count;
    const due = run.first + Math.max(0, ticksInto(run));
    this.tick = Math.min(due, frames.has(after) ? after : after - 1);
  }
}

const pacedSeconds = ({ seconds, at, rate, rate_before }, now) =>
  seconds + (now - at) * (now < at ? rate_before : rate);

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 32];

/** The spectator's own clock. It waits for frames that are still on their way. */
export class ReplayClock {
  tick = 0;
  speed = 1;
  paused = false;
  /** While the seek bar is being dragged. */
  held = false;
  #tickSeconds;

  constructor(tickSeconds, frameCount) {
    this.#tickSeconds = tickSeconds;
    this.lastTick = frameCount - 1;
  }

  get playing() {
    return !this.paused && this.tick < this.lastTick;
  }

  advance(frames, _localNow, elapsed) {
    if (!this.playing || this.held) return;
    const next = Math.min(this.tick + (elapsed * this.speed) / this.#tickSeconds, this.lastTick);
    if (frames.has(Math.floor(this.tick)) && frames.has(Math.ceil(next))) this.tick = next;
  }

  toggle() {
    if (this.playing) return this.pause();
    this.paused = false;
    if (this.tick === this.lastTick) this.tick = 0;
  }

  /** On a whole tick, so that the picture is a frame that was recorded. */
  pause() {
    this.paused = true;
    this.tick = Math.floor(this.tick);
  }

  step(ticks) {
    this.pause();
    this.seek(this.tick + ticks);
  }

  seek(tick) {
    this.tick = clamp(tick, 0, this.lastTick);
  }

  skip(seconds) {
    this.seek(this.tick + Math.round(seconds / this.#tickSeconds));
  }

  shiftSpeed(steps) {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + steps] ?? this.speed;
  }
}
