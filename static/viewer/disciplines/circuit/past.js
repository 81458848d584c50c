// Reads cars from the frames that the player holds. Whatever is drawn from them depends on the tick
// alone, so it is right after a seek and needs no memory of its own.

/** Only what marks and clouds need, since a picture takes hundreds of these. */
export function carAt(run, seat, frame) {
  const { x, y, heading, speed, distance, damage, state, flags } = run.channels;
  const at = run.indexOf(frame, seat);
  return {
    seat,
    x: x.at(at),
    y: y.at(at),
    heading: heading.at(at),
    speed: speed.at(at),
    distance: distance.at(at),
    damage: damage.at(at),
    state: state.at(at),
    flags: flags.at(at),
  };
}

export const flagsAt = (run, seat, frame) => run.channels.flags.at(run.indexOf(frame, seat));

/** Calls `visit(run, frame)` for each frame from `from` to `to` that is held. */
export function eachFrame(runs, from, to, visit) {
  for (const run of runs) {
    const last = Math.min(to, run.first + run.count - 1);
    for (let frame = Math.max(Math.ceil(from), run.first); frame <= last; frame++)
      visit(run, frame);
  }
}
