// All that the viewer knows. It needs no DOM: the views read it and the controls change it.

import { LiveClock, ReplayClock, ServerTime } from "./clocks.js";
import { Frames } from "./frames.js";

const BROKEN = { mode: "off", notice: "This match could not be shown. Try reloading the page." };
const LINGER_S = 6;
const CHUNKS_WANTED = 3;

export class Player {
  /** What the server says is on; docs/viewer.md lists its keys. */
  programme = { mode: "connecting", notice: "Connecting…" };
  lost = false;
  /** Once the match has loaded: its presentation, drawing, frames, clock and present rows. */
  show = null;
  /** The seat that the camera follows, or null. */
  followed = null;

  #stream;
  #listeners = [];
  #serverTime = new ServerTime();
  #awaitingChunk = false;
  #startAtEnd = false;
  #turn = 0;
  #movingOn = false;
  #secondsAtEnd = 0;

  /** `makeStream(listener)` gives the source of messages. */
  constructor(makeStream) {
    this.#stream = makeStream(this);
  }

  /** Whether a site is behind the messages, rather than a file or a local run. */
  get hasServer() {
    return Boolean(this.programme.url) && !this.#stream.offline;
  }

  send(request) {
    this.#stream.send(request);
  }

  /** Calls `listener` with each message of a type, and for "show" with each match as it loads. */
  on(type, listener) {
    this.#listeners.push({ type, listener });
  }

  follow(seat) {
    this.followed = seat;
  }

  seek(tick) {
    if (this.replaying) this.show.clock.seek(tick);
  }

  #tell(type, value) {
    for (const it of this.#listeners) if (it.type === type) it.listener(value);
  }

  open() {
    this.#stream.open();
  }

  get replaying() {
    return this.show?.clock instanceof ReplayClock;
  }

  get ended() {
    return Boolean(this.show?.rows) && this.show.tick >= this.show.clock.lastTick;
  }

  /** While a finished match is still on air, goes from live to its replay, or back. */
  switchSource() {
    this.#stream.open(this.replaying ? {} : { replay: 1 });
  }

  disconnected() {
    this.lost = true;
  }

  failed(error) {
    console.error(error);
    this.#tune(BROKEN);
  }

  async receive(message) {
    await this.#take(message);
    this.#tell(message.type, message);
  }

  #take(message) {
    const { show } = this;
    switch (message.type) {
      case "time":
        return this.#serverTime.sample(message.now, performance.now() / 1000);
      case "programme":
        return this.#tune(message);
      case "presentation":
        return this.#load(message.presentation);
      case "frames":
        this.#awaitingChunk = false;
        show?.frames.add(message, this.replaying ? show.clock.tick : message.first);
        return;
      case "end":
        if (show) show.clock.lastTick = message.first - 1;
        return;
    }
  }

  advance(localNow, elapsed) {
    const { show } = this;
    if (!show) return;
    show.clock.advance(show.frames, localNow, elapsed);
    const rows = show.clock.tick === show.tick ? null : show.frames.at(show.clock.tick);
    if (rows) Object.assign(show, { rows, tick: show.clock.tick });
    if (!this.replaying) return;
    this.#requestChunk();
    if (this.programme.channel) this.#moveOnAtEnd(elapsed);
  }

  #tune(programme) {
    const previous = this.programme;
    this.programme = programme;
    this.lost = this.#awaitingChunk = false;
    // A channel that has only one replay plays it again.
    if (this.#movingOn && programme.show === previous.show) this.show.clock.seek(0);
    this.#movingOn = false;
    this.#secondsAtEnd = 0;
    // A reconnect announces the same show again, and must not lose the spectator's place.
    if (programme.show === previous.show) return;
    if (programme.match !== previous.match) this.followed = null;
    // Someone who has just seen the finish live keeps the result on screen.
    const sawFinish = this.ended && previous.mode === "live" && previous.match === programme.match;
    this.#startAtEnd = sawFinish && !programme.on_air && !programme.channel;
    this.show = null;
  }

  async #load(presentation) {
    const { programme } = this;
    if (this.show) return;
    const discipline = await import(`./disciplines/${presentation.discipline}.js`);
    if (programme !== this.programme) return;
    const clock =
      programme.mode === "live"
        ? new LiveClock(presentation.tick_seconds, this.#serverTime)
        : new ReplayClock(presentation.tick_seconds, programme.frames);
    if (this.#startAtEnd) clock.tick = clock.lastTick;
    this.show = {
      presentation,
      drawing: discipline.open(presentation),
      frames: new Frames(presentation),
      clock,
      rows: null,
      tick: null,
      events: [],
    };
    this.#tell("show", this.show);
  }

  /** Asks for one chunk at a time, so that a seek never waits behind earlier ones. */
  #requestChunk() {
    if (this.#awaitingChunk) return;
    const { clock, frames } = this.show;
    const size = this.programme.chunk_frames;
    const present = Math.floor(clock.tick / size);
    const last = Math.min(present + CHUNKS_WANTED - 1, Math.floor(clock.lastTick / size));
    for (let chunk = present; chunk <= last; chunk++) {
      if (frames.has(chunk * size)) continue;
      this.#awaitingChunk = true;
      this.#stream.send({ chunk });
      return;
    }
  }

  #moveOnAtEnd(elapsed) {
    const { clock } = this.show;
    this.#secondsAtEnd = this.ended && !clock.paused ? this.#secondsAtEnd + elapsed : 0;
    if (this.#secondsAtEnd < LINGER_S || this.#movingOn) return;
    this.#movingOn = true;
    this.#stream.open({ turn: ++this.#turn });
  }
}
