// Paints the items and the robots, with their fields of view, life bars, gains and losses.

import { recentEvents } from "../../events.js";
import { livery } from "../../liveries.js";
import { reducedMotion } from "../../media.js";
import { atPose, fill, fillBox, stroke } from "../../painting.js";
import { ALIVE, CUBE, PYRAMID, ROBOT, chosenOf, lifeBars } from "./frames.js";
import { gainText } from "./scoring.js";

const part = (path, paint) => [new Path2D(path), paint];
// In their own widths. A pyramid is drawn from the side, so that shapes differ as well as colours.
const ITEMS = {
  [PYRAMID]: [
    part("M0 .6L-.58-.42L.12-.55z", "#ffe020"),
    part("M0 .6L.12-.55L.58-.36z", "#d9a900"),
  ],
  [CUBE]: [
    part("M-.45-.45h.7v.7h-.7z", "#f03a34"),
    part("M-.45 .25h.7l.2.2h-.7z", "#ff8a80"),
    part("M.25-.45l.2.2v.7l-.2-.2z", "#b01c18"),
  ],
};
const ITEM_M = 0.8;
const SMALLEST_ITEM_PX = 9;
// In radii, facing +x.
const WHEELS = new Path2D("M-.5 .7h1v.35h-1zM-.5-1.05h1v.35h-1z");
const SHELL = new Path2D("M.88 0a.88.88 0 1 0 0 .001z");
const LENS = new Path2D("M.45 .22L1.05 .38V-.38L.45-.22z");
// Only the chosen robot's field of view goes all the way.
const [SHORT_VIEW_M, SHORT_RAYS, LONG_RAYS] = [2, 8, 90];
const GAIN_S = 1.5;

/** Gives `layers`, `under` and `drawBodies`, and `drawSigns` for the screen. */
export function bodies({ scene, names, tick_seconds }, floor) {
  const fov = (scene.camera.lens.fov_deg * Math.PI) / 180;

  function drawFieldOfView(ctx, robot, isChosen) {
    const [rays, furthest] = isChosen ? [LONG_RAYS, Infinity] : [SHORT_RAYS, SHORT_VIEW_M];
    ctx.beginPath();
    ctx.moveTo(robot.x, robot.y);
    for (let ray = 0; ray <= rays; ray++) {
      const angle = robot.heading + fov * (ray / rays - 0.5);
      const reach = Math.min(floor.reach(robot, angle), furthest);
      ctx.lineTo(robot.x + reach * Math.cos(angle), robot.y + reach * Math.sin(angle));
    }
    ctx.fillStyle = `rgb(235 245 255 / ${isChosen ? 0.2 : 0.26})`;
    ctx.fill();
  }

  const sight = {
    name: "sight",
    label: "Sight",
    title: "Each robot's field of view",
    key: "v",
    isUsual: true,
    under(ctx, view, { rows }, followed) {
      const chosen = chosenOf(rows, followed);
      rows.forEach((row, at) => {
        if (row.kind === ROBOT && row.state === ALIVE) drawFieldOfView(ctx, row, at === chosen);
      });
    },
  };

  function drawGains(ctx, view, show, clearance) {
    const { tick, rows } = show;
    const ticks = GAIN_S / tick_seconds;
    const font = `700 ${Math.max(15, view.width / 50)}px "Barlow", sans-serif`;
    Object.assign(ctx, { font, textAlign: "center", lineJoin: "round", lineWidth: 4 });
    for (const event of recentEvents(show, GAIN_S)) {
      if (event.kind !== "pyramid" && event.kind !== "cube") continue;
      const { x, y } = view.toScreen(rows[event.seats[0]]);
      const age = reducedMotion.matches ? 0 : (tick - event.tick) / ticks;
      const words = [gainText(event), x, y - clearance - 4 - 16 * age];
      ctx.globalAlpha = Math.min(1, 3 * (1 - age));
      Object.assign(ctx, { strokeStyle: "#10141a" }).strokeText(...words);
      ctx.fillStyle = event.kind === "cube" ? "#ff8a80" : "#ffe020";
      ctx.fillText(...words);
    }
    ctx.globalAlpha = 1;
  }

  return {
    layers: [sight],

    // Not with the bodies, since the items show even where numbers stand in for the robots.
    under(ctx, view, { rows }) {
      const width = Math.max(ITEM_M, SMALLEST_ITEM_PX / view.scale);
      for (const { kind, x, y, size } of rows.slice(names.length)) {
        if (!size) continue;
        atPose(ctx, { x, y, heading: -view.angle }, size * width, () => {
          for (const [path, paint] of ITEMS[kind]) fill(ctx, path, paint);
        });
      }
    },

    drawBodies(ctx, view, rows) {
      names.forEach((_, seat) => {
        const { paint, ink, pattern } = livery(seat, names);
        atPose(ctx, rows[seat], scene.robot_radius_m, () => {
          ctx.globalAlpha = rows[seat].state === ALIVE ? 1 : 0.35;
          fill(ctx, WHEELS, "#10141a");
          fill(ctx, SHELL, paint);
          stroke(ctx, SHELL, "#f0f4fa", 0.1);
          fill(ctx, LENS, "#f0f4fa");
          ctx.transform(0.09, 0, 0, 0.09, -0.55, -0.45);
          fill(ctx, new Path2D(pattern), ink);
        });
      });
    },

    drawSigns(ctx, view, show) {
      const robots = show.rows.slice(0, names.length);
      const clearance = Math.max(1.1 * scene.robot_radius_m * view.scale, view.width / 88, 8) + 2;
      const [width, height] = [2.2 * clearance, Math.max(3, clearance / 4)];
      lifeBars(robots, scene.life_s).forEach(({ share, paint }, seat) => {
        if (robots[seat].state !== ALIVE) return;
        const { x, y } = view.toScreen(robots[seat]);
        const [left, top] = [x - width / 2, y + clearance + 1];
        fillBox(ctx, "#10141a", left - 1, top - 1, width + 2, height + 2);
        fillBox(ctx, paint, left, top, share * width, height);
      });
      drawGains(ctx, view, show, clearance);
    },
  };
}
