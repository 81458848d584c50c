// The text of a racetrack match: its running order, episodes, events and result.

import { counted } from "../../format.js";
import { ranked } from "../../seats.js";
import { resultText, teller } from "../../story/telling.js";
import { FAILED, FINISHED, GAVE_UP, OUT_OF_MOVES, isOut } from "./motion.js";

const NOTES = {
  [FINISHED]: "Finished",
  [FAILED]: "Controller failed",
  [OUT_OF_MOVES]: "Out of moves",
  [GAVE_UP]: "Gave up",
};
const LEGEND = [
  { tone: "start", text: "Start" },
  { tone: "flag", text: "Finish" },
  { tone: "velocity", text: "Velocity" },
  { tone: "out", text: "Crash" },
  { tone: "asked", text: "Acceleration asked" },
  { tone: "spin", text: "Acceleration failed" },
];

const signed = (text) => String(text).replace("-", "−");
const pair = (x, y) => signed(`(${x}, ${y})`);

export function scoring({ rules: { episodes }, names, scene, ghosts }) {
  // Ghosts may have run under different rules.
  const optimum = !ghosts && scene.optimal_moves;
  const isSeries = episodes > 1;
  const inEpisode = (episode) => (isSeries ? ` in episode ${episode}` : "");
  const mean = ({ total, done }) => (done ? (total / done).toFixed(isSeries ? 2 : 0) : "–");
  const score = (car) => `${mean(car)} moves`;

  function gap({ total, done }) {
    if (!done || !optimum) return "–";
    return signed((total / done - optimum).toFixed(2)).replace(/^\d/, "+$&");
  }

  function lastMove({ vx, vy, ax, ay, failed, crashed }) {
    const mishaps = [failed && "failed", crashed && "crash"].filter(Boolean).join(", ");
    return `v ${pair(vx, vy)} · a ${pair(ax, ay)} ${mishaps}`.trim();
  }

  const tellers = {
    crash: ({ episode, x, y }, name) => ({
      label: "Crash",
      tone: "out",
      weight: 2,
      text: `${name} hits ${pair(x, y)}${inEpisode(episode)}`,
    }),
    finish: ({ episode, moves, is_best }, name) => ({
      label: is_best ? "Fewest moves" : "Finish",
      tone: is_best ? "best" : "flag",
      weight: is_best ? 4 : 1,
      text: `${name}, ${counted(moves, "move")}${inEpisode(episode)}`,
    }),
    out_of_moves: ({ episode }, name) => ({
      label: "Out of moves",
      tone: "hit",
      weight: 3,
      text: name + inEpisode(episode),
    }),
  };

  return {
    columns: isSeries ? ["Mean", "vs opt.", "Move", "Crashes"] : ["Moves", "Crashes"],
    legend: LEGEND,
    order: (rows) =>
      ranked(rows).map((car) => ({
        seat: car.seat,
        place: car.position,
        cells: [...(isSeries ? [mean(car), gap(car)] : []), `${car.moves}`, `${car.crashes}`],
        note: NOTES[car.state] ?? lastMove(car),
        out: isOut(car),
      })),
    tell: teller(tellers, names),
    progress: (rows) => (isSeries ? `Episode ${ranked(rows)[0].episode + 1}/${episodes}` : ""),
    clock(rows) {
      // Ghosts are each in an episode of their own.
      const [{ episode }] = ranked(rows);
      const present = rows.filter((car) => car.episode === episode && !isOut(car));
      return `Move ${Math.max(0, ...present.map(({ moves }) => moves))}`;
    },
    readout(rows, seat) {
      const car = rows[seat];
      return `Cell ${pair(car.x, car.y)} · ${NOTES[car.state] ?? lastMove(car)}`;
    },
    summary: ({ rows }) => ({
      scores: rows.map((car) => (isOut(car) ? NOTES[car.state] : score(car))),
      remark: optimum ? `The optimum is ${optimum.toFixed(2)} moves on average` : "",
    }),
    result(rows) {
      const [first, second] = ranked(rows);
      const has = isSeries ? `a mean of ${score(first)}` : score(first);
      if (isOut(first) || (!isSeries && first.state !== FINISHED))
        return second ? "No finisher" : NOTES[first.state];
      return resultText(names, [first, second], "took", has);
    },
  };
}
