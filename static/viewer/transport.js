// The controls of a replay's clock.

import { SPEEDS } from "./clocks.js";
import { setText } from "./elements.js";
import { formatTime } from "./format.js";

const SKIP_S = 5;
const LONG_SKIP_S = 30;

export function attach({ parts, player, say }) {
  const onClock = (change) => (event) => player.replaying && change(player.show.clock, event);
  const toggle = onClock((clock) => clock.toggle());
  const step = (ticks) => onClock((clock) => clock.step(ticks));
  const skip = (seconds) => onClock((clock) => clock.skip(seconds));
  const seekShare = (share) => onClock((clock) => clock.seek(Math.round(share * clock.lastTick)))();
  const shiftSpeed = (steps) =>
    onClock((clock) => {
      clock.shiftSpeed(steps);
      say(`Speed ${clock.speed}×`);
    });
  const release = onClock((clock) => (clock.held = false));

  parts.speed.append(...SPEEDS.map((speed) => new Option(`${speed}×`, speed)));
  parts.play.onclick = toggle;
  parts.back.onclick = step(-1);
  parts.forward.onclick = step(1);
  parts.seek.oninput = () => player.seek(parts.seek.valueAsNumber);
  parts.seek.onpointerdown = onClock((clock) => (clock.held = true));
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release);
  parts.speed.oninput = onClock((clock) => (clock.speed = Number(parts.speed.value)));
  parts.source.onclick = () => player.switchSource();

  return {
    keys: [
      { keys: [" ", "k"], label: "Play or pause", action: toggle },
      { keys: [","], label: "One tick back", action: step(-1) },
      { keys: ["."], label: "One tick on", action: step(1) },
      { keys: ["ArrowLeft"], label: `${SKIP_S} s back`, action: skip(-SKIP_S) },
      { keys: ["ArrowRight"], label: `${SKIP_S} s on`, action: skip(SKIP_S) },
      { keys: ["j"], label: `${LONG_SKIP_S} s back`, action: skip(-LONG_SKIP_S) },
      { keys: ["l"], label: `${LONG_SKIP_S} s on`, action: skip(LONG_SKIP_S) },
      { keys: ["Home"], label: "To the start", action: () => seekShare(0) },
      { keys: ["End"], label: "To the end", action: () => seekShare(1) },
      {
        keys: [..."0123456789"],
        caps: ["0 to 9"],
        label: "To that tenth",
        action: ({ key }) => seekShare(key / 10),
      },
      { keys: ["-"], label: "Slower", action: shiftSpeed(-1) },
      { keys: ["+", "="], label: "Faster", action: shiftSpeed(1) },
    ],
    text: (show) => update(parts, player, show),
  };
}

function update(parts, { programme, replaying }, show) {
  parts.source.hidden = programme.channel || !(programme.on_air && programme.has_replay);
  setText(parts.source, programme.mode === "live" ? "Watch the replay" : "Back to live");
  parts.transport.hidden = !replaying;
  if (!show || !replaying) return;

  const { clock, presentation } = show;
  const time = (tick) => formatTime(tick * presentation.tick_seconds);
  const tick = Math.floor(clock.tick);
  parts.play.ariaLabel = parts.play.title = clock.playing ? "Pause" : "Play";
  parts.seek.max = clock.lastTick;
  parts.seek.value = tick;
  parts.seek.ariaValueText = `${time(tick)} of ${time(clock.lastTick)}`;
  parts.seek.style.setProperty("--played", tick / (clock.lastTick || 1));
  setText(parts.length, `${time(tick)} / ${time(clock.lastTick)}`);
  setText(parts.tick, clock.playing ? "" : `Tick ${tick}`);
  // Setting it while its list is open would undo the choice being made.
  if (parts.speed.value !== String(clock.speed)) parts.speed.value = clock.speed;
}
