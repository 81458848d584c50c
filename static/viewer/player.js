// All that the viewer knows. It needs no DOM: the views read it and the controls change it.

import { LiveClock, ReplayClock, ServerTime } from "./clocks.js";
import { CAMERAS, loadDrawing } from "./drawing.js";
import { Frames } from "./frames.js";
import { dress } from "./liveries.js";

const DAMAGED = "This match could not be shown. Its replay may be damaged; try reloading the page.";
const LINGER_S = 6;
// From the playhead, most urgent first. The one behind holds the marks that a match leaves.
const CHUNKS_WANTED = [0, 1, -1, 2];

const NEEDS_SEAT = ["follow", "chase"];

export class Player {
  /** What the server says is on; docs/reference/stream.md lists its keys. */
  programme = { mode: "connecting", notice: "Connecting…" };
  lost = false;
  /** Once loaded: the match's presentation, drawing, frames, clock, events, layers and rows. */
  show = null;
  /** One of CAMERAS. */
  camera = "overview";
  /** The seat that has the spectator's attention, or null. */
  followed = null;
  /** The director's choice: the `seats` to keep in the picture, and a `title`. */
  shot = null;
  /** By name, whether the spectator or a link has switched a layer on. Others are as usual. */
  chosenLayers = new Map();

  #source;
  #listeners = [];
  #serverTime = new ServerTime();
  #awaitingChunk = false;
  #startTick = null;
  #turn = 0;
  #movingOn = false;
  #secondsAtEnd = 0;
  /** A camera that this match lacks. A channel's next match may have it again. */
  #missedCamera = null;

  /** `makeSource(listener)` gives the source of messages. */
  constructor(makeSource) {
    this.#source = makeSource(this);
  }

  /** Tunes in. With a tick, the match's replay opens there, paused, even while it is on air. */
  open(tick = null) {
    this.#startTick = tick;
    this.#source.open(tick === null ? {} : { replay: 1 });
  }

  /** Whether a site is behind the messages, rather than a file or a local run. */
  get hasServer() {
    return Boolean(this.programme.url) && !this.#source.offline;
  }

  get replaying() {
    return this.show?.clock instanceof ReplayClock;
  }

  get ended() {
    return Boolean(this.show?.rows) && this.show.tick >= this.show.clock.lastTick;
  }

  /** Whether the frames of the clock's tick have yet to come. */
  get waiting() {
    return !this.show || this.show.tick !== this.show.clock.tick;
  }

  send(request) {
    this.#source.send(request);
  }

  /** Calls `listener` with each message of a type, and for "show" with each match as it loads. */
  on(type, listener) {
    this.#listeners.push({ type, listener });
  }

  /** A camera that needs a seat and has none takes the leader's. */
  watch(camera, seat = this.followed) {
    this.camera = camera;
    this.followed = camera === "overview" ? null : seat;
    this.shot = this.#missedCamera = null;
  }

  hasCamera(camera) {
    return (this.show?.drawing.cameras ?? CAMERAS).includes(camera);
  }

  toggleLayer(name) {
    const layers = new Set(this.show.layers);
    if (!layers.delete(name)) layers.add(name);
    this.show.layers = layers;
    this.chosenLayers.set(name, layers.has(name));
  }

  /** Turns to a seat, or with null to the whole venue. */
  follow(seat) {
    if (seat === null) this.watch("overview");
    else this.watch(this.camera === "chase" ? "chase" : "follow", seat);
  }

  seek(tick) {
    if (this.replaying) this.show.clock.seek(tick);
  }

  pause() {
    if (this.replaying) this.show.clock.pause();
  }

  /** While a finished match is still on air, goes from live to its replay, or back. */
  switchSource() {
    this.#source.open(this.replaying ? {} : { replay: 1 });
  }

  disconnected() {
    this.lost = true;
  }

  /** An error's `notice`, if it has one, is what the spectator reads. */
  failed(error) {
    if (!error.notice) console.error(error);
    this.#tune({ mode: "off", notice: error.notice ?? DAMAGED });
  }

  async receive(message) {
    await this.#take(message);
    this.#tell(message.type, message);
  }

