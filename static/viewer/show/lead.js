// A channel that has made way for a show leads to it.

export function attach({ parts: { showLead }, player }) {
  if (!showLead) return;
  player.on("programme", ({ show_url }) => {
    showLead.hidden = !show_url;
    if (show_url) showLead.href = show_url;
  });
}
