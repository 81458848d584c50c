// The few runs of frames near the playhead, and the state between any two frames.

import { unpack } from "./wire.js";

// A live match comes in short runs, and a replay in long ones.
const RUNS_KEPT = 32;
const FRAMES_KEPT = 8000;

export class Frames {
  /** In order of their first frames. */
  runs = [];
  #channels;
  #rows;

  constructor({ channels, frame_rows }) {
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
    const run = this.#runOf(frame);
    if (!run) return null;
    const nextRun = this.#runOf(frame + 1);
    return Array.from({ length: this.#rows }, (_, row) => {
      const values = {};
      this.#channels.forEach(({ name, smooth, steps_per_unit }, channel) => {
        const series = channel * this.#rows + row;
        let steps = read(run, series, frame);
        if (smooth && nextRun) steps += (read(nextRun, series, frame + 1) - steps) * (tick - frame);
        values[name] = steps / steps_per_unit;
      });
      return values;
    });
  }

  #runOf(frame) {
    return this.runs.find(({ first, count }) => first <= frame && frame < first + count);
  }
}

const read = ({ values, first, count }, series, frame) => values[series * count + frame - first];
