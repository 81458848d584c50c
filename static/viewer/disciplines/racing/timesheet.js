// What a race's events add up to at one tick: sector times, the fastest lap, and why cars are out.

import { countBy } from "../../events.js";

const SECTORS = 3;

export class Timesheet {
  #seats;
  #count;
  #bests;

  constructor(seats) {
    this.#seats = seats;
    this.#clear();
  }

  /** Reads on from the last call, or from the start after a seek backward. */
  at({ events, tick }) {
    const count = countBy(events, tick);
    if (count < this.#count) this.#clear();
    while (this.#count < count) this.#note(events[this.#count++]);
    return this;
  }

  /** The sectors of a car's lap. They stay until it has done the first of its next lap. */
  sectors(seat) {
    const { sectors, bests } = this.cars[seat];
    return bests.map((own, index) => {
      const seconds = sectors[index];
      if (seconds === undefined) return {};
      if (seconds === this.#bests[index]) return { seconds, tone: "best" };
      return { seconds, tone: seconds === own ? "own" : "slower" };
    });
  }

  #clear() {
    const unbeaten = () => Array(SECTORS).fill(Infinity);
    this.#count = 0;
    this.#bests = unbeaten();
    this.cars = Array.from({ length: this.#seats }, () => {
      return { sectors: [], bests: unbeaten(), totalSeconds: 0, why: null };
    });
    /** Events, or null. */
    this.fastestLap = this.firstFinish = null;
  }

  #note(event) {
    const { kind, seats, sector, seconds } = event;
    const car = this.cars[seats[0]];
    if (kind === "sector") {
      if (sector === 1) car.sectors = [];
      car.sectors[sector - 1] = seconds;
      for (const bests of [car.bests, this.#bests])
        bests[sector - 1] = Math.min(bests[sector - 1], seconds);
    }
    if (kind === "lap") car.totalSeconds += seconds;
    if (kind === "fastest_lap") this.fastestLap = event;
    if (kind === "finish") this.firstFinish ??= event;
    if (kind === "retirement") car.why = event.why;
  }
}
