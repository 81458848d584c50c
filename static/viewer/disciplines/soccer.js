// Draws robot soccer, and the task of following the ball. docs/drawing.md has the interface.

import { bodiesPainter, drawTrails, KITS } from "./soccer/bodies.js";
import { ballOf, between, seatOf } from "./soccer/frames.js";
import { match } from "./soccer/match.js";
import { readPitch } from "./soccer/pitch.js";

const TRAILS = {
  name: "trails",
  label: "Trails",
  title: "Where the robots and the ball have just been",
  key: "v",
  isUsual: true,
  under: drawTrails,
};

export function open(presentation) {
  const { scene, names } = presentation;
  const pitch = readPitch(scene);
  const { layers = [], ...contest } = match(presentation, pitch);

  return {
    outline: pitch.outline,
    followSpan: 1.45,
    bodyLength: scene.robot.size_m,
    smallestBodyPx: 0,
    staysUpright: true,
    cameras: ["overview", "follow", "free"],
    kits: KITS,
    layers: [...layers, TRAILS],
    between,
    drawVenue: pitch.drawVenue,
    drawMap: pitch.drawMap,
    drawBodies: bodiesPainter(scene),
    // Whichever team is followed, the camera stays with the ball.
    markers: (rows) =>
      rows
        .slice(0, -1)
        .map(({ x, y }, row) => ({ x, y, seat: seatOf(row), focus: ballOf(rows), hasNoTag: true }))
        .filter(({ seat }) => seat < names.length),
    ...contest,
  };
}
