// Starts each viewer on the page that is fed by a websocket.

import { Stream } from "./stream.js";
import { start } from "./viewer.js";

for (const root of document.querySelectorAll("[data-viewer][data-socket]")) {
  start(root, (listener) => new Stream(() => root.dataset.socket, listener));
}
