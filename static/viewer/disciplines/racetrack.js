// Draws the grid racetrack. The unit is a cell, and the cell in column x and row y is at (x, -y).

import { readBoard } from "./racetrack/board.js";
import { carsPainter } from "./racetrack/cars.js";
import { between } from "./racetrack/motion.js";
import { pathsPainter } from "./racetrack/paths.js";
import { scoring } from "./racetrack/scoring.js";

export function open(presentation) {
  const board = readBoard(presentation.scene);
  const paths = {
    name: "paths",
    label: "Paths",
    title: "Each car's path in this episode",
    key: "h",
    isUsual: true,
    under: pathsPainter(presentation.names),
  };

  return {
    outline: board.outline,
    followSpan: 15,
    bodyLength: 1,
    staysUpright: true,
    cameras: ["overview", "follow", "free"],
    layers: [paths, ...board.layers],
    between,
    drawVenue: board.drawVenue,
    drawMap: board.drawMap,
    ...carsPainter(presentation),
    ...scoring(presentation),
  };
}
