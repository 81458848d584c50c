// Follows one trial at a time: its progress, and then its score, replay and output.

import { Idiomorph } from "../vendor/idiomorph/idiomorph-0.8.0.js";
import { askFor, NoAnswer } from "./site.js";

const SOONEST_MS = 250;
const SLOWING = 1.1;
const SLOWEST_MS = 3000;

const [summary, replay, details] = ["summary", "replay", "details"].map((id) =>
  document.getElementById(id),
);
const viewerRoot = () => replay.querySelector("[data-viewer]");
const fill = (region, html) => Idiomorph.morph(region, html, { morphStyle: "innerHTML" });
let followed = null;

/** Gives its last answer, or null if another is followed first. `lost(error)` takes null too. */
export async function follow(trial, lost) {
  const turn = (followed = Symbol());
  for (let wait = SOONEST_MS; ; wait = Math.min(wait * SLOWING, SLOWEST_MS)) {
    const answer = await askFor(`trials/${trial}/`).catch((error) => {
      if (error instanceof NoAnswer) return error;
      throw error;
    });
    if (turn !== followed) return null;
    lost(answer instanceof NoAnswer ? answer : null);
    if (answer.summary) {
      fill(summary, answer.summary);
      for (const part of [replay, details]) part.toggleAttribute("data-stale", Boolean(answer.waiting));
    }
    if (answer.details) {
      fill(details, answer.details);
      watch(trial, answer.telemetry);
      return answer;
    }
    // Those far back in the queue look less often.
    const pause = Math.min(wait * (answer.waiting?.place ?? 1), SLOWEST_MS);
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

/** One viewer shows every trial, so that its camera and its panels stay as they were. */
function watch(trial, telemetry) {
  replay.hidden = !telemetry;
  if (!telemetry) return;
  const fresh = viewerRoot() ? null : document.importNode(document.getElementById("viewer").content, true);
  const root = viewerRoot() ?? fresh.querySelector("[data-viewer]");
  root.dataset.socket = `/ws/matches/${trial}/`;
  root.querySelector("[data-part=telemetry] script").textContent = JSON.stringify(telemetry);
  if (fresh) replay.append(fresh);
  else root.viewer?.player.open();
}

/** At a tick, or with null where the replay is. */
export function openTelemetry(tick) {
  const { player, parts } = viewerRoot().viewer ?? {};
  if (!player) return;
  if (tick !== null) {
    player.seek(tick);
    player.pause();
  }
  parts.telemetry.open = true;
  parts.telemetry.querySelector("summary").focus();
  parts.telemetry.scrollIntoView({ block: "nearest" });
}
