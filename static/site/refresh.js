// Keeps a page current while something on it is under way.
//
// The page says how often to look with `data-refresh-ms`, and stops by leaving that out. Each
// `[data-region]` is updated in place, so a viewer beside it plays on undisturbed. A change
// of `data-phase` means another layout, and the page is loaded anew.

import { Idiomorph } from "../vendor/idiomorph/idiomorph-0.8.0.js";

const RETRY_MS = 3000;
// While nothing changes, each wait is a little longer than the last.
const SLOWING = 1.1;
const SLOWEST_MS = 5000;

// The CSRF token is masked anew in every response, which is no change.
const fingerprints = (region) =>
  [...region.children].map((part) => part.outerHTML.replace(/name="csrfmiddlewaretoken"[^>]*/g, ""));
const regionsOf = (page) => [...page.querySelectorAll("[data-region]")];
const settingsOf = (page) => page.querySelector("[data-phase]")?.dataset ?? {};

const shown = new Map(regionsOf(document).map((region) => [region.id, fingerprints(region)]));
const lostNotice = document.getElementById("connection-lost");
let leaving = false;
let quietLooks = 0;

// What the reader has typed, ticked or unfolded is theirs.
const isReaders = (attribute, element) =>
  ["value", "checked", "selected", "open"].includes(attribute) &&
  element.matches("input:not([type=hidden]), textarea, option, details");
const callbacks = { beforeAttributeUpdated: (attribute, element) => !isReaders(attribute, element) };

// Parts that are the same are left alone, and the rest keep their elements wherever they can, so
// that focus, a selection and a table's scrolling are not lost.
function update(fresh) {
  const region = document.getElementById(fresh.id);
  const [before, after] = [shown.get(fresh.id), fingerprints(fresh)];
  if (!region || String(before) === String(after)) return;
  const [oldParts, newParts] = [[...region.children], [...fresh.children]];
  const focused = document.activeElement;
  if (before.length !== after.length) Idiomorph.morph(region, fresh, { callbacks });
  else {
    newParts.forEach((part, at) => before[at] !== after[at] && Idiomorph.morph(oldParts[at], part, { callbacks }));
  }
  // Some browsers take the focus from an element that moves.
  if (focused.isConnected) focused.focus({ preventScroll: true });
  shown.set(fresh.id, after);
  quietLooks = 0;
}

async function fetchPage() {
  try {
    const response = await fetch(location.href, { cache: "no-store" });
    if (response.status === 429 || response.status >= 500) return null;
    return new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return null;
  }
}

async function look() {
  if (leaving) return;
  if (document.hidden) return document.addEventListener("visibilitychange", look, { once: true });
  const page = await fetchPage();
  if (leaving) return;
  lostNotice.hidden = page !== null;
  if (page === null) return setTimeout(look, RETRY_MS);
  if (settingsOf(page).phase !== settingsOf(document).phase) return location.reload();
  regionsOf(page).forEach(update);
  lookLater(page);
}

function lookLater(page) {
  const { refreshMs } = settingsOf(page);
  if (refreshMs) setTimeout(look, Math.min(refreshMs * SLOWING ** quietLooks++, SLOWEST_MS));
}

// A look during a form's round trip would use up the message meant for the next page.
document.addEventListener("submit", () => (leaving = true));
addEventListener("pageshow", (event) => event.persisted && location.reload());
lookLater(document);
