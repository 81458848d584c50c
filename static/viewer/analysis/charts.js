// The charts of one lap, tied to the playhead.

import { add, setText } from "../elements.js";
import { formatNumber } from "../format.js";
import { canPlot, indexOf, Plot } from "./plot.js";

const COLOURS = ["#5fd4ff", "#4fdb92", "#ff7a85", "#f7c948"];

export class Charts {
  #box;
  #seek;
  #lap = null;
  #charts = [];

  constructor(box, seek) {
    this.#box = box;
    this.#seek = seek;
  }

  update(lap, tick) {
    if (!canPlot()) return;
    if (lap !== this.#lap) this.#build(lap);
    const index = indexOf(lap.ticks, tick);
    for (const { plot, reading, values, unit, range, decimals } of this.#charts) {
      plot.point(lap.distance[index]);
      setText(reading, `${formatNumber(values[index], decimals ?? (range ? 2 : 0))} ${unit ?? ""}`);
    }
  }

  #build(lap) {
    this.#lap = lap;
    for (const { plot } of this.#charts) plot.destroy();
    this.#box.replaceChildren();
    // A lap's last tick is the first of the next, to which a drag must not turn the page.
    const pick = (index) =>
      this.#seek(lap.ticks[Math.max(Math.min(index, lap.ticks.length - 2), 0)]);
    const figures = lap.series.map(({ label }) => {
      const figure = add(this.#box, "figure");
      const reading = add(add(figure, "figcaption", "", label), "b");
      const box = add(figure, "div", "analysis-plot");
      Object.assign(box, { role: "img", ariaLabel: `${label} over the lap's distance` });
      return { reading, box };
    });
    this.#charts = lap.series.map((series, index) => {
      const { values, range } = series;
      const stroke = COLOURS[index % COLOURS.length];
      const plot = new Plot(figures[index].box, {
        distance: lap.distance,
        lines: [{ values, stroke, fill: `${stroke}26` }],
        range: range ?? ((_, least, most) => [Math.min(least, 0), 1.05 * most || 1]),
        splits: range && (() => [...new Set([range[0], 0, range[1]])]),
        hasRuler: index === lap.series.length - 1,
        pick,
      });
      return { ...series, ...figures[index], plot };
    });
  }
}
