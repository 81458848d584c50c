// How close each racing car is to the one that it could pass next.

import { apart } from "../../geometry.js";
import { ranked } from "../../seats.js";
import { RACING } from "./frames.js";

// Of two fights that are as close, the one nearer the front matters more.
const SECONDS_PER_PLACE = 0.03;

/**
 * Cars under the `slowest` speed are not fighting, however near they are. Nor are two whose
 * distances differ by more than `stretchM`. `metresPerSecond` is what a speed of 1 is.
 */
export function fights(rows, { slowest, stretchM, metresPerSecond }) {
  const cars = ranked(rows);
  return cars.slice(1).flatMap((attacker, index) => {
    const defender = cars[index];
    const isFight = (car) => car.state === RACING && car.speed > slowest;
    if (!isFight(attacker) || !isFight(defender)) return [];
    if (Math.abs(defender.distance - attacker.distance) > stretchM) return [];
    const seconds = apart(defender, attacker) / (attacker.speed * metresPerSecond);
    return {
      seats: [attacker.seat, defender.seat],
      gap: seconds + SECONDS_PER_PLACE * index,
      title: index ? `Battle for P${defender.position}` : "Battle for the lead",
    };
  });
}
