// The numbers of one tick, and what the controller printed up to it.

import { add, setText } from "../elements.js";
import { formatNumber } from "../format.js";

const PRINTS_SHOWN = 20;
const CHARACTERS_SHOWN = 5000; // of one tick's output
const SHORT_LIST = 5;

export class Readings {
  #parts;
  #about = null;
  #cells = {};
  #printed = [];

  constructor(parts) {
    this.#parts = parts;
  }

  /** `moment` is from `Source.at`. */
  update(moment) {
    const { telemetryDid, telemetrySensed } = this.#parts;
    if (moment.about !== this.#about) {
      this.#about = moment.about;
      this.#cells = {
        did: build(telemetryDid, moment.about.controls, moment.did),
        sensed: build(telemetrySensed, moment.about.sensors, moment.sensed),
      };
    }
    for (const [group, cells] of Object.entries(this.#cells)) {
      for (const [name, spans] of Object.entries(cells)) {
        const values = [moment[group][name]].flat(Infinity);
        spans.forEach((span, at) => setText(span, digits(values[at], spans.length > 1)));
      }
    }
    this.#showPrinted(moment);
  }

  #showPrinted({ tick, page, about }) {
    const shown = [page, tick];
    if (shown.every((value, index) => value === this.#printed[index])) return;
    this.#printed = shown;
    const list = this.#parts.telemetryPrinted;
    const lines = page.printed.filter(([at]) => at <= tick).slice(-PRINTS_SHOWN);
    list.replaceChildren();
    for (const [at, text] of lines) {
      const line = add(list, "p");
      line.ariaCurrent = at === tick ? "true" : null;
      add(line, "b", "", at < 0 ? "start" : String(at));
      const isLong = text.length > CHARACTERS_SHOWN;
      add(line, "samp", "", isLong ? `…${text.slice(-CHARACTERS_SHOWN)}` : text);
    }
    if (!lines.length) {
      const advice = "It printed nothing. Whatever it prints appears here, on its tick.";
      add(list, "span", "", about.has_printed ? "Nothing yet." : advice);
    }
    list.scrollTop = list.scrollHeight;
  }
}

/** Gives the elements that hold each name's values. Lists come last, the longest at the end. */
function build(list, units, sample) {
  const sizeOf = (name) => [sample[name]].flat(Infinity).length;
  const names = Object.keys(units).sort((a, b) => sizeOf(a) - sizeOf(b));
  list.replaceChildren();
  return Object.fromEntries(
    names.map((name) => {
      const size = sizeOf(name);
      const kind = size === 1 ? "" : size <= SHORT_LIST ? "several" : "several many";
      const item = add(list, "div", kind);
      item.dataset.name = name;
      add(add(item, "dt", "", name), "small", "", units[name] && ` ${units[name]}`);
      const values = add(item, "dd");
      if (sample[name]?.[0]?.length) values.style.setProperty("--columns", sample[name][0].length);
      return [name, Array.from({ length: size }, () => add(values, "span"))];
    }),
  );
}

function digits(value, isInList) {
  if (Number.isInteger(value)) return String(value);
  const [decimals, below] = isInList ? [2, 10] : [3, 100];
  return formatNumber(value, Math.abs(value) < below ? decimals : 1);
}
