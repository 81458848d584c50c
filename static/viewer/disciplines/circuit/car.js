// Paints a car.

import { livery } from "../../liveries.js";
import { BRAKING, CONTACT, OFF_ROAD, RACING, SLIDING } from "./frames.js";

// In units of the car's length and width, nose towards +x.
const BODY = new Path2D(
  "M-.48 -.4 L-.2 -.46 Q0 -.36 .16 -.45 L.36 -.45 Q.5 -.38 .5 0 Q.5 .38 .36 .45 L.16 .45 Q0 .36 -.2 .46 L-.48 .4Z",
);
const WHEELS = new Path2D("M-.38 -.53h.18v1.06h-.18z M.19 -.53h.17v1.06h-.17z");
const GLASS = new Path2D(
  "M.08 -.24 L.19 -.31 Q.27 0 .19 .31 L.08 .24z M-.24 -.22 L-.32 -.26 V.26 L-.24 .22z",
);
const WING = new Path2D("M-.52 -.48h.09v.96h-.09z");
const BRAKE_LIGHTS = new Path2D("M-.58 -.44h.07v.3h-.07z M-.58 .14h.07v.3h-.07z");

export function drawCar(ctx, car, { length_m, width_m }) {
  const { paint, ink, number } = livery(car.seat);
  const fill = (path, colour) => {
    ctx.fillStyle = colour;
    ctx.fill(path);
  };
  const puff = (x, y, radius, colour) => {
    const path = new Path2D();
    path.arc(x, y, radius, 0, 2 * Math.PI);
    fill(path, colour);
  };
  ctx.save();
  ctx.translate(car.x, car.y);
  ctx.rotate(car.heading);
  // Only racing cars are solid, as only they collide.
  ctx.globalAlpha = car.state === RACING ? 1 : 0.55;
  if (car.state === RACING && Math.abs(car.speed) > 15 && car.flags & (SLIDING | OFF_ROAD)) {
    const haze = car.flags & OFF_ROAD ? "rgb(205 180 130 / 0.25)" : "rgb(240 240 240 / 0.16)";
    for (const behind of [0.5, 0.75, 1.05]) {
      for (const sign of [1, -1])
        puff(-behind * length_m, (sign * width_m) / 2, 1.1 * behind, haze);
    }
  }
  if (car.flags & CONTACT) puff(0, 0, 0.7 * length_m, "rgb(255 200 60 / 0.45)");

  ctx.save();
  ctx.scale(length_m, width_m);
  fill(WHEELS, "#0c0d10");
  fill(BODY, paint);
  ctx.lineWidth = 0.025;
  ctx.strokeStyle = ink;
  ctx.stroke(BODY);
  ctx.fillStyle = ink;
  ctx.fillRect(0.26, -0.07, 0.24, 0.14);
  fill(GLASS, "#141a24");
  fill(WING, ink);
  if (car.flags & BRAKING) fill(BRAKE_LIGHTS, "#ff2a1f");
  ctx.restore();

  // Text needs y to point down, and a font size that browsers do not round up.
  ctx.translate(-0.08 * length_m, 0);
  ctx.rotate(-Math.PI / 2);
  ctx.scale(0.03 * width_m, -0.03 * width_m);
  Object.assign(ctx, { font: "700 20px sans-serif", textAlign: "center", textBaseline: "middle" });
  ctx.fillStyle = ink;
  ctx.fillText(number, 0, 1);
  ctx.restore();
}
