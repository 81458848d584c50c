// Paints the floor, the walls and the obstacles from above, and finds how far a robot can see.

import { MAP_INK, fill, fillBox, flood, hallColour, stroke } from "../../painting.js";
import { readMesh } from "./sight.js";

const FLOOR = "#546460";
const NIGHT_SHADE = "rgb(8 12 20 / 0.35)";

export function readFloor({ width_m: width, depth_m: depth, obstacles, camera }) {
  // From above, the faces that point up are all there is to see.
  const { vertices, faces } = readMesh(camera.meshes.venue);
  const tops = faces
    .filter(({ normal }) => normal[2] > 0.5)
    .map(({ corners, colour }) => ({
      path: new Path2D(`M${corners.map((at) => vertices[at].slice(0, 2)).join("L")}z`),
      height: vertices[corners[0]][2],
      colour: `rgb(${colour})`,
    }))
    .sort((a, b) => a.height - b.height);
  const screens = obstacles.filter(({ height }) => height >= camera.eye_height_m);

  return {
    outline: [0, width].flatMap((x) => [0, depth].map((y) => ({ x, y }))),
    drawVenue(ctx, { scale }, dark) {
      flood(ctx, hallColour(dark));
      fillBox(ctx, FLOOR, 0, 0, width, depth);
      for (const { path, height } of tops) if (height) stroke(ctx, path, "#2b333b", 2 / scale);
      for (const { path, colour } of tops) fill(ctx, path, colour);
      if (dark) flood(ctx, NIGHT_SHADE);
    },
    drawMap(ctx, { scale }) {
      Object.assign(ctx, { strokeStyle: MAP_INK, fillStyle: MAP_INK, lineWidth: 1.5 / scale });
      ctx.strokeRect(0, 0, width, depth);
      for (const box of obstacles) ctx.fillRect(box.x, box.y, box.width, box.depth);
    },

    /** The metres from a point to the first wall or obstacle that hides what is behind it. */
    reach({ x, y }, angle) {
      const [east, north] = [Math.cos(angle), Math.sin(angle)];
      const span = (from, size, step) => [from / step, (from + size) / step];
      const walls = [span(-x, width, east), span(-y, depth, north)];
      let nearest = Math.min(...walls.map((pair) => Math.max(...pair)));
      for (const box of screens) {
        const [along, up] = [span(box.x - x, box.width, east), span(box.y - y, box.depth, north)];
        const enters = Math.max(Math.min(...along), Math.min(...up));
        const leaves = Math.min(Math.max(...along), Math.max(...up));
        if (enters > 0 && enters < leaves) nearest = Math.min(nearest, enters);
      }
      return nearest;
    },
  };
}
