// Paints the track on the minimap.

import { across } from "../../geometry.js";
import { MAP_INK, mapRoadWidth, stroke, trace } from "../../painting.js";
import { sectorStarts } from "./markings.js";

/** Gives `drawMap(ctx, view)`. */
export function mapPainter({ gates, bridges }) {
  return (ctx, view) => {
    const road = mapRoadWidth(view);
    const draw = (points, colour, width) => stroke(ctx, trace(points), colour, width);
    ctx.lineJoin = "round";
    const tick = (gate, colour) =>
      draw([across(gate, 1.4 * road), across(gate, -1.4 * road)], colour, 0.55 * road);
    draw(gates, MAP_INK, road);
    for (const { deck } of bridges) {
      draw(deck.slice(1, -1), "#0c1016", 2 * road);
      draw(deck, MAP_INK, road);
    }
    for (const gate of sectorStarts(gates)) tick(gate, "#ffd23f");
    tick(gates[0], "#fff");
  };
}
