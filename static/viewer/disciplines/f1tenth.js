// Draws F1TENTH races. docs/reference/drawing.md has the interface.

import { carsPainter } from "./f1tenth/cars.js";
import { mapPainter, venuePainter } from "./f1tenth/hall.js";
import { readRing } from "./f1tenth/rings.js";
import { lidar } from "./f1tenth/scan.js";
import { fights } from "./racing/fights.js";
import { timing } from "./racing/timing.js";

const REASONS = { 2: "Controller failed", 3: "Crashed", 4: "No progress", 5: "Rammed a car" };
const PACE = { slowest: 1, stretchM: 15, metresPerSecond: 1 };
const OUTLINE_POINTS = 2000;

export function open(presentation) {
  const { scene, names, ghosts } = presentation;
  // A solo run starts on the line, from which frames count the distance.
  const grid = (names.length > 1 && !ghosts && scene.decor?.behind_m) || [];
  const map = {
    walls: scene.walls.map(readRing),
    road: scene.road.map(readRing),
    centreline: readRing(scene.centreline),
    start: scene.start,
  };
  const edge = map.road.flat();
  const stride = Math.ceil(edge.length / OUTLINE_POINTS);

  return {
    outline: edge.filter((_, at) => at % stride === 0),
    followSpan: 11,
    bodyLength: scene.car.length_m,
    smallestBodyPx: 20,
    drawVenue: venuePainter(map),
    drawMap: mapPainter(map),
    drawBodies: carsPainter(presentation),
    fights: (rows) => fights(rows, PACE),
    ...lidar(presentation, map.walls),
    ...timing(presentation, {
      reasons: REASONS,
      wall: "the wall",
      speed: ({ speed }) => `${speed.toFixed(1)} m/s`,
      damage: "Collisions",
      driven: ({ distance, seat }) => distance + (grid[seat] ?? 0),
      startTick: 0,
    }),
  };
}
