// Reads single values from the frames that the player holds. Whatever is drawn from them depends
// on the tick alone, so it is right after a seek and needs no memory of its own.

const POSE = ["x", "y", "heading", "speed", "distance", "damage", "state", "flags"];

export class Past {
  #channels;
  #rows;

  constructor({ channels, frame_rows }) {
    this.#rows = frame_rows;
    this.#channels = Object.fromEntries(
      channels.map(({ name, steps_per_unit }, index) => [name, { index, steps_per_unit }]),
    );
  }

  /** A seat's flags in each frame of a run. */
  flags({ values, count }, seat) {
    const start = (this.#channels.flags.index * this.#rows + seat) * count;
    return values.subarray(start, start + count);
  }

  /** The car in a frame of this run. */
  car({ values, first, count }, seat, frame) {
    const car = { seat };
    for (const name of POSE) {
      const { index, steps_per_unit } = this.#channels[name];
      car[name] = values[(index * this.#rows + seat) * count + frame - first] / steps_per_unit;
    }
    return car;
  }

  /** Calls `visit(run, frame, flags)` for a seat's frames from `from` to `to` that are held. */
  each(runs, seat, from, to, visit) {
    for (const run of runs) {
      if (run.first > to || run.first + run.count <= from) continue;
      const flags = this.flags(run, seat);
      const last = Math.min(to, run.first + run.count - 1);
      for (let frame = Math.max(Math.ceil(from), run.first); frame <= last; frame++)
        visit(run, frame, flags[frame - run.first]);
    }
  }
}
