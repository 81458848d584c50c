// Puts one viewer together, and keeps it running.

import { FEATURES } from "./features.js";
import { openLink } from "./link.js";
import { Picture } from "./picture.js";
import { Player } from "./player.js";
import { toaster } from "./toast.js";

// Text that changed with every picture could not be read, and would cost a layout each time.
const TEXT_INTERVAL_S = 0.1;
// A replay in a hidden tab waits, where a live match goes on.
const LONGEST_STEP_S = 0.5;

/** `makeSource(listener)` gives the source of messages. */
export function start(root, makeSource) {
  const parts = Object.fromEntries(
    [...root.querySelectorAll("[data-part]")].map((element) => [element.dataset.part, element]),
  );
  const player = new Player(makeSource);
  const hooks = [];
  const picture = new Picture(parts.canvas, player, hooks);
  const viewer = { root, parts, player, picture, hooks, say: toaster(parts.toast) };
  root.viewer = viewer;
  for (const { attach } of FEATURES) hooks.push(attach(viewer) ?? {});
  openLink(viewer);

  let before = Infinity;
  let textDue = 0;
  for (const type of ["click", "keydown", "input"])
    root.addEventListener(type, () => (textDue = 0));

  requestAnimationFrame(function refresh(milliseconds) {
    requestAnimationFrame(refresh);
    const now = milliseconds / 1000;
    // Whoever records a clip sets a fixed step, so that cameras move in the clip's own time.
    const elapsed = viewer.fixedStep ?? Math.min(Math.max(now - before, 0), LONGEST_STEP_S);
    before = now;
    const wasWaiting = player.waiting;
    player.advance(now, elapsed);
    if (wasWaiting && !player.waiting) textDue = 0;
    const show = player.show?.rows ? player.show : null;
    if (show) for (const { frame } of hooks) frame?.(show, elapsed);
    picture.draw(player, elapsed);
    if (now < textDue) return;
    textDue = now + TEXT_INTERVAL_S;
    for (const { text } of hooks) text?.(show);
  });
  return viewer;
}
