// The text of a race: its running order, progress, signals and result.

import { formatTime } from "../../format.js";
import { commentary } from "./commentary.js";
import { FINISHED, WHY_OUT, isOut, ranked } from "./frames.js";
import { Timesheet } from "./timesheet.js";

const COUNTDOWN_TICKS = 49;
const GO_S = 1.5;
const FLAG_S = 5;

export function timing(laps, names) {
  const timesheet = new Timesheet(names.length);
  const metres = (car) => `${Math.round(car.distance).toLocaleString("en")} m`;
  const lapTime = (seconds) => (seconds ? formatTime(seconds, 2) : "–");
  const gapTime = (gap, places) => (gap < 60 ? gap.toFixed(places) : formatTime(gap, places));
  const lapOf = (car) => Math.min(Math.max(car.laps, 0) + 1, laps ?? Infinity);

  function gap(car) {
    if (isOut(car)) return "Out";
    if (car.position === 1) return car.state === FINISHED ? "Winner" : "Leader";
    if (car.laps_down > 0) return `+${car.laps_down} ${car.laps_down === 1 ? "lap" : "laps"}`;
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
        text: `Sector ${index + 1}: ${tone ? `${seconds.toFixed(2)} s` : "no time yet"}`,
        tone,
      })),
      gained: isOut(car) || show?.presentation.ghosts ? 0 : seat + 1 - car.position,
      note: car.state === FINISHED ? "Finished" : whyOut(car, sheet?.cars[seat]),
      out: isOut(car),
    };
  }

  const whyOut = (car, times) => times?.why ?? WHY_OUT[car.state] ?? "";

  function score(car, seat) {
    const times = timesheet.cars[seat];
    if (!laps) return metres(car);
    if (car.state !== FINISHED) return whyOut(car, times) || "Did not finish";
    if (car.position > 1) return `+${gapTime(car.gap, 2)}`;
    return timesheet.firstFinish ? formatTime(times.totalSeconds, 2) : "";
  }

  return {
    columns: [laps ? "Gap" : "Distance", "Lap", "Last", "Best"],
    splits: "Sectors",
    order: (rows, show) => ranked(rows).map((car) => line(car, show)),
    tell: commentary(names),
    signal(show) {
      const { tick, presentation } = show;
      const start = presentation.rules.countdown ? COUNTDOWN_TICKS : 0;
      const since = (then) => (tick - then) * presentation.tick_seconds;
      if (tick <= start) return { kind: "ready", text: "Ready", lit: (tick + 1) / (start + 1) };
      if (since(start) < GO_S) return { kind: "go", text: "Go" };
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
