// Loads a discipline's drawing module. docs/reference/drawing.md describes its members.

import { teller } from "./story/telling.js";

export const CAMERAS = ["overview", "follow", "chase", "director", "free"];

/** Gives `open(presentation)`, whose drawing has the usual value for each member left out. */
export async function loadDrawing(discipline) {
  const { open } = await import(`./disciplines/${discipline}.js`);
  return (presentation) => ({
    cameras: CAMERAS,
    layers: [],
    legend: [],
    incidents: [],
    smallestBodyPx: 12,
    layout: (width, height) => ({ room: [0, 0, width, height], panels: [] }),
    progress: () => "",
    fights: () => [],
    tell: teller({}, presentation.names),
    signal: () => null,
    summary: () => ({}),
    ...open(presentation),
  });
}
