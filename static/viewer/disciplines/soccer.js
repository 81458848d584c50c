// Draws robot soccer, and the task of following the ball. See docs/reference/drawing.md.

import { bodiesPainter, trailsLayer } from "./soccer/bodies.js";
import { following } from "./soccer/following.js";
import { between } from "./soccer/frames.js";
import { match } from "./soccer/match.js";
import { readPitch } from "./soccer/pitch.js";

// A camera goes only this share of the way to the ball, and so shows the pitch and not the hall.
const PULL = 0.65;

export function open(presentation) {
  const { scene, names } = presentation;
  const pitch = readPitch(scene);
  const task = scene.follow ? following : match;
  const { cast, layers = [], ...contest } = task(presentation, pitch);

  return {
    outline: pitch.outline,
    followSpan: 1.45,
    bodyLength: scene.robot.size_m,
    smallestBodyPx: 0,
    staysUpright: true,
    cameras: ["overview", "follow", "free"],
    layers: [...layers, trailsLayer(presentation, cast)],
    between,
    drawVenue: pitch.drawVenue,
    drawMap: pitch.drawMap,
    drawBodies: bodiesPainter(scene, cast),
    markers: (rows) =>
      cast.flatMap(({ seat, ballRow }, row) => {
        const focus = { x: PULL * rows[ballRow].x, y: PULL * rows[ballRow].y };
        return seat < names.length ? { ...rows[row], seat, focus, hasNoTag: true } : [];
      }),
    ...contest,
  };
}
