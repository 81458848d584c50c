// Start lights, the chequered flag and a referee's calls, for a drawing module that has them.

import { setData, setText } from "../elements.js";

export function attach({ parts, player }) {
  const { signal: panel, lights, signalText: words } = parts;

  return {
    text(show) {
      const signal = show && !player.ended ? show.drawing.signal(show) : null;
      setText(words, signal?.text ?? "");
      setData(panel, { signal: signal?.kind ?? "" });
      const lit = Math.ceil((signal?.lit ?? 0) * lights.children.length);
      [...lights.children].forEach((light, at) => light.toggleAttribute("data-lit", at < lit));
    },
  };
}
