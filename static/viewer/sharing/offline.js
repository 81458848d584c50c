// Starts the viewer of a saved page, which holds the messages that a server would send.

import { start } from "../viewer.js";
import { decode } from "../wire.js";

const DAMAGED = "This file is damaged, or was cut short. Download it again.";

class SavedMessages {
  offline = true;
  #listener;
  #chunks = document.querySelectorAll("[data-chunk]");
  #delivered = Promise.resolve();

  constructor(listener) {
    this.#listener = listener;
  }

  open() {
    if (!document.getElementById("whole")) return this.#listener.failed({ notice: DAMAGED });
    const [presentation, ...events] = document.querySelectorAll("[data-opening]");
    this.#deliver(() => document.getElementById("programme").textContent);
    this.#deliver(() => bytesOf(presentation));
    // The picture need not wait for a long race's events.
    this.#delivered.then(() => events.forEach((part) => this.#deliver(() => bytesOf(part))));
  }

  /** A chunk is decoded only when it is asked for. */
  send({ chunk }) {
    this.#deliver(() => bytesOf(this.#chunks[chunk]));
  }

  #deliver(read) {
    this.#delivered = this.#delivered
      .then(() => decode(read()))
      .then((message) => this.#listener.receive(message))
      .catch(() => this.#listener.failed({ notice: DAMAGED }));
  }
}

function bytesOf(element) {
  return Uint8Array.from(atob(element.textContent), (letter) => letter.charCodeAt(0)).buffer;
}

start(document.querySelector("[data-viewer]"), (listener) => new SavedMessages(listener));
