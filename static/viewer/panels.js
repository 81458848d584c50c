// Shows the player's state in the text round the picture.

import { setData, setText } from "./elements.js";
import { clockText } from "./format.js";
import { livery } from "./liveries.js";

const LABELS = { live: "LIVE", replay: "REPLAY", waiting: "UP NEXT" };

export function attach({ root, parts, player, picture }) {
  picture.keepClearOf(parts.caption);
  return { text: (show) => update(root, parts, player, show) };
}

function update(root, parts, player, show) {
  const { programme, followed } = player;

  setData(root, {
    mode: programme.mode,
    match: programme.match,
    tall: show?.drawing.isTall,
    connection: player.lost ? "lost" : "open",
    tick: show && Math.floor(show.tick),
    ended: player.ended ? "true" : null,
    camera: player.camera,
    followed,
    paused: player.replaying && !player.show.clock.playing ? "true" : null,
  });

  setText(parts.label, LABELS[programme.mode] ?? "");
  setText(parts.notice, show ? "" : programme.notice || "Loading…");
  setText(parts.lost, player.lost ? "Connection lost. Reconnecting…" : "");
  setText(parts.venue, show?.presentation.venue_name ?? "");
  setText(parts.clock, show ? clockText(show) : "");
  setText(parts.progress, show?.drawing.progress(show.rows) ?? "");
  updateCaption(parts, player, show);

  parts.link.hidden = !(programme.channel && programme.url);
  if (!parts.link.hidden) {
    setText(parts.link, programme.title);
    parts.link.href = programme.url;
  }
}

/** The caption of the seat that is followed. */
function updateCaption(parts, { followed, shot }, show) {
  parts.caption.hidden = !show || followed === null;
  if (parts.caption.hidden) return;
  const { number, paint, ink } = livery(followed, show.presentation.names);
  Object.assign(parts.captionNumber.style, { backgroundColor: paint, color: ink });
  setText(parts.captionNumber, number);
  setText(parts.captionTitle, shot?.title ?? "");
  setText(parts.captionName, show.presentation.names[followed]);
  setText(parts.readout, show.drawing.readout(show.rows, followed));
}
