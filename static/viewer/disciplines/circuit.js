// Draws circuit races, and says what their running order shows. See docs/reference/drawing.md.

import { across } from "../geometry.js";
import { analysis } from "./circuit/analysis.js";
import { findBridges } from "./circuit/crossings.js";
import { fieldPainter } from "./circuit/field.js";
import { SIDES, indexGates, readGates } from "./circuit/gates.js";
import { mapPainter } from "./circuit/map.js";
import { venuePainter } from "./circuit/paint.js";
import { buildTrack } from "./circuit/scenery.js";
import { fights } from "./racing/fights.js";
import { timing } from "./racing/timing.js";

const COUNTDOWN_TICKS = 49;
const REASONS = { 2: "Controller failed", 3: "Wrecked", 4: "Out of fuel", 5: "No progress" };
// Each car's distance counts from its own place on the grid, so it tells only roughly where it is.
const PACE = { slowest: 30, stretchM: 300, metresPerSecond: 1 / 3.6 };

export function open(presentation) {
  const { scene, rules } = presentation;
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
    fights: (rows) => fights(rows, PACE),
    ...analysis(rules),
    ...timing(presentation, {
      reasons: REASONS,
      wall: "the barrier",
      speed: ({ speed }) => `${Math.round(Math.abs(speed))} km/h`,
      damage: "Damage",
      driven: ({ distance }) => distance,
      startTick: rules.countdown ? COUNTDOWN_TICKS : 0,
    }),
  };
}
