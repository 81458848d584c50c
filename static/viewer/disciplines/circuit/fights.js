// How close each racing car is to the one that it could pass next.

import { RACING, ranked } from "./frames.js";

// Cars that crawl or stand are not fighting, however near they are.
const SLOWEST_KMH = 30;
// Each car's distance counts from its own place on the grid, so it tells only roughly where it is.
const SAME_STRETCH_M = 300;
// Of two fights that are as close, the one nearer the front matters more.
const SECONDS_PER_PLACE = 0.03;

export function fights(rows) {
  const cars = ranked(rows);
  return cars.slice(1).flatMap((attacker, index) => {
    const defender = cars[index];
    const isFight = (car) => car.state === RACING && car.speed > SLOWEST_KMH;
    if (!isFight(attacker) || !isFight(defender)) return [];
    if (Math.abs(defender.distance - attacker.distance) > SAME_STRETCH_M) return [];
    const metres = Math.hypot(defender.x - attacker.x, defender.y - attacker.y);
    const seconds = metres / (attacker.speed / 3.6);
    return {
      seats: [attacker.seat, defender.seat],
      gap: seconds + SECONDS_PER_PLACE * index,
      title: index ? `Battle for P${defender.position}` : "Battle for the lead",
    };
  });
}
