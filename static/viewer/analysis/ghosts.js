// In a ghost race, the time that each run gains and loses against one of them.

import { add, setText } from "../elements.js";
import { formatNumber } from "../format.js";
import { badge, brightened, livery } from "../liveries.js";
import { canPlot, indexOf, Plot } from "./plot.js";

// With more, it starts closed: they are watched as a race, whose end the chart would give away.
const MOST_RUNS_OPEN = 4;
const DASHES = [[], [0.6, 0.3], [0.2, 0.2]];
const WHOLE_RUN = 0;

export function attach({ parts, player }) {
  const { ghosts: panel, ghostsAgainst: against, ghostsLap: lap } = parts;
  let chart = null;

  const forget = () => {
    chart?.plot.destroy();
    chart = null;
  };
  against.onchange = forget;
  lap.onchange = () => {
    forget();
    const { ghosts, tick_seconds } = player.show.presentation;
    const seconds = ghosts.seconds[against.value][marksOf(ghosts, Number(lap.value)).first];
    if (Number(lap.value) !== WHOLE_RUN && seconds) player.seek(Math.ceil(seconds / tick_seconds));
  };

  player.on("show", ({ presentation: { ghosts, names } }) => {
    forget();
    if (!ghosts?.seconds) return;
    const marks = ghosts.seconds.map(({ length }) => length);
    const furthest = Math.max(...marks);
    const laps = Math.ceil(((furthest - 1) * ghosts.step_m) / ghosts.lap_m);
    const numbers = Array.from({ length: laps }, (_, at) => new Option(`Lap ${at + 1}`, at + 1));
    lap.replaceChildren(new Option("Whole run", WHOLE_RUN), ...numbers);
    against.replaceChildren(...names.map((name, seat) => new Option(name, seat)));
    against.value = marks.indexOf(furthest);
    parts.ghostsCut.hidden = !ghosts.is_cut_short;
    panel.open = names.length <= MOST_RUNS_OPEN;
  });

  return {
    keys: [
      {
        keys: ["g"],
        label: "Time chart of a ghost race",
        action: () => (panel.open = !panel.open),
      },
    ],

    frame({ presentation, tick }) {
      if (panel.hidden || !panel.open || !presentation.ghosts?.seconds || !canPlot()) return;
      chart ??= build(parts, presentation, Number(against.value), Number(lap.value), player);
      const { distance, first, times } = chart;
      chart.index = indexOf(times, tick * presentation.tick_seconds) - first;
      chart.plot.point(distance[chart.index]);
    },

    text(show) {
      // In a show it is live, and the chart would tell what has not aired.
      panel.hidden = !(player.replaying && show?.presentation.ghosts?.seconds?.length > 1);
      for (const { reading, values } of chart?.lines ?? []) {
        const seconds = values[chart.index] ?? null;
        const digits = formatNumber(seconds, 2);
        setText(reading, seconds === null ? digits : `${digits > 0 ? "+" : ""}${digits} s`);
      }
    },
  };
}

/** The marks along the track that lie in a lap, or in the whole run. */
function marksOf({ lap_m, step_m }, lap) {
  if (lap === WHOLE_RUN) return { startM: 0, first: 0, end: Infinity };
  const startM = (lap - 1) * lap_m;
  return { startM, first: Math.ceil(startM / step_m), end: Math.floor((lap * lap_m) / step_m) + 1 };
}

function build(parts, { ghosts, names, tick_seconds }, reference, lap, player) {
  const { startM, first, end } = marksOf(ghosts, lap);
  const times = ghosts.seconds[reference];
  const own = times.slice(first, end);
  const distance = own.map((_, at) => (first + at) * ghosts.step_m - startM);
  parts.ghostsShort.hidden = own.length > 1;
  parts.ghostsLegend.replaceChildren();
  const lines = ghosts.seconds.map((run, seat) => {
    // A single lap starts level.
    const carried = lap > 1 ? run[first] - own[0] : 0;
    const values = own.map((seconds, at) =>
      first + at < run.length ? run[first + at] - seconds - carried : null,
    );
    const { number, paint } = livery(seat, names);
    const item = add(parts.ghostsLegend, "li");
    item.append(badge(seat, names));
    add(item, "span", "", names[seat]);
    return { values, number, stroke: brightened(paint), reading: add(item, "b") };
  });
  const plot = new Plot(parts.ghostsChart, {
    distance,
    lines: lines.map(({ values, stroke }, seat) => ({
      values,
      stroke,
      dash: DASHES[seat % DASHES.length],
    })),
    hasRuler: true,
    pick: (index) => own.length && player.seek(Math.ceil(own[index] / tick_seconds)),
    drawn: (drawn) => numberEnds(drawn, lines),
  });
  return { plot, lines, distance, first, times, index: 0 };
}

function numberEnds(plot, lines) {
  const { ctx } = plot;
  ctx.save();
  Object.assign(ctx, { font: plot.axes[0].font[0], textAlign: "left", textBaseline: "middle" });
  for (const { values, number, stroke } of lines) {
    const last = values.findLastIndex((value) => value !== null);
    if (last < 0) continue;
    ctx.fillStyle = stroke;
    const x = plot.valToPos(plot.data[0][last], "x", true) + 4 * devicePixelRatio;
    ctx.fillText(number, x, plot.valToPos(values[last], "y", true));
  }
  ctx.restore();
}
