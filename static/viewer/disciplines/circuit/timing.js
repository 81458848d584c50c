// The text of a race: its running order, progress and result.

import { formatTime } from "../../format.js";
import { FINISHED, WHY_OUT, isOut, ranked } from "./frames.js";

export function timing(laps, names) {
  const metres = (car) => `${Math.round(car.distance).toLocaleString("en")} m`;
  const lapTime = (seconds) => (seconds ? formatTime(seconds, 2) : "–");
  const lapOf = (car) => Math.min(Math.max(car.laps, 0) + 1, laps ?? Infinity);

  function gap(car) {
    if (isOut(car)) return "Out";
    if (car.position === 1) return car.state === FINISHED ? "Winner" : "Leader";
    if (car.laps_down > 0) return `+${car.laps_down} ${car.laps_down === 1 ? "lap" : "laps"}`;
    if (!car.gap) return "–";
    return `+${car.gap < 60 ? car.gap.toFixed(1) : formatTime(car.gap, 1)}`;
  }

  return {
    columns: ["Lap", laps ? "Gap" : "Distance", "Best"],
    order: (rows) =>
      ranked(rows).map((car) => ({
        seat: car.seat,
        cells: [String(lapOf(car)), laps ? gap(car) : metres(car), lapTime(car.best_lap)],
        note: car.state === FINISHED ? "Finished" : (WHY_OUT[car.state] ?? ""),
        out: isOut(car),
      })),
    progress(rows) {
      const [leader] = ranked(rows);
      if (!laps) return `Lap ${lapOf(leader)}`;
      return leader.state === FINISHED ? "Finish" : `Lap ${lapOf(leader)}/${laps}`;
    },
    readout(rows, seat) {
      const car = rows[seat];
      return [
        `P${car.position}`,
        isOut(car) ? WHY_OUT[car.state] : `${Math.round(Math.abs(car.speed))} km/h`,
        car.last_lap && `Last lap ${lapTime(car.last_lap)}`,
        car.damage && `Damage ${Math.round(car.damage)}`,
      ]
        .filter(Boolean)
        .join(" · ");
    },
    result(rows) {
      const [first] = ranked(rows);
      const name = names[first.seat];
      if (rows.length === 1 && isOut(first))
        return `${WHY_OUT[first.state]} after ${metres(first)}`;
      if (!laps) return `${name}${rows.length > 1 ? " wins with" : " drove"} ${metres(first)}`;
      if (first.state !== FINISHED) return `No finisher. ${name} got furthest`;
      return rows.length > 1 ? `${name} wins` : `${name} finished`;
    },
  };
}
