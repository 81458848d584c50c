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

/** One channel of a run, in its own units. */
class Channel {
  constructor(steps, stepsPerUnit) {
    this.steps = steps;
    this.stepsPerUnit = stepsPerUnit;
  }

  at(index) {
    return this.steps[index] / this.stepsPerUnit;
  }
}

/** The frames of one message. */
class Run {
  constructor({ first, count, airsAt, planes }, rows, channels) {
    const [values, size] = [unpack(planes, count, rows, channels), rows * count];
    const read = ({ name, steps_per_unit }, at) => [
      name,
      new Channel(values.subarray(at * size, (at + 1) * size), steps_per_unit),
    ];
    Object.assign(this, { first, count, airsAt, channels: Object.fromEntries(channels.map(read)) });
  }

  /** Where a row of a frame is, in each channel. */
  indexOf(frame, row) {
    return row * this.count + frame - this.first;
  }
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
  add(message, near) {
    if (this.has(message.first)) return;
    this.runs.push(new Run(message, this.#rows, this.#channels));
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
    const [values, at] = [{}, run.indexOf(frame, row)];
    for (const name in run.channels) values[name] = run.channels[name].at(at);
    return values;
  }

  #runOf(frame) {
    return this.runs.find(({ first, count }) => first <= frame && frame < first + count);
  }
}
