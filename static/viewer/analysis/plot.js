// A chart over distance, with a playhead that can be dragged. uPlot loads with the first one.

import { add } from "../elements.js";
import { countWhile } from "../search.js";

let uPlot = null;
let loading = null;

/** False until the library has loaded. */
export function canPlot() {
  loading ??= import("../../vendor/uplot/uPlot.esm.js").then((module) => (uPlot = module.default));
  return uPlot !== null;
}

/** The index of the last of these ascending values that is at most `value`, or else 0. */
export const indexOf = (values, value) =>
  Math.max(countWhile(values.length, (at) => values[at] <= value) - 1, 0);

export class Plot {
  #plot;
  #playhead;
  #observer;

  /**
   * It fills `box`. `lines` are uPlot's series, each with its `values` and any `dash` in em.
   * `pick(index)` is called as the pointer presses or drags, and `drawn(plot)` after each painting.
   */
  constructor(box, { distance, lines, range, splits, hasRuler, pick, drawn = () => {} }) {
    const style = getComputedStyle(box);
    const em = parseFloat(style.fontSize);
    const axis = {
      stroke: style.getPropertyValue("--screen-muted"),
      font: `${Math.round(0.75 * em)}px ${style.fontFamily}`,
      grid: { stroke: style.getPropertyValue("--screen-line"), width: 1 },
      ticks: { show: false },
      gap: 0.3 * em,
    };
    const metres = (_, marks) =>
      marks.map((mark) => (hasRuler ? `${mark.toLocaleString("en")} m` : ""));
    const size = () => ({ width: box.clientWidth, height: box.clientHeight });
    const options = {
      ...size(),
      padding: [0.45 * em, 1.4 * em, hasRuler ? 0 : 0.45 * em, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false }, y: range ? { range } : {} },
      axes: [
        { ...axis, size: hasRuler ? 1.4 * em : 0, space: 4.5 * em, values: metres },
        { ...axis, size: 2.6 * em, space: 1.3 * em, splits },
      ],
      series: [
        {},
        ...lines.map(({ values, dash = [], ...line }) => ({
          width: em / 9,
          dash: dash.map((length) => length * em * devicePixelRatio),
          points: { show: false },
          ...line,
        })),
      ],
      hooks: { draw: [drawn] },
    };
    const plot = new uPlot(options, [distance, ...lines.map(({ values }) => values)], box);
    this.#plot = plot;
    this.#playhead = add(plot.over, "div", "analysis-playhead");
    this.#observer = new ResizeObserver(() => box.clientWidth && plot.setSize(size()));
    this.#observer.observe(box);

    plot.over.onpointerdown = plot.over.onpointermove = (event) => {
      if (event.type === "pointerdown") plot.over.setPointerCapture(event.pointerId);
      if (!plot.over.hasPointerCapture(event.pointerId)) return;
      pick(plot.posToIdx(event.clientX - plot.over.getBoundingClientRect().left));
    };
  }

  /** Hides the playhead where `metres` is off the chart. */
  point(metres) {
    const { min, max } = this.#plot.scales.x;
    this.#playhead.hidden = !(min <= metres && metres <= max);
    this.#playhead.style.left = `${(100 * (metres - min)) / (max - min)}%`;
  }

  destroy() {
    this.#observer.disconnect();
    this.#plot.destroy();
  }
}
