// What a show's screen has between its races: the lobby, the grid and the standings.

import { setText } from "../elements.js";
import { gridRows, standingsRows } from "./rows.js";

const HEADINGS = { lobby: "Starting soon", waiting: "Up next", ended: "That’s the show" };
const ROWS_IN_A_COLUMN = 10;

export function attach({ root, parts, player }) {
  if (!parts.showCard) return;
  let shown = "";

  function update() {
    const { scene, notice } = player.programme;
    const names = player.show?.presentation.names;
    const card = scene ? cardOf(scene, names) : { heading: "No show", notice };
    root.dataset.phase = scene?.phase ?? "off";
    // A pause or a reconnection must not play the card's entrance again.
    const before = shown;
    // Teams get their kits when their match has loaded.
    shown = JSON.stringify([card, card?.grid && player.show?.drawing.kits]);
    if (card && shown !== before) fill(parts, card);
  }
  player.on("programme", update);
  player.on("show", update);

  parts.showFullscreen.hidden = !document.fullscreenEnabled;
  parts.showFullscreen.addEventListener("click", () => root.requestFullscreen());
  stayAwake();

  return { text: () => setText(parts.showTag, tagOf(player)) };
}

/** Null while the race and its result have the screen. */
function cardOf({ phase, occasion, title, grid, table, notice }, namesInRace = grid) {
  if (phase === "race" || phase === "result") return null;
  if (phase === "title") return { occasion, heading: title, grid, namesInRace };
  if (phase === "standings")
    return { occasion: table.title, heading: "Standings", notice: captionOf(table), table };
  const caption = table ? `${table.title}. ${captionOf(table)}` : "";
  return { heading: HEADINGS[phase], notice: phase === "ended" ? caption : notice, table };
}

function captionOf({ after, score_label, rows, more }) {
  const part = more ? ` · The best ${rows.length} of ${rows.length + more}` : "";
  return `${after} · ${score_label}${part}`;
}

function fill(parts, { occasion = "", heading, notice = "", grid, namesInRace, table }) {
  setText(parts.showOccasion, occasion);
  setText(parts.showHeading, heading);
  setText(parts.showNotice, notice);
  const rows = grid ? gridRows(grid, namesInRace) : standingsRows(table?.rows ?? []);
  const columns = grid ? Math.min(rows.length, 2) : Math.ceil(rows.length / ROWS_IN_A_COLUMN);
  rows.forEach((row, index) => row.style.setProperty("--index", index));
  const list = parts.showRows;
  const field = "race" in list.dataset ? "Grid" : "Line-up";
  list.ariaLabel = grid ? field : "Standings";
  list.dataset.kind = list.ariaLabel.toLowerCase();
  list.style.setProperty("--columns", columns || 1);
  list.style.setProperty("--lines", Math.ceil(rows.length / columns) || 1);
  list.replaceChildren(...rows);
}

function tagOf({ lost, programme: { scene }, ended }) {
  if (!scene) return "";
  if (lost) return scene.phase === "race" || scene.phase === "result" ? "" : "Reconnecting…";
  if (scene.is_paused) return "Paused";
  return scene.phase === "race" && scene.speed !== 1 && !ended ? `${scene.speed}× speed` : "";
}

/** Nobody touches a projector. Browsers offer this over HTTPS only, and may refuse it. */
function stayAwake() {
  const ask = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", ask);
  ask();
}
