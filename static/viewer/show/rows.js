// The lines of a show's cards.

import { add, make } from "../elements.js";
import { badge } from "../liveries.js";

/** Liveries follow from the names that the cars had when they raced. */
export const gridRows = (names, namesInRace) =>
  names.map((name, seat) => {
    const row = rowOf({ place: seat + 1, name, badge: "" });
    row.lastChild.append(badge(seat, namesInRace));
    return row;
  });

export const standingsRows = (rows) =>
  rows.map(({ rank, rank_before, entrant, score }) => {
    const gained = (rank_before ?? rank) - rank;
    const row = rowOf({ place: rank, name: entrant, move: "", score: score.toLocaleString("en") });
    row.dataset.rank = rank;
    if (gained) {
      const move = row.querySelector(".show-move");
      const places = Math.abs(gained);
      move.dataset.way = gained > 0 ? "up" : "down";
      move.append(make("span", "visually-hidden", `${move.dataset.way} `), String(places));
    }
    return row;
  });

function rowOf(cells) {
  const row = make("li");
  for (const [name, text] of Object.entries(cells)) add(row, "span", `show-${name}`, text);
  return row;
}
