// Puts the reader's own time beside each moment that is shown on other clocks.

const PARTS = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };

function annotate() {
  for (const time of document.querySelectorAll("time[data-zone]:not([data-local])")) {
    const moment = new Date(time.dateTime);
    const own = moment.toLocaleString("en-GB", PARTS);
    const shown = moment.toLocaleString("en-GB", { ...PARTS, timeZone: time.dataset.zone });
    // An attribute, which the stylesheet shows, leaves the server's text as it came.
    time.dataset.local = own === shown ? "" : own;
  }
}

annotate();
new MutationObserver(annotate).observe(document.body, {
  childList: true,
  subtree: true,
  attributeFilter: ["data-local"],
});

// A new competition most likely runs on its organizer's clocks.
const zones = document.querySelector("select[data-readers-zone]");
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
if (zones?.value === "UTC" && [...zones].some(({ value }) => value === timeZone)) zones.value = timeZone;
