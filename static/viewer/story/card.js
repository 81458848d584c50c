// The result card, over the picture once a match has ended.

import { add, setText } from "../elements.js";
import { badge } from "../liveries.js";

const PLACES = 3;

export function attach({ parts, player }) {
  const { card, headline, podium, footnote, closeCard: close } = parts;
  let isDismissed = false;
  let filled = {};
  close.onclick = () => {
    isDismissed = true;
    parts.canvas.focus();
  };

  function fill(show) {
    const { drawing, rows, presentation } = show;
    const { scores, remark, isPlain = false } = drawing.summary(show);
    card.toggleAttribute("data-plain", isPlain);
    setText(headline, drawing.result(rows));
    setText(footnote, remark ?? "");
    podium.replaceChildren();
    const best = drawing.order(rows, show).slice(0, PLACES);
    for (const [index, { seat, place = index + 1, cells }] of best.entries()) {
      const line = Object.assign(add(podium, "li"), { value: place });
      line.append(badge(seat, presentation.names));
      add(line, "span", "viewer-name", presentation.names[seat]);
      add(line, "span", "", scores?.[seat] ?? cells[0]);
    }
  }

  return {
    text(show) {
      if (!player.ended) [isDismissed, filled] = [false, {}];
      card.hidden = !player.ended || isDismissed;
      if (card.hidden) return setText(headline, "");
      // A long replay's events may still be coming.
      if (filled.show !== show || filled.count !== show.events.length) fill(show);
      filled = { show, count: show.events.length };
    },
  };
}
