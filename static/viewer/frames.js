// The few runs of frames near the playhead, and the state between any two frames.

import { mix } from "./geometry.js";
import { unpack } from "./wire.js";

// A live match comes in short runs, and a replay in long ones.
const RUNS_KEPT = 32;
const FRAMES_KEPT = 8000;

/** Moves these channels of `rows` a share of the way to `next`. */
export function blend(rows, next, share, names) {
  for (const name of names)
    rows.forEach((row, at) => (row[name] = mix(row[name], next[at][name], share)));
  return rows;
}

export class Frames {
  /** In order of their first frames. */
  runs = [];
  #channels;
  #rows;
  #between;

  /** `between(rows, nextRows, share)` is for what does not move steadily from frame to frame. */
  constructor({ channels, frame_rows }, between) {
    const smooth = channels.filter((it) => it.smooth).map(({ name }) => name);
    this.#between = between ?? ((rows, next, share) => blend(rows, next, share, smooth));
    this.#channels = channels;
    this.#rows = frame_rows;
  }

  /** To make room, forgets the run that is furthest from frame `near`. */
  add({ first, count, airsAt, planes }, near) {
    if (this.has(first)) return;
    const values = unpack(planes, count, this.#rows, this.#channels);
    this.runs.push({ first, count, airsAt, values });
    this.runs.sort((a, b) => a.first - b.first);
    const held = this.runs.reduce((sum, run) => sum + run.count, 0);
    if (this.runs.length <= RUNS_KEPT && held <= FRAMES_KEPT) return;
    if (near - this.runs[0].first > this.runs.at(-1).first - near) this.runs.shift();
    else this.runs.pop();
  }

  has(frame) {
    return this.#runOf(frame) !== undefined;
  }

  /** An object per row, with a value per channel; null until that frame is here. */
  at(tick) {
    const frame = Math.floor(tick);
    if (!this.has(frame)) return null;
    const rowsOf = (at) => Array.from({ length: this.#rows }, (_, row) => this.row(at, row));
    const rows = rowsOf(frame);
    const next = tick > frame && this.has(frame + 1) ? rowsOf(frame + 1) : rows;
    const share = next === rows ? 0 : tick - frame;
    return this.#between(rows, next, share);
  }

  /** One row as it was recorded; null if that frame is not here. */
  row(frame, row) {
    const run = this.#runOf(frame);
    if (!run) return null;
    const values = {};
    this.#channels.forEach(({ name, steps_per_unit }, channel) => {
      const series = channel * this.#rows + row;
      values[name] = run.values[series * run.count + frame - run.first] / steps_per_unit;
    });
    return values;
  }

  #runOf(frame) {
    return this.runs.find(({ first, count }) => first <= frame && frame < first + count);
  }
}
