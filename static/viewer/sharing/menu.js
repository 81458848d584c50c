// The menu's links, and the end of a local window.

import { linkState, withState } from "../link.js";

export function attach(viewer) {
  const { parts, player } = viewer;
  parts.copyLink.onclick = () => parts.share.click();
  parts.home?.addEventListener("click", () => {
    parts.home.href = withState(player.programme.url, linkState(viewer));
  });

  // The command behind this page is ending, so the offline page takes over at the same moment.
  player.on("closing", async () => {
    const state = player.show?.rows ? linkState(viewer) : [];
    const page = await fetch(withState(parts.offlineFile.dataset.href, state));
    location.replace(URL.createObjectURL(await page.blob()));
  });

  player.on("programme", ({ has_replay }) => {
    for (const link of parts.replayFile ? [parts.replayFile, parts.offlineFile] : [])
      Object.assign(link, { href: link.dataset.href, hidden: !has_replay });
  });

  return { text: () => (parts.copyLink.hidden = parts.share.hidden) };
}
