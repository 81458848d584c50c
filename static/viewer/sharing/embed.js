// Gives the snippet that shows this match on another site.

import { setText } from "../elements.js";
import { formatTime } from "../format.js";
import { linkState, withState } from "../link.js";

export function attach(viewer) {
  const { parts, player } = viewer;
  if (!parts.embed) return {};
  const snippet = parts.embedCode.value;
  let state;

  function write() {
    const frame = new DOMParser().parseFromString(snippet, "text/html").querySelector("iframe");
    const address = withState(frame.src, state);
    if (!parts.embedMoment.checked) address.searchParams.delete("tick");
    frame.src = address;
    parts.embedCode.value = frame.outerHTML;
    setText(parts.embedStatus, "");
  }

  parts.embed.onclick = () => {
    const { tick, presentation, clock } = player.show;
    state = linkState(viewer);
    setText(parts.embedTime, formatTime(tick * presentation.tick_seconds, 1));
    parts.embedMoment.checked = Boolean(clock.paused);
    write();
    parts.embedDialog.showModal();
  };
  parts.embedMoment.onchange = write;
  parts.embedCopy.onclick = () => {
    parts.embedCode.select();
    // Unlike navigator.clipboard, this also works on a site served over plain HTTP.
    setText(parts.embedStatus, document.execCommand("copy") ? "Copied" : "Press Ctrl-C to copy");
  };
}
