// Full screen and the More menu.

const IDLE_MS = 3000;

export function attach({ root, parts }) {
  function toggleFullscreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) root.requestFullscreen();
  }
  parts.fullscreen.hidden = !document.fullscreenEnabled;
  parts.fullscreen.onclick = toggleFullscreen;
  root.onfullscreenchange = () => {
    parts.fullscreen.ariaPressed = String(document.fullscreenElement === root);
    parts.canvas.focus({ preventScroll: true });
  };

  // On a projector, the controls leave the picture when nobody touches them.
  let timer = 0;
  function wake() {
    root.toggleAttribute("data-idle", false);
    clearTimeout(timer);
    timer = setTimeout(() => root.toggleAttribute("data-idle", true), IDLE_MS);
  }
  for (const type of ["pointermove", "pointerdown", "keydown"]) root.addEventListener(type, wake);
  wake();

  const { menu } = parts;
  const summary = menu.querySelector("summary");
  function closeMenu() {
    menu.open = false;
    summary.focus({ preventScroll: true });
  }
  // Before the item acts, so that a dialog which it opens hands the focus back to the menu.
  menu.addEventListener("click", ({ target }) => target.closest("a, button") && closeMenu(), true);
  menu.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenu());
  for (const type of ["pointerdown", "focusin"])
    document.addEventListener(type, ({ target }) => menu.contains(target) || (menu.open = false));

  return { keys: [{ keys: ["f"], label: "Full screen", action: toggleFullscreen }] };
}