  advance(localNow, elapsed) {
    const { show } = this;
    if (!show) return;
    const before = show.clock.tick;
    show.clock.advance(show.frames, localNow, elapsed, this.programme.pace);
    const rows = show.clock.tick === show.tick ? null : show.frames.at(show.clock.tick);
    if (rows) Object.assign(show, { rows, tick: show.clock.tick });
    if (show.rows && this.followed === null && NEEDS_SEAT.includes(this.camera))
      this.followed = show.drawing.markers(show.rows)[0].seat;
    if (!this.replaying) return;
    this.#requestNextChunk();
    if (!this.programme.channel) return;
    // Played from its start, a long replay would keep the channel for hours.
    const cut = (this.programme.longest_s ?? Infinity) / show.presentation.tick_seconds;
    if (before < cut && cut <= show.clock.tick) this.seek(Infinity);
    this.#moveOnAtEnd(elapsed);
  }

  #tell(type, value) {
    for (const it of this.#listeners) if (it.type === type) it.listener(value);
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

  #tune(programme) {
    const previous = this.programme;
    this.programme = programme;
    this.lost = this.#awaitingChunk = false;
    // A channel that has only one replay plays it again.
    if (this.#movingOn && programme.show === previous.show) this.seek(0);
    this.#movingOn = false;
    this.#secondsAtEnd = 0;
    // A reconnect announces the same show again, and must not lose the spectator's place.
    if (programme.show === previous.show) return;
    if (previous.match !== undefined && programme.match !== previous.match)
      this.watch(this.#missedCamera ?? (this.camera === "free" ? "overview" : this.camera), null);
    // Someone who has just seen the finish live keeps the result on screen.
    const sawFinish = this.ended && previous.mode === "live" && previous.match === programme.match;
    if (sawFinish && !programme.on_air) this.#startTick ??= Infinity;
    if (programme.channel) this.#startTick = null;
    this.show = null;
    if (programme.mode !== "replay") return;
    // Asked for now, the first frames follow the presentation with no round trip between.
    const first = Math.min(this.#startTick ?? 0, programme.frames - 1);
    this.#request(Math.floor(first / programme.chunk_frames));
  }

  async #load(presentation) {
    const wanted = this.programme.show;
    if (this.show) return;
    const open = await loadDrawing(presentation.discipline);
    const { programme } = this;
    if (programme.show !== wanted || this.show) return;
    const clock =
      programme.mode === "live"
        ? new LiveClock(presentation.tick_seconds, this.#serverTime)
        : new ReplayClock(presentation.tick_seconds, programme.frames);
    const drawing = open(presentation);
    if (drawing.kits) dress(presentation.names, drawing.kits);
    const isOn = ({ name, isUsual }) => this.chosenLayers.get(name) ?? isUsual;
    this.show = {
      presentation,
      drawing,
      frames: new Frames(presentation, drawing.between),
      layers: new Set(drawing.layers.filter(isOn).map(({ name }) => name)),
      clock,
      rows: null,
      tick: null,
      events: [],
    };
    if (this.followed >= presentation.names.length) this.followed = null;
    if (!this.hasCamera(this.camera)) {
      const missed = this.camera;
      this.watch(NEEDS_SEAT.includes(missed) ? "follow" : "overview");
      this.#missedCamera = missed;
    }
    if (this.replaying && this.#startTick !== null) {
      clock.seek(this.#startTick);
      clock.pause();
      this.#startTick = null;
    }
    this.#tell("show", this.show);
  }

  /** Asks for one chunk at a time, so that a seek never waits behind earlier ones. */
  #requestNextChunk() {
    if (this.#awaitingChunk) return;
    const { clock, frames } = this.show;
    const size = this.programme.chunk_frames;
    const present = Math.floor(clock.tick / size);
    const chunk = CHUNKS_WANTED.map((offset) => present + offset).find(
      (it) => it >= 0 && it * size <= clock.lastTick && !frames.has(it * size),
    );
    if (chunk !== undefined) this.#request(chunk);
  }

  #request(chunk) {
    this.#awaitingChunk = true;
    this.send({ chunk });
  }

  #moveOnAtEnd(elapsed) {
    const { clock } = this.show;
    this.#secondsAtEnd = this.ended && !clock.paused ? this.#secondsAtEnd + elapsed : 0;
    if (this.#secondsAtEnd < LINGER_S || this.#movingOn) return;
    this.#movingOn = true;
    this.#source.open({ turn: ++this.#turn });
  }
}
