// Runs the features' keys, and lists them.

import { add, make } from "./elements.js";

const CAPS = { " ": "Space", ArrowLeft: "←", ArrowRight: "→" };
const TAKES_ALL_KEYS = "select, textarea, dialog, input:not([type=range], [type=checkbox])";
const TAKES_SPACE = "button, summary, input[type=checkbox]";
const TAKES_ARROWS = ".viewer-panels";

export function attach({ root, parts, hooks }) {
  const bindings = () =>
    hooks.flatMap(({ keys }) => keys ?? []).filter(({ applies }) => applies?.() ?? true);
  const isWholePage = Boolean(root.closest(".viewer-window"));

  document.addEventListener("keydown", (event) => {
    const { target, key = "" } = event;
    const hasFocus =
      root.contains(target) ||
      (target === document.body && (isWholePage || document.fullscreenElement === root));
    // AltGr, which many keyboards need for a bracket, comes as Ctrl and Alt together.
    const isShortcut = event.metaKey || event.ctrlKey !== event.altKey;
    if (!hasFocus || isShortcut || event.defaultPrevented) return;
    if (target.closest(TAKES_ALL_KEYS) || (key === " " && target.closest(TAKES_SPACE))) return;
    if (key.length > 1 && target.closest(TAKES_ARROWS)) return;
    const name = key.length === 1 ? key.toLowerCase() : `${event.shiftKey ? "Shift+" : ""}${key}`;
    const binding = bindings().find(({ keys }) => keys.includes(name));
    if (!binding) return;
    event.preventDefault();
    binding.action(event);
  });

  function list() {
    parts.keyList.replaceChildren(...bindings().map(line));
    parts.keyDialog.showModal();
  }

  parts.keys.onclick = list;
  return { keys: [{ keys: ["?"], label: "This list", action: list }] };
}

function line({ keys, caps, label }) {
  const cap = (key) => CAPS[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  const item = make("div");
  add(item, "dt", "", label);
  add(item, "dd").append(...(caps ?? keys.map(cap)).map((words) => make("kbd", "", words)));
  return item;
}
