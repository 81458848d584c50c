// Paints the robots, the ball and their trails.

import { brightened } from "../../liveries.js";
import { atPose, fill, fillBox, stroke, trace, write } from "../../painting.js";
import { isPlaced } from "./frames.js";

const BALL = "#ff7a1a";
// In a robot's own lengths, with its front towards +x.
const SQUARE_PATCH = new Path2D("M-.43-.39h.68v.78h-.68z");
const ROUND_PATCH = new Path2D("M.28 0a.37.37 0 1 0 0 .001z");
const NOSE = new Path2D("M.5 0L.3 .3V-.3z");
const WHEELS = new Path2D("M-.33 .42h.66v.08h-.66zM-.33-.5h.66v.08h-.66z");
// In the ball's radii.
const DISC = new Path2D("M1 0a1 1 0 1 0 0 .001z");
const SEAM = new Path2D("M.1-.16H.95V.16H.1z");
const SHINE = new Path2D("M-.1 .4a.25.25 0 1 0 0 .001z");
const TRAIL_S = 1.2;
const TRAIL_SHADES = 4;

/**
 * Gives `drawBodies`. `cast` says what each row is: `{seat, kit, number, ballRow}` for a robot,
 * and `{ballRow}` for a ball.
 */
export function bodiesPainter({ robot, ball }, cast) {
  return (ctx, view, rows) =>
    rows.forEach((row, at) => {
      if (cast[at].kit) atPose(ctx, row, robot.size_m, () => drawRobot(ctx, cast[at], row.heading));
      else atPose(ctx, row, ball.radius_m, () => drawBall(ctx, row.heading));
    });
}

function drawRobot(ctx, { kit, number }, turned) {
  fillBox(ctx, "#07080a", -0.5, -0.5, 1, 1);
  Object.assign(ctx, { strokeStyle: "#98a1ad", lineWidth: 0.04 });
  ctx.strokeRect(-0.48, -0.48, 0.96, 0.96);
  fill(ctx, WHEELS, "#d5dae1");
  fill(ctx, NOSE, "#ffffff");
  fill(ctx, kit.isRound ? ROUND_PATCH : SQUARE_PATCH, kit.paint);
  ctx.fillStyle = kit.ink;
  const heading = Math.PI / 2 - turned;
  write(ctx, { text: number, x: -0.09, y: 0, heading, size: 0.72, widest: 0.62 });
}

/** Its seam turns with its spin, and the shine stays where the light is. */
function drawBall(ctx, turned) {
  // Without its rim it would be lost on the heat map.
  stroke(ctx, DISC, "#07080a", 0.4);
  fill(ctx, DISC, BALL);
  fill(ctx, SEAM, "#7a2a00");
  ctx.rotate(-turned);
  fill(ctx, SHINE, "#ffd2ab");
}

/** Gives a layer of each body's way since it was last set down, fading with age. */
export function trailsLayer({ tick_seconds }, cast) {
  const length = Math.round(TRAIL_S / tick_seconds);
  const stretch = Math.ceil(length / TRAIL_SHADES);

  function framesOfTrail({ frames, rows, tick }, ballRow) {
    const past = [];
    for (let frame = Math.floor(tick); past.length < length; frame--) {
      const ball = frames.row(frame, ballRow);
      if (!ball || isPlaced(ball, rows[ballRow])) break;
      past.push(frame);
    }
    return past;
  }

  function under(ctx, { scale }, show) {
    const pasts = [];
    ctx.lineJoin = "bevel";
    cast.forEach(({ kit, ballRow }, row) => {
      const past = (pasts[ballRow] ??= framesOfTrail(show, ballRow));
      const points = [show.rows[row], ...past.map((frame) => show.frames.row(frame, row))];
      ctx.strokeStyle = kit ? brightened(kit.paint) : BALL;
      ctx.lineWidth = Math.max(kit ? 0.007 : 0.012, 1.5 / scale);
      for (let shade = 0; shade * stretch < past.length; shade++) {
        ctx.globalAlpha = (kit ? 0.6 : 0.85) * (1 - shade / TRAIL_SHADES);
        ctx.beginPath();
        trace(points.slice(shade * stretch, (shade + 1) * stretch + 1), ctx).stroke();
      }
    });
  }

  const title = "Where the robots and the ball have just been";
  return { name: "trails", label: "Trails", title, key: "v", isUsual: true, under };
}
