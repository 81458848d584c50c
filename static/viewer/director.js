// Chooses what the director's camera shows: an incident, else the closest fight, else the leader
// and the whole venue in turn. Its times are the spectator's, so no speed makes it flicker.

import { recentEvents } from "./events.js";

const SHORTEST_SHOT_S = 3;
const USUAL_SHOT_S = 7;
const LONGEST_FIGHT_S = 20;
const FIGHT_GAP_S = 1.5;
// A fight on screen counts as this much closer, so that the camera does not waver between two.
const LOYALTY = 0.5;
// A replay knows what is to come, which lets the camera be there in time.
const EARLY_S = 1.5;
const LATE_S = 1;
const WIDE = { seats: [], title: "" };

export class Director {
  #shot = null;
  #age = 0;

  /** The shot for this moment: `{seats, title}`, with no seats for the whole venue. */
  choose(show, elapsed) {
    this.#age += elapsed;
    if (this.#shot && this.#age < SHORTEST_SHOT_S) return this.#shot;
    const next = this.#next(show);
    if (!this.#shot || !isSame(next, this.#shot)) this.#age = 0;
    return (this.#shot = next);
  }

  #next(show) {
    const shot = this.#shot;
    const incident = incidentAt(show, shot);
    if (incident) return { seats: incident.seats.slice(0, 2), title: "" };

    const fights = show.drawing.fights(show.rows);
    const isOn = (fight) => shot && isSame(fight, shot);
    const loyalty = this.#age < LONGEST_FIGHT_S ? LOYALTY : 1;
    const gapOf = (fight) => fight.gap * (isOn(fight) ? loyalty : 1);
    if (shot && this.#age < USUAL_SHOT_S) return fights.find(isOn) ?? { ...shot, title: "" };
    const [closest] = fights.sort((a, b) => gapOf(a) - gapOf(b));
    if (closest && gapOf(closest) < FIGHT_GAP_S) return closest;

    const [leader] = show.drawing.markers(show.rows);
    const onLeader = { seats: [leader.seat], title: "" };
    return shot && isSame(onLeader, shot) && this.#age > 2 * USUAL_SHOT_S ? WIDE : onLeader;
  }
}

const isSame = ({ seats }, other) =>
  seats.length === other.seats.length && seats.every((seat) => other.seats.includes(seat));

/** The gravest one about now. Among equals, the one that is on screen already. */
function incidentAt(show, shot) {
  const { incidents } = show.drawing;
  const rank = (event) => 2 * incidents.indexOf(event.kind) - Boolean(shot && isSame(event, shot));
  return recentEvents(show, LATE_S, EARLY_S)
    .filter(({ kind }) => incidents.includes(kind))
    .sort((a, b) => rank(a) - rank(b))[0];
}

export function attach(viewer) {
  const { player } = viewer;
  let director;
  let before = 0;
  return {
    frame(show, elapsed) {
      if (player.camera !== "director") return;
      const isPaused = player.replaying && !show.clock.playing && !viewer.fixedStep;
      const hasJumped = Math.abs(show.tick - before) * show.presentation.tick_seconds > LATE_S;
      before = show.tick;
      if (!player.shot || (isPaused && hasJumped)) director = new Director();
      player.shot = player.ended ? WIDE : director.choose(show, isPaused ? 0 : elapsed);
      player.followed = player.shot.seats[0] ?? null;
    },
  };
}
