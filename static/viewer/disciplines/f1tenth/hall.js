// Paints a map as a track of ducting on a hall's floor.

import {
  MAP_INK,
  density,
  fillBox,
  flood,
  hallColour,
  mapRoadWidth,
  quickWidth,
  stroke,
} from "../../painting.js";
import { Rings } from "./rings.js";

const DAY = { road: "#4b515c", duct: "#f08a24", mark: "#e8eaee" };
const NIGHT = { road: "#434a58", duct: "#d9781c", mark: "#c4c9d1" };
const JOINT = "rgb(128 136 150 / 0.22)";
const DUCT_M = 0.2;
const THINNEST_DUCT_PX = 2.5;
const CLOSEST_JOINTS_PX = 20;
const CHEQUER_M = 0.12;
const ARROW = new Path2D("M0 .22L.26 0 0-.22H.14L.4 0 .14 .22z");

/** Gives `drawVenue(ctx, view, dark)`. */
export function venuePainter(map) {
  const [walls, road] = [new Rings(map.walls), new Rings(map.road)];
  return (ctx, view, dark) => {
    const colours = dark ? NIGHT : DAY;
    const { scale } = view;
    flood(ctx, hallColour(dark));

    // The road then covers the inner half, so that a wall begins just where a car would hit it.
    const width = 2 * Math.max(DUCT_M, THINNEST_DUCT_PX / scale);
    Object.assign(ctx, { lineJoin: "bevel", lineCap: "round" });
    stroke(ctx, walls.line(view, width), colours.duct, width);
    ctx.fillStyle = colours.road;
    ctx.fill(road.area(view), "evenodd");

    drawJoints(ctx, view);
    drawStart(ctx, map.start, scale, colours.mark);
  };
}

/** The floor's joints show speed and size: they are 1 m apart, or from afar 10 or 100. */
function drawJoints(ctx, { x, y, radius, scale }) {
  const step = 10 ** Math.max(0, Math.ceil(Math.log10(CLOSEST_JOINTS_PX / scale)));
  Object.assign(ctx, { strokeStyle: JOINT, lineWidth: quickWidth(1 / scale, 1 / density(ctx)) });
  ctx.beginPath();
  for (let away = -Math.ceil(radius / step + 1); away <= radius / step + 1; away++) {
    const [east, north] = [x, y].map((middle) => step * (Math.round(middle / step) + away));
    ctx.moveTo(east, y - radius);
    ctx.lineTo(east, y + radius);
    ctx.moveTo(x - radius, north);
    ctx.lineTo(x + radius, north);
  }
  ctx.stroke();
}

function drawStart(ctx, { x_m, y_m, yaw, left_m, right_m }, scale, colour) {
  const count = Math.ceil((left_m + right_m) / Math.max(CHEQUER_M, 3 / scale));
  const side = (left_m + right_m) / count;
  ctx.translate(x_m, y_m);
  ctx.rotate(yaw);
  fillBox(ctx, "#1b1d22", 0, -right_m, 2 * side, left_m + right_m);
  ctx.fillStyle = colour;
  for (let at = 0; at < count; at++) ctx.fillRect((at % 2) * side, at * side - right_m, side, side);
  ctx.globalAlpha = 0.45;
  ctx.translate(2 * side + 0.3, (left_m - right_m) / 2);
  for (let arrow = 0; arrow < 3; arrow++) {
    ctx.fill(ARROW);
    ctx.translate(0.3, 0);
  }
}

/** Gives `drawMap(ctx, view)`. */
export function mapPainter({ centreline, start }) {
  const line = new Rings([centreline]);
  return (ctx, view) => {
    const width = mapRoadWidth(view);
    ctx.lineJoin = "round";
    stroke(ctx, line.line(view, width), MAP_INK, width);
    ctx.translate(start.x_m, start.y_m);
    ctx.rotate(start.yaw);
    fillBox(ctx, "#fff", -0.3 * width, -1.4 * width, 0.6 * width, 2.8 * width);
  };
}
