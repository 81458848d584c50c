// The telemetry of the seats that the spectator may see inside: a panel, and layers on the picture.

import { setText } from "../elements.js";
import { Charts } from "./charts.js";
import { DrivenLine, LEGEND } from "./line.js";
import { Pictures } from "./pictures.js";
import { Readings } from "./readings.js";
import { Source } from "./source.js";

const READ_AHEAD_S = 2;

export function attach({ parts, player, picture }) {
  const panel = parts.telemetry;
  if (!panel) return {};
  const readSeats = () => JSON.parse(panel.querySelector("script").textContent);
  let seats = readSeats();
  const readings = new Readings(parts);
  const pictures = new Pictures(parts.telemetryPictures);
  const charts = new Charts(parts.telemetryCharts, (tick) => player.seek(tick));
  let seat, source, moment, line, followed, wantedLap;

  function choose(number) {
    const chosen = seats.find((each) => each.seat === number);
    if (!chosen) return;
    seat = parts.telemetrySeat.value = number;
    source = new Source(chosen, () => picture.invalidate());
    moment = line = wantedLap = null;
    for (const link of [parts.telemetryCsv, parts.telemetryMenuCsv]) {
      if (chosen.url) link.href = `${chosen.url}csv`;
    }
  }

  parts.telemetrySeat.append(...seats.map((each) => new Option(each.name, each.seat)));
  parts.telemetryScale.style.background = LEGEND;
  choose(seats[0].seat);
  player.on("show", ({ clock, drawing }) => {
    seats = readSeats(); // the editor names another match with each trial
    choose(seat);
    parts.telemetrySensors.parentElement.hidden = !drawing.drawSensed;
    // A link to a seat at a tick, such as a verdict's, asks what happened there.
    if (clock.paused && seats.some((each) => each.seat === player.followed)) panel.open = true;
  });
  parts.telemetrySeat.onchange = ({ target }) => player.follow(Number(target.value));
  parts.telemetryLap.onchange = ({ target }) => (wantedLap = Number(target.value));
  panel.onchange = () => picture.invalidate();
  panel.ontoggle = () => {
    if (isOpen() && player.followed === null) player.follow(seat);
    picture.invalidate();
  };

  const isOpen = () => panel.open && player.replaying;

  function followLap(show) {
    const { laps } = moment.about;
    const select = parts.telemetryLap;
    if (select.length !== laps) {
      select.replaceChildren(
        ...Array.from({ length: laps }, (_, at) => new Option(at + 1, at + 1)),
      );
    }
    select.parentElement.hidden = parts.telemetryLine.parentElement.hidden = !laps;
    if (!laps) return;
    const present = Math.min(show.drawing.lapOf(show.rows[seat]), laps);
    const lap = source.get(`laps/${wantedLap ?? present}`);
    if (!lap) return;
    if (wantedLap) {
      player.seek(lap.ticks[0]);
      wantedLap = null;
    } else if (lap !== line?.lap) {
      line = new DrivenLine(lap);
      select.value = present;
      const [{ label, unit }] = lap.series;
      setText(parts.telemetryLeast, `${label} ${line.least}`);
      setText(parts.telemetryMost, `${line.most} ${unit}`);
      picture.invalidate();
    }
  }

  function status() {
    if (!moment) return source.status || "Loading…";
    const { sensedAt, tick, page } = moment;
    if (source.status || page.note) return source.status || page.note;
    if (sensedAt === null) return "The controller was not asked to act on this tick.";
    if (sensedAt === tick) return "";
    return `Under the lag rule, it was still working on what it sensed at tick ${sensedAt}.`;
  }

  return {
    keys: [{ keys: ["t"], label: "Telemetry", action: () => (panel.open = !panel.open) }],

    frame(show) {
      if (player.followed !== followed && player.followed !== seat) choose(player.followed);
      followed = player.followed;
      if (!isOpen()) return;
      const tick = Math.floor(show.tick);
      if (moment?.tick !== tick) moment = source.at(tick);
      if (!moment) return;
      pictures.update(moment);
      followLap(show);
      if (line) charts.update(line.lap, tick);
      if (show.clock.playing)
        source.at(tick + Math.round(READ_AHEAD_S / show.presentation.tick_seconds));
    },

    text(show) {
      panel.hidden = !(show && player.replaying);
      for (const link of [parts.telemetryCsv, parts.telemetryMenuCsv]) {
        link.hidden = panel.hidden || !link.href;
      }
      if (panel.hidden || !panel.open) return;
      setText(parts.telemetryStatus, status());
      setText(parts.telemetryTick, moment ? `Tick ${moment.tick}` : "");
      panel.toggleAttribute("data-stale", !moment);
      parts.telemetryLegend.hidden = !(line && parts.telemetryLine.checked);
      if (moment) readings.update(moment);
    },

    under(ctx, view, show) {
      if (!isOpen()) return;
      if (parts.telemetryLine.checked) line?.draw(ctx, view, show.drawing.bodyLength);
      if (!parts.telemetrySensors.checked || !moment || moment.sensedAt === null) return;
      const { sensed, sensedAt, about, tick } = moment;
      // Between two ticks, the readings go with the body on screen.
      const rows = sensedAt === tick ? show.rows : show.frames.at(sensedAt);
      const before = source.at(Math.max(sensedAt - 1, 0))?.did;
      if (rows) show.drawing.drawSensed?.(ctx, view, rows[seat], sensed, about.setup, before);
    },
  };
}
