// Starts each viewer on the page.

import { bindControls } from "./controls.js";
import { RunningOrder } from "./order.js";
import { updatePanels } from "./panels.js";
import { Picture } from "./picture.js";
import { Player } from "./player.js";
import { Stream } from "./stream.js";

// Text that changed with every picture could not be read, and would cost a layout each time.
const TEXT_INTERVAL_S = 0.1;
// A replay in a hidden tab waits, where a live match goes on.
const LONGEST_STEP_S = 0.5;

function start(root) {
  const parts = Object.fromEntries(
    [...root.querySelectorAll("[data-part]")].map((element) => [element.dataset.part, element]),
  );
  const player = new Player((listener) => new Stream(root.dataset.socket, listener));
  const picture = new Picture(parts.canvas);
  const order = new RunningOrder(parts.order);
  bindControls(root, parts, player, picture);

  let before = Infinity;
  let textDue = 0;
  for (const type of ["click", "keydown", "input"])
    root.addEventListener(type, () => (textDue = 0));

  requestAnimationFrame(function refresh(milliseconds) {
    requestAnimationFrame(refresh);
    const now = milliseconds / 1000;
    const elapsed = Math.min(Math.max(now - before, 0), LONGEST_STEP_S);
    before = now;
    player.advance(now, elapsed);
    picture.draw(player, elapsed);
    if (now < textDue) return;
    textDue = now + TEXT_INTERVAL_S;
    updatePanels(root, parts, player);
    order.update(player);
  });
}

document.querySelectorAll("[data-viewer]").forEach(start);
