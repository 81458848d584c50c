// A websocket that mends itself and hands over decoded messages in order.

import { decode } from "./wire.js";

// The server tells the time every 3 s, so a longer silence means a dead link.
const SILENCE_MS = 10_000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;

export class Stream {
  #path;
  #listener;
  #query = "";
  #socket = null;
  #timer = 0;
  #retryMs = FIRST_RETRY_MS;

  /**
   * `path()` is asked each time that it connects, so that a page can turn to another match.
   * `listener` has `receive(message)`, `failed(error)` and `disconnected()`.
   */
  constructor(path, listener) {
    this.#path = path;
    this.#listener = listener;
    addEventListener("offline", () => this.#lose());
    addEventListener("online", () => this.#connect());
    // A hidden tab's timers are slowed to as little as one a minute.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && !this.#socket) this.#connect();
    });
  }

  open(query = {}) {
    this.#query = new URLSearchParams(query).toString();
    this.#connect();
  }

  send(request) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
  }

  #connect() {
    this.#drop();
    const url = new URL(this.#path(), location.href);
    url.protocol = url.protocol.replace("http", "ws");
    url.search = this.#query;
    const socket = (this.#socket = new WebSocket(url));
    socket.binaryType = "arraybuffer";
    let delivered = Promise.resolve();
    socket.onmessage = ({ data }) => {
      this.#retryMs = FIRST_RETRY_MS;
      this.#after(SILENCE_MS, () => this.#lose());
      delivered = delivered
        .then(() => decode(data))
        .then((message) => socket === this.#socket && this.#listener.receive(message))
        .catch((error) => this.#listener.failed(error));
    };
    socket.onclose = () => this.#lose();
    this.#after(SILENCE_MS, () => this.#lose());
  }

  #lose() {
    this.#drop();
    this.#listener.disconnected();
    // The spread keeps a restarted site from meeting all its spectators at once.
    this.#after(this.#retryMs * (0.5 + Math.random()), () => this.#connect());
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }

  #drop() {
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
