// Paints the cars and all that they leave behind, each on its own side of any bridge.

import { apart } from "../../geometry.js";
import { livery } from "../../liveries.js";
import { ranked } from "../../seats.js";
import { CarPainter } from "../racing/car.js";
import { Effects } from "./effects.js";
import { PAVED, gateAt } from "./gates.js";
import { Skids } from "./skids.js";

// How far from a car its dust can still hang.
const WAKE_M = 50;
// A car under a bridge shows through this faintly, so that it can be followed.
const THROUGH_DECK = 0.2;
// For a scene that has no grid. It only has to tell which stretch of road a car is on.
const usualSlot = (slot) => ({ behind_m: 25 + 10 * slot });

/** Gives `drawBodies(ctx, view, rows, show)`. */
export function fieldPainter(presentation, { gates, bridges, near, grid }) {
  const { scene, names } = presentation;
  const areGhosts = Boolean(presentation.ghosts);
  const skids = new Skids(scene.car, names.length);
  const effects = new Effects(scene.car, near, areGhosts);
  const painters = names.map(
    (_, seat) => new CarPainter(livery(seat, names), scene.car, areGhosts),
  );

  function along(car) {
    const slot = areGhosts ? 0 : car.seat;
    const metres = car.distance - (grid[slot] ?? usualSlot(slot)).behind_m;
    return metres - scene.length_m * Math.floor(metres / scene.length_m);
  }
  const isOnDirt = (car) => !PAVED.has(gateAt(gates, along(car)).road);
  const bridgeOver = (car) =>
    bridges.find((it) => apart(it, car) < it.radius + WAKE_M && it.spans(along(car)));

  return (ctx, view, rows, show) => {
    /** Calls `draw` for each item, keeping it off the bridge above its car, if there is one. */
    function layer(items, draw, carOf = (car) => car) {
      for (const [bridge, group] of Map.groupBy(items, (item) => bridgeOver(carOf(item)))) {
        ctx.save();
        if (bridge) ctx.clip(allBut(bridge.outline, view), "evenodd");
        group.forEach(draw);
        ctx.restore();
      }
    }
    const within = (radius) => (car) => view.sees({ x: car.x, y: car.y, radius });
    const wakes = ranked(rows).filter(within(WAKE_M));
    const cars = wakes.filter(within(2 * scene.car.length_m)).reverse();
    const drawCar = (car) => painters[car.seat].draw(ctx, car);

    const marks = skids.visible(view, show.frames.runs, show.tick);
    layer(
      marks,
      (mark) => skids.draw(ctx, mark, show),
      (mark) => mark.car,
    );
    effects.begin();
    layer(wakes, (car) => effects.drawClouds(ctx, view, car.seat, isOnDirt(car), show));
    for (const car of cars) {
      const bridge = bridgeOver(car);
      if (!bridge || !within(bridge.radius)(bridge)) continue;
      ctx.save();
      ctx.clip(bridge.outline);
      ctx.globalAlpha = THROUGH_DECK;
      drawCar(car);
      ctx.restore();
    }
    layer(cars, drawCar);
    layer(cars, (car) => effects.drawContact(ctx, car, show));
  };
}

function allBut(outline, { x, y, radius }) {
  const path = new Path2D(outline);
  path.rect(x - radius, y - radius, 2 * radius, 2 * radius);
  return path;
}
