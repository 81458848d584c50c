// What every race of laps has: its running order, progress, signals and result.

import { counted, formatTime } from "../../format.js";
import { ranked } from "../../seats.js";
import { commentary } from "./commentary.js";
import { FINISHED, isOut } from "./frames.js";
import { Timesheet } from "./timesheet.js";

const GO_S = 1.5;
const FLAG_S = 5;
const TONES = { best: "Fastest of all", own: "Own best", slower: "Slower" };

/**
 * `reasons` says by state why a car is out, `wall` names what it can hit, `speed(car)` gives text,
 * `damage` names that channel, `driven(car)` gives metres, and the cars stand until `startTick`.
 */
export function timing({ rules: { laps }, names }, particulars) {
  const { reasons, wall, speed, damage, driven, startTick } = particulars;
  const timesheet = new Timesheet(names.length);
  const metres = (car) => `${Math.round(driven(car)).toLocaleString("en")} m`;
  const lapTime = (seconds) => (seconds ? formatTime(seconds, 2) : "–");
  const gapTime = (gap, places) => (gap < 60 ? gap.toFixed(places) : formatTime(gap, places));
  const sectorTime = (seconds, tone) => `${seconds.toFixed(2)} s, ${TONES[tone].toLowerCase()}`;
  const lapOf = (car) => Math.min(Math.max(car.laps, 0) + 1, laps ?? Infinity);

  function gap(car) {
    if (isOut(car)) return "Out";
    if (car.position === 1) return car.state === FINISHED ? "Winner" : "Leader";
    if (car.laps_down > 0) return `+${counted(car.laps_down, "lap")}`;
    if (!car.gap) return "–";
    return `+${gapTime(car.gap, 1)}`;
  }

  /** Without `show`, it has only what the frame says. */
  function line(car, show) {
    const sheet = show && timesheet.at(show);
    const { seat, last_lap: last, best_lap: best } = car;
    const bestTone = best === sheet?.fastestLap?.seconds ? "best" : "";
    const lastTone = last && last === best ? bestTone || "own" : "";
    return {
      seat,
      cells: [laps ? gap(car) : metres(car), String(lapOf(car)), lapTime(last), lapTime(best)],
      tones: ["", "", lastTone, bestTone],
      splits: sheet?.sectors(seat).map(({ seconds, tone }, index) => ({
        text: `Sector ${index + 1}: ${tone ? sectorTime(seconds, tone) : "no time yet"}`,
        tone,
      })),
      gained: isOut(car) || show?.presentation.ghosts ? 0 : seat + 1 - car.position,
      note: car.state === FINISHED ? "Finished" : whyOut(car, sheet?.cars[seat]),
      out: isOut(car),
    };
  }

  const whyOut = (car, times) => times?.why ?? reasons[car.state] ?? "";

  function score(car, seat) {
    const times = timesheet.cars[seat];
    if (!laps) return metres({ ...car, seat });
    if (car.state !== FINISHED) return whyOut(car, times) || "Did not finish";
    if (car.position > 1) return `+${gapTime(car.gap, 2)}`;
    return timesheet.firstFinish ? formatTime(times.totalSeconds, 2) : "";
  }

  return {
    columns: [laps ? "Gap" : "Distance", "Lap", "Last", "Best"],
    splits: "Sectors",
    legend: Object.entries(TONES).map(([tone, text]) => ({ tone, text })),
    incidents: ["retirement", "spin", "contact", "overtake"],
    markers: (rows) => ranked(rows).map((car) => ({ ...car, out: isOut(car) })),
    lapOf: (car) => Math.max(car.laps, 0) + 1,
    order: (rows, show) => ranked(rows).map((car) => line(car, show)),
    tell: commentary(names, wall),
    signal(show) {
      const { tick, presentation } = show;
      const since = (then) => (tick - then) * presentation.tick_seconds;
      if (tick <= startTick)
        return { kind: "ready", text: "Ready", lit: (tick + 1) / (startTick + 1) };
      if (since(startTick) < GO_S) return { kind: "go", text: "Go" };
      const { firstFinish } = timesheet.at(show);
      if (firstFinish && since(firstFinish.tick) < FLAG_S)
        return { kind: "flag", text: "Chequered flag" };
      return null;
    },
    summary(show) {
      const { fastestLap: lap } = timesheet.at(show);
      return {
        scores: show.rows.map(score),
        remark: lap && `Fastest lap ${formatTime(lap.seconds, 3)} · ${names[lap.seats[0]]}`,
      };
    },
    progress(rows) {
      const [leader] = ranked(rows);
      if (!laps) return `Lap ${lapOf(leader)}`;
      return leader.state === FINISHED ? "Finish" : `Lap ${lapOf(leader)}/${laps}`;
    },
    readout(rows, seat) {
      const car = rows[seat];
      return [
        `P${car.position}`,
        isOut(car) ? reasons[car.state] : speed(car),
        car.last_lap && `Last lap ${lapTime(car.last_lap)}`,
        car.damage && `${damage} ${Math.round(car.damage)}`,
      ]
        .filter(Boolean)
        .join(" · ");
    },
    result(rows) {
      const [first] = ranked(rows);
      const name = names[first.seat];
      if (rows.length === 1 && isOut(first))
        return `${reasons[first.state]} after ${metres(first)}`;
      if (!laps) return `${name}${rows.length > 1 ? " wins with" : " drove"} ${metres(first)}`;
      if (first.state !== FINISHED) return `No finisher. ${name} got furthest`;
      return rows.length > 1 ? `${name} wins` : `${name} finished`;
    },
  };
}
