// Turns clicks and keys into changes of the player.

import { SPEEDS } from "./clocks.js";

const SKIP_S = 5;

export function attach({ root, parts, player, picture, hooks }) {
  const onReplay = (change) => () => player.replaying && change(player.show.clock);
  const toggle = onReplay((clock) => clock.toggle());
  const faster = onReplay((clock) => clock.shiftSpeed(1));
  const follow = (seat) => (player.followed = seat);
  const followLeader = () => {
    if (player.show?.rows)
      follow(player.followed ?? player.show.drawing.order(player.show.rows)[0].seat);
  };
  const toggleFullscreen = () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) root.requestFullscreen();
  };

  parts.speed.append(...SPEEDS.map((speed) => new Option(`${speed}×`, speed)));
  parts.fullscreen.hidden = !document.fullscreenEnabled;

  parts.play.onclick = toggle;
  parts.seek.oninput = onReplay((clock) => clock.seek(parts.seek.valueAsNumber));
  parts.seek.onpointerdown = onReplay((clock) => (clock.held = true));
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(
      type,
      onReplay((clock) => (clock.held = false)),
    );
  }
  parts.speed.onchange = onReplay((clock) => (clock.speed = Number(parts.speed.value)));
  parts.source.onclick = () => player.switchSource();
  parts.whole.onclick = () => follow(null);
  parts.follow.onclick = followLeader;
  parts.fullscreen.onclick = toggleFullscreen;
  parts.canvas.onclick = ({ offsetX, offsetY }) => {
    follow(picture.seatAt(offsetX, offsetY) ?? player.followed);
  };
  parts.order.onclick = ({ target }) => {
    const row = target.closest("[data-seat]");
    if (!row) return;
    const seat = Number(row.dataset.seat);
    follow(seat === player.followed ? null : seat);
  };

  const keys = {
    " ": toggle,
    k: toggle,
    arrowleft: onReplay((clock) => clock.skip(-SKIP_S)),
    arrowright: onReplay((clock) => clock.skip(SKIP_S)),
    home: onReplay((clock) => clock.seek(0)),
    end: onReplay((clock) => clock.seek(clock.lastTick)),
    "-": onReplay((clock) => clock.shiftSpeed(-1)),
    "+": faster,
    "=": faster,
    c: () => (player.followed === null ? followLeader() : follow(null)),
    f: toggleFullscreen,
  };
  root.addEventListener("keydown", (event) => {
    const action = keys[event.key.toLowerCase()] ??
      hooks.flatMap((it) => it.keys ?? []).find((it) => it.keys.includes(event.key))?.action;
    const theElementsOwn = event.target.matches(event.key === " " ? "button, select" : "select");
    if (!action || theElementsOwn || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}
