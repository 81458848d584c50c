// What soccer's frames mean. Each team's robots have a row each, and the last row is the ball's,
// which also holds the state of the match. docs/soccer.md lists the channels.

import { blend } from "../../frames.js";

export const TEAM_SIZE = 3;
export const PERIODS = ["1st half", "2nd half", "Golden goal", "Shoot-out"];
export const [GOLDEN_GOAL, SHOOT_OUT] = [2, 3];
export const FULL_TIME = 6; // a call

export const ballOf = (rows) => rows.at(-1);
export const seatOf = (row) => Math.floor(row / TEAM_SIZE);

/** Whether the referee set everything down between two frames, given the ball's row in each. */
export const isPlaced = (before, after) => before.placed !== after.placed;

export const between = (rows, next, share) =>
  isPlaced(ballOf(rows), ballOf(next)) ? rows : blend(rows, next, share, ["x", "y", "heading"]);
