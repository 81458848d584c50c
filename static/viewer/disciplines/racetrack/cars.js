// Paints the cars, their velocities, and what came of their last moves.

import { livery } from "../../liveries.js";
import { atPose } from "../../painting.js";
import { ranked } from "../../seats.js";
import { CarPainter } from "../racing/car.js";
import { RACING, isOut } from "./motion.js";
import { drawArrow, drawCrash, drawFailure, penOf } from "./signs.js";

// A full-size car, made stubby to suit a square, and the metres that a cell stands for.
const SIZE = { length_m: 4.2, width_m: 2.4 };
const CELL_M = 4;
const [VELOCITY, ASKED] = ["#ffffff", "#f7c948"];

/** Gives the drawing's `under`, `drawBodies` and `markers`. */
export function carsPainter({ names }) {
  const painters = names.map((_, seat) => new CarPainter(livery(seat, names), SIZE, false));

  return {
    markers: (rows) =>
      ranked(rows).map((car) => ({ ...car.body, seat: car.seat, out: isOut(car) })),

    // Not with the bodies, since these show even where numbers stand in for the cars.
    under(ctx, view, { rows }, followed) {
      const pen = penOf(view);
      rows.forEach((car, seat) => {
        const { body, move } = car;
        const { vx, vy, ax, ay } = move;
        ctx.globalAlpha = followed === null || followed === seat ? 1 : 0.4;
        if (move.hasHit ?? move.crashed) drawCrash(ctx, move, pen);
        if (move.failed) drawFailure(ctx, body, Math.max(0.72 * body.size, 13 / view.scale), pen);
        if (car.state !== RACING) return;
        drawArrow(ctx, body, vx, -vy, VELOCITY, pen);
        // As vectors add: from the velocity before, to what was asked for.
        const [fromX, fromY] = move.failed || move.crashed ? [vx, vy] : [vx - ax, vy - ay];
        drawArrow(ctx, { x: body.x + fromX, y: body.y - fromY }, ax, -ay, ASKED, 0.8 * pen);
      });
    },

    drawBodies(ctx, view, rows) {
      for (const car of ranked(rows).reverse()) {
        const { x, y, heading, size } = car.body;
        if (!view.sees({ x, y, radius: 1 })) continue;
        const state = isOut(car) ? car.state : RACING;
        atPose(ctx, { x, y, heading }, size / CELL_M, () =>
          painters[car.seat].draw(ctx, { x: 0, y: 0, heading: 0, state }),
        );
      }
    },
  };
}
