// Draws the arena from above, beside what one robot sees. See docs/reference/drawing.md.

import { ranked } from "../seats.js";
import { bodies } from "./arena/bodies.js";
import { readFloor } from "./arena/floor.js";
import { ALIVE, between } from "./arena/frames.js";
import { monitor } from "./arena/monitor.js";
import { scoring } from "./arena/scoring.js";

export function open(presentation) {
  const { scene, names } = presentation;
  const floor = readFloor(scene);
  const { drawSigns, ...painters } = bodies(presentation, floor);
  const { layout, drawMonitor } = monitor(presentation);

  return {
    outline: floor.outline,
    followSpan: 12,
    bodyLength: 2 * scene.robot_radius_m,
    smallestBodyPx: 20,
    staysUpright: true,
    isTall: true,
    cameras: ["overview", "follow", "chase", "free"],
    between,
    layout,
    drawVenue: floor.drawVenue,
    drawMap: floor.drawMap,
    markers: (rows) =>
      ranked(rows.slice(0, names.length)).map((robot) => {
        const isAlive = robot.state === ALIVE;
        return { ...robot, out: !isAlive, hasBar: isAlive };
      }),
    screen(...given) {
      drawSigns(...given);
      drawMonitor(...given);
    },
    ...painters,
    ...scoring(presentation),
  };
}
