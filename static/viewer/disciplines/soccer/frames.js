// What soccer's frames mean. Each team's robots have a row each, and the last row is the ball's,
// which also holds the state of the match. Whoever follows a ball has a robot's row and a ball's.
// simulation/soccer/state.py lists the channels.

import { blend } from "../../frames.js";

export const TEAM_SIZE = 3;
export const PERIODS = ["1st half", "2nd half", "Golden goal", "Shoot-out"];
export const GOLDEN_GOAL = 2;
export const SHOOT_OUT = 3;
export const FULL_TIME = 6; // a call

export const ballOf = (rows) => rows.at(-1);

/** Whether the referee set everything down between two frames, given the ball's row in each. */
export const isPlaced = (before, after) => before.placed !== after.placed;

export const between = (rows, next, share) =>
  rows.some((row, at) => isPlaced(row, next[at]))
    ? rows
    : blend(rows, next, share, ["x", "y", "heading"]);
