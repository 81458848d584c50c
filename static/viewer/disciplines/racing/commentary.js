// A race's events in words. The weightier of two is the one shown when there is room for one.

import { formatTime } from "../../format.js";
import { teller } from "../../story/telling.js";

const PODIUM = 3;

export function commentary(names, wall) {
  const tellers = {
    overtake: ({ position }, name, other) => ({
      label: "Overtake",
      tone: "pass",
      weight: position === 1 ? 5 : 3,
      text: `${name} passes ${other}${prize(position)}`,
    }),
    contact: (_, name, other) => ({
      label: "Contact",
      tone: "hit",
      weight: other === undefined ? 1 : 2,
      text: `${name} hits ${other ?? wall}`,
    }),
    spin: (_, name) => ({ label: "Spin", tone: "spin", weight: 4, text: `${name} spins` }),
    fastest_lap: ({ seconds }, name) => ({
      label: "Fastest lap",
      tone: "best",
      weight: 3,
      text: `${name}, ${formatTime(seconds, 3)}`,
    }),
    finish: ({ position }, name) =>
      position <= PODIUM && {
        label: "Finish",
        tone: "flag",
        weight: position === 1 ? 7 : 2,
        text: `${name} ${names.length === 1 ? "finishes" : placing(position)}`,
      },
  };
  return teller(tellers, names);
}

function prize(position) {
  if (!position) return "";
  return position === 1 ? " for the lead" : ` for P${position}`;
}

const placing = (position) => (position === 1 ? "wins" : `finishes P${position}`);
