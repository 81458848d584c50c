// The last few things that happened. They follow from the tick alone, so a seek leaves them right.

import { add, addSign, make } from "../elements.js";
import { recentEvents } from "../events.js";
import { badge } from "../liveries.js";

const ITEMS = 2;
const SHOWN_S = 6;

export function attach({ parts: { ticker }, picture }) {
  picture.keepClearOf(ticker);
  let items = new Map();

  return {
    text(show) {
      const news = show ? latest(show) : [];
      const made = (event, told) => items.get(event) ?? item(event, told, show.presentation.names);
      items = new Map(news.map(([event, told]) => [event, made(event, told)]));
      const wanted = [...items.values()];
      for (const old of [...ticker.children]) if (!wanted.includes(old)) old.remove();
      wanted.forEach((element, index) => {
        const there = ticker.children[index] ?? null;
        if (there !== element) ticker.insertBefore(element, there);
      });
    },
  };
}

/** In order of time. When much happens at once, the weightiest stay. */
function latest(show) {
  const recent = recentEvents(show, SHOWN_S * Math.max(show.clock.speed ?? 1, 1))
    .map((event) => [event, show.drawing.tell(event)])
    .filter(([, told]) => told);
  const kept = recent.toSorted(([, a], [, b]) => a.weight - b.weight).slice(-ITEMS);
  return recent.filter((each) => kept.includes(each));
}

function item({ kind, seats }, { label, text, tone }, names) {
  const element = make("div");
  element.dataset.kind = kind;
  const heading = add(element, "strong");
  addSign(heading, tone);
  heading.append(label);
  if (seats.length) element.append(badge(seats[0], names));
  add(element, "span", "viewer-news", text);
  return element;
}
