// Where the ball or a team has been. It adds up `heat` events, which every spectator has from the
// kick-off on, so it needs no frames and is the same after a seek.

import { countBy } from "../../events.js";
import { formatTime } from "../../format.js";
import { clamp, mix } from "../../geometry.js";
import { fill } from "../../painting.js";

const CELL_M = 0.05; // as in simulation/soccer/events.py
// Their lightness rises throughout.
const COLOURS = [[72, 20, 130], [190, 40, 110], [250, 120, 40], [255, 245, 150]];
const BLUR = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y, (2 - x * x) * (2 - y * y)]));

export function heatLayer({ scene: { pitch }, names, tick_seconds }, floor) {
  const cellsIn = (metres) => Math.ceil(metres / CELL_M - 1e-9);
  const [columns, rows] = [cellsIn(pitch.length_m), cellsIn(pitch.width_m)];
  const easel = new OffscreenCanvas(columns, rows).getContext("2d");
  let painted, pattern;
  const heatBy = ({ events, tick }) =>
    events.slice(0, countBy(events, tick)).filter(({ kind }) => kind === "heat");

  function paint(events, followed) {
    const stays = new Float32Array(columns * rows);
    for (const event of events) {
      const [cells, counts] = followed === null ? event.ball : event.teams[followed];
      cells.forEach((cell, at) => (stays[cell] += counts[at]));
    }
    const heat = stays.map((_, cell) => {
      const [x, y] = [cell % columns, Math.floor(cell / columns)];
      const near = (at, length) => clamp(at, 0, length - 1);
      const at = (dx, dy) => stays[near(y + dy, rows) * columns + near(x + dx, columns)];
      // The root keeps a place where play was stuck from hiding all the others.
      return Math.sqrt(BLUR.reduce((sum, [dx, dy, weight]) => sum + weight * at(dx, dy), 0));
    });
    const most = Math.max(...heat) || 1;
    const image = new ImageData(columns, rows);
    heat.forEach((value, cell) => image.data.set(colourOf(value / most), 4 * cell));
    easel.putImageData(image, 0, 0);
    pattern = easel.createPattern(easel.canvas, "no-repeat");
    pattern.setTransform(new DOMMatrix().scale(CELL_M).translate(-columns / 2, -rows / 2));
  }

  return {
    name: "heat",
    label: "Heat map",
    title: "Where the ball has been, or the team followed",
    key: "h",
    isUsual: false,
    needsOverview: true,
    scale: {
      title(show, followed) {
        const until = formatTime((heatBy(show).at(-1)?.tick ?? 0) * tick_seconds);
        return `${followed === null ? "Ball" : names[followed]}, from the start to ${until}`;
      },
      least: "Rarely",
      most: "Often",
      colours: COLOURS.map((it) => `rgb(${it})`),
    },
    under(ctx, view, show, followed) {
      const key = `${countBy(show.events, show.tick)} ${followed}`;
      if (key !== painted) paint(heatBy(show), followed);
      painted = key;
      fill(ctx, floor, pattern);
    },
  };
}

function colourOf(share) {
  const along = share * (COLOURS.length - 1);
  const at = Math.min(Math.floor(along), COLOURS.length - 2);
  const mixed = COLOURS[at].map((it, part) => mix(it, COLOURS[at + 1][part], along - at));
  return [...mixed, 215 * Math.min(1, 3.5 * share)];
}
