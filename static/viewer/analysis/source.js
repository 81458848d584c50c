// One seat's telemetry, fetched as it is needed. docs/reference/extending.md lists the paths.

const ANSWERS_KEPT = 24;
const RETRY_MS = 2000;

export class Source {
  /** Why the last answer did not come, or how far it has got. */
  status = "";
  #url;
  #answers;
  #isAsking = false;
  #changed;

  /** It has a `url`, or else all its `answers`. `changed()` is called when one arrives. */
  constructor({ url, answers = {} }, changed) {
    this.#url = url;
    this.#answers = new Map(Object.entries(answers));
    this.#changed = changed;
  }

  /** Null until it is here. Asks for one at a time, so that a seek never waits behind many. */
  get(path) {
    const answer = this.#answers.get(path);
    if (answer) {
      this.#answers.delete(path);
      this.#answers.set(path, answer);
    } else if (this.#url && !this.#isAsking) {
      this.#ask(path);
    }
    return answer ?? null;
  }

  /** All that is known of a tick, or null until it is here. */
  at(tick) {
    const about = this.get("about");
    if (!about) return null;
    // A ghost may have ended before the race does.
    const held = Math.min(tick, about.frames - 1);
    const page = this.get(`ticks/${Math.floor(held / about.page_ticks)}`);
    if (!page) return null;
    const pick = (columns) =>
      Object.fromEntries(
        Object.entries(columns).map(([name, all]) => [name, all[held - page.first]]),
      );
    return {
      tick,
      about,
      page,
      sensedAt: page.sensed_at[held - page.first],
      sensed: pick(page.sensed),
      did: pick(page.did),
    };
  }

  async #ask(path) {
    this.#isAsking = true;
    try {
      const response = await fetch(this.#url + path);
      if (!response.ok) throw Object.assign(new Error(), await response.json());
      this.#take(path, await response.json());
    } catch (error) {
      this.status = error.detail ?? "The telemetry could not be loaded. Trying again…";
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    this.#isAsking = false;
    this.#changed();
  }

  #take(path, answer) {
    if ("pending" in answer) {
      this.status = `Simulating the match again, up to here: ${Math.floor(100 * answer.pending)}%`;
      return;
    }
    this.status = "";
    this.#answers.set(path, answer);
    if (this.#answers.size > ANSWERS_KEPT) this.#answers.delete(this.#answers.keys().next().value);
  }
}
