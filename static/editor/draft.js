// A draft, kept in the browser so that it needs neither a connection nor a session.

export class Draft {
  #area;
  #key;

  /** An author's stays in the browser under their name. A visitor's goes with the tab. */
  constructor(competition, author) {
    this.#area = author ? "localStorage" : "sessionStorage";
    this.#key = `draft/${competition}/${author ?? "visitor"}`;
  }

  read() {
    return this.#using((storage) => JSON.parse(storage.getItem(this.#key)));
  }

  /** Whether the browser has kept it. */
  write(draft) {
    return this.#using((storage) => (storage.setItem(this.#key, JSON.stringify(draft)), true));
  }

  discard() {
    this.#using((storage) => storage.removeItem(this.#key));
  }

  /** Calls `listener` with the draft whenever another tab has changed it. */
  follow(listener) {
    addEventListener("storage", ({ key, newValue }) => {
      if (key === this.#key && newValue) listener(JSON.parse(newValue));
    });
  }

  // A browser may forbid storage, or have no room.
  #using(action) {
    try {
      return action(window[this.#area]);
    } catch {
      return null;
    }
  }
}
