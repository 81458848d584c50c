// Paints the track on the minimap.

import { across, trace } from "./gates.js";
import { sectorStarts } from "./markings.js";

/** Gives `drawMap(ctx, view)`. */
export function mapPainter({ gates, bridges }) {
  return (ctx, { scale, width }) => {
    const road = Math.max(2.5, width / 55) / scale;
    const draw = (points, strokeStyle, lineWidth) => {
      Object.assign(ctx, { strokeStyle, lineWidth, lineJoin: "round" });
      ctx.stroke(trace(points));
    };
    const tick = (gate, colour) =>
      draw([across(gate, 1.4 * road), across(gate, -1.4 * road)], colour, 0.55 * road);
    draw(gates, "#8f99a8", road);
    for (const { deck } of bridges) {
      draw(deck.slice(1, -1), "#0c1016", 2 * road);
      draw(deck, "#8f99a8", road);
    }
    for (const gate of sectorStarts(gates)) tick(gate, "#ffd23f");
    tick(gates[0], "#fff");
  };
}
