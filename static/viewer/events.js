// Fills `show.events`, in order of their ticks. docs/reference/stream.md lists the kinds of event.

import { countWhile } from "./search.js";

export function attach({ player, say }) {
  let known;
  let nextFrame;
  player.on("show", () => ([known, nextFrame] = [[], 0]));
  // A message may repeat earlier ones, as it does after a reconnect.
  player.on("events", ({ first, count, events }) => {
    if (!player.show) return;
    for (const event of events) if (event.tick >= nextFrame) known.push(event);
    nextFrame = Math.max(nextFrame, first + count);
  });

  return {
    frame({ events, tick }) {
      // Live, messages run ahead of the picture, and no feature may tell what is to come.
      const count = player.replaying ? known.length : countBy(known, tick);
      while (events.length < count) {
        events.push(known[events.length]);
        if (events.at(-1).kind === "skip") say("On to the end. The replay has it all.");
      }
    },
  };
}

/** How many of the events have happened by `tick`. */
export const countBy = (events, tick) => countWhile(events.length, (at) => events[at].tick <= tick);

/** Those of the last so many seconds on screen, and with `ahead` those of the next. */
export function recentEvents({ events, tick, presentation }, seconds, ahead = 0) {
  const by = (offset) => countBy(events, tick + offset / presentation.tick_seconds);
  return events.slice(by(-seconds), by(ahead));
}
