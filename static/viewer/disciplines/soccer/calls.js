// The referee's calls, in the ticker and over the picture.

import { recentEvents } from "../../events.js";
import { teller } from "../../story/telling.js";

const SIGNAL_S = 1.5;
// By the period that begins.
const BREAKS = [null, "Half time", "Golden goal", "Shoot-out"];
const NEXT = [null, "The teams change ends", "The next goal wins", "Penalties decide"];

export const scoreText = (pair) => pair.join("–");

const routine = (label, text) => ({ label, text, tone: "call", weight: 1, isRoutine: true });

const TELLERS = {
  goal({ score, robot, is_own_goal }, name) {
    const by = is_own_goal ? ", off an opponent" : robot ? `, by robot ${robot}` : "";
    return { label: "Goal", tone: "goal", weight: 8, text: `${scoreText(score)} · ${name}${by}` };
  },
  kick: ({ is_in, score }, name) => ({
    label: is_in ? "Scored" : "Missed",
    tone: is_in ? "goal" : "slower",
    weight: 7,
    text: `${name} · ${scoreText(score)} on penalties`,
  }),
  period: ({ period, score }) => ({
    label: BREAKS[period],
    tone: "call",
    weight: 5,
    text: `${scoreText(score)} · ${NEXT[period]}`,
  }),
  penalty: (_, name, offender) => ({
    label: "Penalty",
    tone: "hit",
    weight: 4,
    text: `${name}: ${offender} crowded its goal area`,
  }),
  forfeit: ({ why }, name) => ({
    label: "Forfeit",
    tone: "out",
    weight: 9,
    text: `${name}: ${why}`,
  }),
  kick_off: (_, name) => routine("Kick-off", name),
  to_kick: (_, name) => routine("Penalty", `${name} to kick`),
  free_ball: () => routine("Free ball", "Play was stuck"),
};

/** Gives `tell` and `signal`. */
export function calls(teams) {
  const tell = teller(TELLERS, teams);
  return {
    tell,
    signal(show) {
      const recent = recentEvents(show, SIGNAL_S).filter(tell);
      // The latest, but a kick-off follows the end of a half at once, and must not hide it.
      const [call] = recent
        .filter((event) => event.tick >= recent.at(-1).tick - 1)
        .map(tell)
        .sort((a, b) => b.weight - a.weight);
      return call ? { kind: call.tone === "goal" ? "goal" : "call", text: call.label } : null;
    },
  };
}
