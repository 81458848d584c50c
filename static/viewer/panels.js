// Shows the player's state in the text and controls round the picture.

import { formatTime, setText } from "./format.js";

const LABELS = { live: "LIVE", replay: "REPLAY", waiting: "UP NEXT" };

export const attach = ({ root, parts, player }) => ({ text: () => update(root, parts, player) });

function update(root, parts, player) {
  const { programme, followed } = player;
  const show = player.show?.rows ? player.show : null;
  const seconds = (tick) => tick * show.presentation.tick_seconds;

  setData(root, {
    mode: programme.mode,
    match: programme.match,
    connection: player.lost ? "lost" : "open",
    tick: show && Math.floor(show.tick),
    ended: player.ended ? "true" : null,
    camera: followed === null ? "overview" : "follow",
    followed,
    paused: player.replaying && !player.show.clock.playing ? "true" : null,
  });

  setText(parts.label, LABELS[programme.mode] ?? "");
  setText(parts.notice, show ? "" : programme.notice || "Loading…");
  setText(parts.lost, player.lost ? "Connection lost. Reconnecting…" : "");
  setText(parts.venue, show?.presentation.venue_name ?? "");
  setText(parts.clock, show ? formatTime(seconds(show.tick), 1) : "");
  setText(parts.progress, show?.drawing.progress(show.rows) ?? "");
  setText(parts.result, player.ended ? show.drawing.result(show.rows) : "");
  setText(
    parts.readout,
    show && followed !== null ? show.drawing.readout(show.rows, followed) : "",
  );

  parts.link.hidden = !(programme.channel && programme.url);
  if (!parts.link.hidden) {
    setText(parts.link, programme.title);
    parts.link.href = programme.url;
  }

  parts.whole.ariaPressed = String(followed === null);
  parts.follow.ariaPressed = String(followed !== null);
  parts.source.hidden = programme.channel || !(programme.on_air && programme.has_replay);
  setText(parts.source, programme.mode === "live" ? "Watch the replay" : "Back to live");

  parts.transport.hidden = !player.replaying;
  if (!show || !player.replaying) return;
  const { clock } = show;
  parts.play.ariaLabel = clock.playing ? "Pause" : "Play";
  parts.seek.max = clock.lastTick;
  parts.seek.value = Math.floor(clock.tick);
  parts.seek.ariaValueText = formatTime(seconds(clock.tick));
  setText(parts.length, formatTime(seconds(clock.lastTick)));
  // Setting it while its list is open would undo the choice being made.
  if (parts.speed.value !== String(clock.speed)) parts.speed.value = clock.speed;
}

function setData({ dataset }, values) {
  for (const [name, value] of Object.entries(values)) {
    if (value === null || value === undefined) delete dataset[name];
    else if (dataset[name] !== String(value)) dataset[name] = value;
  }
}
