// Paints each car's way through this episode, from the frames that the player holds.

import { livery } from "../../liveries.js";
import { trace } from "../../painting.js";
import { countWhile } from "../../search.js";
import { cellOf, hasMoved, impactOf, isRestart } from "./motion.js";
import { drawCrash, drawFailure, drawJump, penOf, strokeRimmed } from "./signs.js";

// Of all cars together. A learner's thousand moves would only be a blot.
const MOST_MOVES = 240;
const MOST_OWN_MOVES = 80;
const LANES_WIDTH = 0.36;

export function pathsPainter(names) {
  const most = Math.min(MOST_OWN_MOVES, Math.floor(MOST_MOVES / names.length));

  function draw(ctx, pen, { frames, tick, rows }, seat, isFollowed) {
    // Each has a lane, so that cars which take the same way can all be seen.
    const lane = (LANES_WIDTH * (seat - (names.length - 1) / 2)) / names.length;
    const inLane = ({ x, y }) => ({ x: x + lane, y: y + lane });
    const moves = movesOf(frames, Math.floor(tick), seat, isFollowed ? MOST_OWN_MOVES : most);
    const path = new Path2D();
    const join = (from, to) => trace([from, to], path);
    const stops = moves.map(([before]) => inLane(cellOf(before)));
    moves.forEach(([before, after], at) =>
      join(stops[at], inLane(after.crashed ? impactOf(before, after) : cellOf(after))),
    );
    if (rows[seat].moves || tick % 1) join(inLane(cellOf(rows[seat])), rows[seat].body);

    const crashes = moves.filter(([, after]) => after.crashed);
    const byCell = new Map(crashes.map(([, after]) => [`${after.hit_x} ${after.hit_y}`, after]));
    for (const after of byCell.values()) drawCrash(ctx, after, pen);
    const { paint, ink } = livery(seat, names);
    strokeRimmed(ctx, path, paint, pen, ink);
    ctx.fillStyle = ink;
    for (const { x, y } of stops) ctx.fillRect(x - pen, y - pen, 2 * pen, 2 * pen);
    moves.forEach(([, { failed }], at) => failed && drawFailure(ctx, stops[at], 0.24, pen));
    const [latest] = crashes;
    if (latest && isRestart(latest[1])) drawJump(ctx, impactOf(...latest), cellOf(latest[1]), pen);
  }

  return (ctx, view, show, followed) => {
    const pen = 0.8 * penOf(view);
    ctx.globalAlpha = followed === null ? 1 : 0.4;
    names.forEach((_, seat) => seat !== followed && draw(ctx, pen, show, seat, false));
    ctx.globalAlpha = 1;
    if (followed !== null) draw(ctx, pen, show, followed, true);
  };
}

/** Pairs of the rows before and after each move of this episode, the latest first. */
function movesOf(frames, frame, seat, most) {
  const moves = [];
  const last = lastMoveBy(frames, frame, seat);
  let after = frames.row(last, seat);
  while (after && moves.length < most) {
    const before = frames.row(last - moves.length - 1, seat);
    if (!before || !hasMoved(before, after)) break;
    moves.push([before, after]);
    after = before;
  }
  return moves;
}

/** A car that is home stands for any number of frames, so the first of them is found by halving. */
function lastMoveBy(frames, frame, seat) {
  const now = frames.row(frame, seat);
  return countWhile(frame, (at) => {
    const then = frames.row(at, seat);
    return !(then && now && then.episode === now.episode && then.moves === now.moves);
  });
}
