// Puts events and results into words.

import { shorten } from "../format.js";

// So that a long name leaves room for what happened.
const LONGEST_NAME = 24;

const retirement = ({ why }, name) => ({
  label: "Retired",
  tone: "out",
  weight: 6,
  text: `${name}: ${why}`,
});

/** A drawing's `result`, from its ranked seats. One that has played alone `did` its `score`. */
export function resultText(names, [first, second], did, score) {
  if (second?.position === first.position) return `A draw, at ${score}`;
  return `${names[first.seat]} ${second ? "wins with" : did} ${score}`;
}

/** Gives a drawing's `tell`. By kind, `tellers` take an event and the names of its seats. */
export function teller(tellers, names) {
  const short = names.map((name) => shorten(name, LONGEST_NAME));
  const all = { retirement, ...tellers };
  return (event) => all[event.kind]?.(event, ...event.seats.map((seat) => short[seat]));
}
