// Keeps a page current while something on it is under way.
//
// The page says how often to look with `data-refresh-ms`, and stops by leaving that out. Each
// `[data-region]` is updated in place, so a viewer beside it plays on undisturbed. A change
// of `data-phase` means another layout, and the page is loaded anew.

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

// Parts that are the same stay, so that a click or a selection in one of them is not lost.
function update(fresh) {
  const region = document.getElementById(fresh.id);
  const [before, after] = [shown.get(fresh.id), fingerprints(fresh)];
  const [oldParts, newParts] = [[...region.children], [...fresh.children]];
  const focusedLink = region.querySelector("a:focus");
  if (before.length !== after.length) region.replaceChildren(...newParts);
  else newParts.forEach((part, at) => before[at] !== after[at] && oldParts[at].replaceWith(part));
  if (String(before) !== String(after)) quietLooks = 0;
  shown.set(fresh.id, after);
  if (focusedLink && !focusedLink.isConnected) {
    const links = [...region.querySelectorAll("a")];
    links.find((link) => link.href === focusedLink.href)?.focus({ preventScroll: true });
  }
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
