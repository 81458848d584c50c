// The text of an arena match: who lives, its events and its result.

import { counted, formatTime } from "../../format.js";
import { ranked } from "../../seats.js";
import { resultText, teller } from "../../story/telling.js";
import { ALIVE, FAILED, lifeBars } from "./frames.js";

const seconds = (value) => `${value.toFixed(1)} s`;

export const gainText = ({ kind, seconds }) =>
  `${kind === "cube" ? "−" : "+"}${Number(Math.abs(seconds).toFixed(1))}`;

export function notes({ state, pyramids, cubes }) {
  if (state === ALIVE) return `${counted(pyramids, "pyramid")}, ${counted(cubes, "cube")}`;
  return state === FAILED ? "Controller failed" : "Out of life";
}

const taking = (label, weight) => (event, name) => ({
  label,
  tone: event.kind,
  weight,
  text: `${name} ${gainText(event)} s`,
});

const TELLERS = {
  pyramid: taking("Pyramid", 1),
  cube: taking("Cube", 1),
  death: (event, name) => ({
    label: "Out of life",
    tone: "out",
    weight: 5,
    text: `${name} lived ${seconds(event.seconds)}`,
  }),
};

export function scoring({ scene, names }) {
  const robotsOf = (rows) => rows.slice(0, names.length);
  const worth = (kind, value) => `${gainText({ kind, seconds: value })} s`;

  return {
    columns: ["Life", "Lived"],
    legend: [
      { tone: "pyramid", text: `Pyramid ${worth("pyramid", scene.reward_s)}` },
      { tone: "cube", text: `Cube ${worth("cube", scene.penalty_s)}` },
    ],
    tell: teller(TELLERS, names),
    order(rows) {
      const bars = lifeBars(robotsOf(rows), scene.life_s);
      return ranked(robotsOf(rows)).map((robot) => ({
        seat: robot.seat,
        place: robot.position,
        cells: [seconds(robot.life), seconds(robot.lived)],
        bar: bars[robot.seat],
        note: notes(robot),
        out: robot.state !== ALIVE,
      }));
    },
    progress(rows) {
      const alive = robotsOf(rows).filter(({ state }) => state === ALIVE).length;
      return names.length > 1 ? `${alive}/${names.length} alive` : "";
    },
    readout: (rows, seat) => `Life ${seconds(rows[seat].life)} · ${notes(rows[seat])}`,
    summary: ({ rows }) => ({
      scores: robotsOf(rows).map(({ state, life, lived }) =>
        state === ALIVE ? `${seconds(lived)}, ${seconds(life)} left` : seconds(lived),
      ),
      remark: `Seconds lived, up to the cap of ${formatTime(scene.cap_s)}`,
      isPlain: true,
    }),
    result(rows) {
      const [first, second] = ranked(robotsOf(rows));
      if (!second && first.state === FAILED) return notes(first);
      const isByLife = second?.lived === first.lived && second.position !== first.position;
      if (isByLife && first.life) return `${names[first.seat]} wins on life left`;
      return resultText(names, [first, second], "lived", seconds(first.lived));
    },
  };
}
