// Draws circuit races, and says what their running order shows. docs/viewer.md has the interface.

import { drawCar } from "./circuit/car.js";
import { fights } from "./circuit/fights.js";
import { isOut, ranked } from "./circuit/frames.js";
import { SIDES, across, readGates, trace } from "./circuit/gates.js";
import { drawTrack } from "./circuit/paint.js";
import { buildTrack } from "./circuit/scenery.js";
import { timing } from "./circuit/timing.js";

export function open({ scene, rules, names }) {
  const gates = readGates(scene);
  const shapes = buildTrack(gates);
  const centreLine = trace(gates.map((gate) => across(gate, 0)));
  const outline = gates.flatMap((gate) =>
    SIDES.map(([side, sign]) => across(gate, sign * gate[side].wall)),
  );

  return {
    outline,
    followSpan: 110,
    bodyLength: scene.car.length_m,
    drawVenue: (ctx, view, dark) => drawTrack(ctx, view, shapes, Number(dark)),
    drawMap(ctx, { scale }) {
      Object.assign(ctx, { strokeStyle: "#aab3c0", lineWidth: 2.5 / scale, lineJoin: "round" });
      ctx.stroke(centreLine);
      ctx.strokeStyle = "#fff";
      ctx.stroke(trace([across(gates[0], 5 / scale), across(gates[0], -5 / scale)]));
    },
    drawBodies(ctx, view, rows) {
      for (const car of ranked(rows).reverse()) {
        if (view.sees({ ...car, radius: 15 })) drawCar(ctx, car, scene.car);
      }
    },
    markers: (rows) => ranked(rows).map((car) => ({ ...car, out: isOut(car) })),
    fights,
    ...timing(rules.laps, names),
  };
}
