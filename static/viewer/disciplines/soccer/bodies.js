// Paints the robots, the ball and their trails.

import { write } from "../../lettering.js";
import { ballOf, isPlaced, seatOf, TEAM_SIZE } from "./frames.js";

/** One is dark and square, and the other light and round, so they differ without colour. */
export const KITS = [
  { number: "A", paint: "#1f63e0", ink: "#ffffff", trail: "#5c9bff", pattern: "M1 1h8v8H1z" },
  { number: "B", paint: "#ffd21f", ink: "#10141a", trail: "#ffd21f", pattern: "M5 1a5 4 0 0 0 0 8 5 4 0 0 0 0-8z" },
];
const BALL = "#ff7a1a";
// In a robot's own lengths, with its front towards +x.
const PATCHES = ["M-.43-.39h.68v.78h-.68z", "M.28 0a.37.37 0 1 0 0 .001z"].map((it) => new Path2D(it));
const NOSE = new Path2D("M.5 0L.3 .3V-.3z");
const WHEELS = new Path2D("M-.33 .42h.66v.08h-.66zM-.33-.5h.66v.08h-.66z");
const TRAIL_S = 1.2;
const TRAIL_SHADES = 4;

/** Gives `drawBodies`. */
export function bodiesPainter({ robot: { size_m: size }, ball: { radius_m: radius } }) {
  return (ctx, view, rows) => {
    rows.slice(0, -1).forEach((robot, row) => {
      const { paint, ink } = KITS[seatOf(row)];
      ctx.save();
      place(ctx, robot, size);
      ctx.fillStyle = "#07080a";
      ctx.fillRect(-0.5, -0.5, 1, 1);
      Object.assign(ctx, { strokeStyle: "#98a1ad", lineWidth: 0.04 });
      ctx.strokeRect(-0.48, -0.48, 0.96, 0.96);
      fill(ctx, WHEELS, "#d5dae1");
      fill(ctx, NOSE, "#ffffff");
      fill(ctx, PATCHES[seatOf(row)], paint);
      ctx.fillStyle = ink;
      const [text, heading] = [(row % TEAM_SIZE) + 1, Math.PI / 2 - robot.heading - view.angle];
      write(ctx, { text, x: -0.09, y: 0, heading, size: 0.72 });
      ctx.restore();
    });
    drawBall(ctx, ballOf(rows), radius);
  };
}

function place(ctx, { x, y, heading }, size) {
  ctx.translate(x, y);
  ctx.rotate(heading);
  ctx.scale(size, size);
}

const fill = (ctx, path, fillStyle) => Object.assign(ctx, { fillStyle }).fill(path);
const DISC = new Path2D("M1 0a1 1 0 1 0 0 .001z");
const SEAM = new Path2D("M.1-.16H.95V.16H.1z");
const SHINE = new Path2D("M-.1 .4a.25.25 0 1 0 0 .001z");

/** Its seam turns with its spin, and the shine stays where the light is. */
function drawBall(ctx, ball, radius) {
  ctx.save();
  place(ctx, ball, radius);
  fill(ctx, DISC, BALL);
  fill(ctx, SEAM, "#7a2a00");
  ctx.rotate(-ball.heading);
  fill(ctx, SHINE, "#ffd2ab");
  ctx.restore();
}

/** Each body's way since it was last set down, fading with age. */
export function drawTrails(ctx, { scale }, { frames, rows, tick, presentation }) {
  const [ballRow, length] = [rows.length - 1, Math.round(TRAIL_S / presentation.tick_seconds)];
  const past = [];
  for (let frame = Math.floor(tick), after = ballOf(rows); past.length < length; frame--) {
    const ball = frames.row(frame, ballRow);
    if (!ball || isPlaced(ball, after)) break;
    past.push(frame);
    after = ball;
  }
  const stretch = Math.ceil(length / TRAIL_SHADES);
  Object.assign(ctx, { lineJoin: "bevel", lineCap: "butt" });
  rows.forEach((body, row) => {
    const points = [body, ...past.map((frame) => frames.row(frame, row))];
    const isBall = row === ballRow;
    ctx.strokeStyle = isBall ? BALL : KITS[seatOf(row)].trail;
    ctx.lineWidth = Math.max(isBall ? 0.012 : 0.007, 1.5 / scale);
    for (let shade = 0; shade * stretch < past.length; shade++) {
      ctx.globalAlpha = (isBall ? 0.85 : 0.55) * (1 - shade / TRAIL_SHADES);
      ctx.beginPath();
      for (const { x, y } of points.slice(shade * stretch, (shade + 1) * stretch + 1))
        ctx.lineTo(x, y);
      ctx.stroke();
    }
  });
}
