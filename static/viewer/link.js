// A link holds a moment, a seat, a camera and layers. docs/reference/viewer.md lists its parts.

import { CAMERAS } from "./drawing.js";
import { reducedMotion } from "./media.js";

/** Tunes in where the page's address says. What makes no sense in it is ignored. */
export function openLink({ root, player, picture }) {
  // A notebook's frame has no query, so its page holds one.
  const query = new URLSearchParams(root.closest("[data-start]")?.dataset.start ?? location.search);
  const whole = (name) => (/^\d+$/.test(query.get(name)) ? Number(query.get(name)) : null);
  const seat = whole("seat");
  const usual = (!reducedMotion.matches && root.dataset.firstCamera) || "overview";
  const named = CAMERAS.find((name) => name === query.get("camera"));
  player.watch(named ?? (seat === null ? usual : "follow"), seat);

  const [x, y, span, degrees] = (query.get("view") ?? "").split(",").map(Number);
  if (player.camera === "free" && [x, y, span, degrees].every(Number.isFinite) && span > 0)
    picture.camera.free = { x, y, span, angle: (degrees * Math.PI) / 180 };
  for (const name of query.get("layers")?.split(",") ?? [])
    player.chosenLayers.set(name.replace(/^-/, ""), !name.startsWith("-"));
  player.open(whole("tick"));
}

/** The query that opens what is on screen. */
export function linkState({ player, picture }) {
  const query = new URLSearchParams();
  const set = (name, value) => query.set(name, value);
  set("tick", Math.floor(player.show.tick));
  if (player.followed !== null && player.camera !== "director") set("seat", player.followed);
  set("camera", player.camera);
  if (player.camera === "free" && picture.camera.free) {
    const { x, y, span, angle } = picture.camera.free;
    // To about a pixel, however small the venue.
    const decimals = Math.max(1, Math.ceil(2.5 - Math.log10(span)));
    set("view", [x, y, span, (angle * 180) / Math.PI].map((it) => it.toFixed(decimals)).join());
  }
  const { drawing, layers } = player.show;
  const changed = drawing.layers.filter((it) => layers.has(it.name) !== Boolean(it.isUsual));
  if (changed.length) set("layers", changed.map((it) => (it.isUsual ? "-" : "") + it.name).join());
  return query;
}

export function withState(url, state) {
  const address = new URL(url, location.href);
  for (const [name, value] of state) address.searchParams.set(name, value);
  return address;
}

export function attach(viewer) {
  const { parts, player, say } = viewer;
  const canShare = () => Boolean(player.show?.rows) && player.hasServer;

  async function share() {
    if (!canShare()) return;
    const link = withState(player.programme.url, linkState(viewer)).href;
    try {
      await navigator.clipboard.writeText(link);
      say("Link to this moment copied");
    } catch {
      // There is no clipboard on a site served over plain HTTP, as in many a classroom.
      parts.shareAddress.value = link;
      parts.shareDialog.showModal();
      parts.shareAddress.select();
    }
  }

  parts.share.onclick = share;
  return {
    keys: [{ keys: ["s"], label: "Copy a link to this moment", action: share }],
    text: () => (parts.share.hidden = !canShare()),
  };
}
