// Draws circuit races, and says what their running order shows. docs/drawing.md has the interface.

import { analysis } from "./circuit/analysis.js";
import { findBridges } from "./circuit/crossings.js";
import { fieldPainter } from "./circuit/field.js";
import { fights } from "./circuit/fights.js";
import { isOut, ranked } from "./circuit/frames.js";
import { SIDES, across, indexGates, readGates } from "./circuit/gates.js";
import { mapPainter } from "./circuit/map.js";
import { venuePainter } from "./circuit/paint.js";
import { buildTrack } from "./circuit/scenery.js";
import { timing } from "./circuit/timing.js";

export function open(presentation) {
  const { scene, rules, names } = presentation;
  const gates = readGates(scene);
  const near = indexGates(gates);
  const track = { gates, near, bridges: findBridges(gates, near), grid: scene.decor?.grid ?? [] };
  const outline = gates.flatMap((gate) =>
    SIDES.map(([side, sign]) => across(gate, sign * gate[side].wall)),
  );

  return {
    outline,
    followSpan: 84,
    bodyLength: scene.car.length_m,
    drawVenue: venuePainter(buildTrack(track)),
    drawMap: mapPainter(track),
    drawBodies: fieldPainter(presentation, track),
    markers: (rows) => ranked(rows).map((car) => ({ ...car, out: isOut(car) })),
    fights,
    ...analysis(rules),
    ...timing(rules.laps, names),
  };
}
