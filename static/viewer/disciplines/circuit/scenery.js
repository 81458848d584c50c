// Turns gates into the shapes of a venue, once.

import { parapet } from "./crossings.js";
import { PAVED, gateAt } from "./gates.js";
import { markings } from "./markings.js";
import {
  CLOSE,
  CLOSEST,
  FAR,
  NEAR,
  blocks,
  bothSides,
  everywhere,
  grain,
  line,
  stretches,
  strip,
} from "./shapes.js";
import { surroundings } from "./surroundings.js";

const NARROWEST_ROAD_PX = 7;
// Run-off that looked like the road would hide where the road goes.
const OFF_ROAD_LOOKS = { asphalt: "paving", dirt: "earth" };

/** The shapes of the whole venue, bottom first. */
export function buildTrack({ gates, near, grid }) {
  markRacingLine(gates);
  const marks = markings(gates, grid);
  const marksAt = (isOnBridge) =>
    marks.filter(({ gate }) => Boolean(gate.onBridge) === isOnBridge).flatMap((it) => it.shapes);
  return [
    ...surroundings(gates, near),
    ...runOff(gates),
    ...barriers(gates),
    ...road(gates),
    ...marksAt(false),
    ...decks(gates).flatMap(bridge),
    ...marksAt(true),
  ];
}

/** Where rubber gathers: towards the inside of a bend, and the outside before and after it. */
function markRacingLine(gates) {
  const lap = gates.at(-1).along;
  const samples = Array.from(
    { length: Math.ceil(lap / 10) },
    (_, at) => gateAt(gates, 10 * at).bend,
  );
  const bendAbout = (along, metres) => {
    let [sum, weights] = [0, 0];
    for (let at = Math.ceil((along - metres) / 10); 10 * at < along + metres; at++) {
      const weight = 1 + Math.cos((Math.PI * (10 * at - along)) / metres);
      sum += weight * samples.at(at % samples.length);
      weights += weight;
    }
    return sum / weights;
  };
  for (const gate of gates) {
    const pull = bendAbout(gate.along, 70) - 0.85 * bendAbout(gate.along, 170);
    gate.racingLine = Math.tanh(220 * pull) * Math.max(gate.half - 2.4, 0);
  }
}

function runOff(gates) {
  const sides = (make) =>
    bothSides((side, sign) =>
      stretches(
        gates,
        (gate) => OFF_ROAD_LOOKS[gate[side].runOff] ?? gate[side].runOff,
        (piece, colour, lapped) => make({ side, sign, piece, colour, lapped }),
      ),
    );
  const ground = sides(({ side, sign, colour, lapped }) =>
    strip(lapped, colour, (gate) => [sign * (gate.half - 0.5), sign * gate[side].wall]),
  );
  const texture = sides(({ side, sign, piece, colour }) => {
    const edges = (gate) => [sign * gate[side].edge, sign * gate[side].wall];
    if (colour === "grass") return blocks(piece, "mown", edges, { every: 16, ...NEAR });
    if (colour === "paving" || PAVED.has(colour))
      return blocks(piece, "joint", edges, { every: 8, length: 0.15, ...CLOSE });
    const perMetre = Math.min(0.2 * (piece[0][side].wall - piece[0][side].edge), 3);
    return grain(piece, "stone", edges, { perMetre, length: 0.4, seed: sign });
  });
  return [...ground, ...texture];
}

/** Rails, and walls of tyres on the outside of bends. */
function barriers(gates) {
  return bothSides((side, sign) => {
    const out = (from, to) => (gate) => [from, to].map((m) => sign * (gate[side].wall + m));
    const kindOf = (gate) =>
      !gate[side].isCrossed && (gate.inBend && sign * gate.bend < 0 ? "tyres" : "rail");
    return stretches(gates, kindOf, (piece, kind, lapped) => [
      line(lapped, "barrier", (gate) => sign * gate[side].wall, { width: 0, leastPx: 0.8, ...FAR }),
      ...(kind === "tyres"
        ? [
            strip(lapped, "tyres", out(0, 1.5), NEAR),
            strip(lapped, "barrier", out(0, 0.6), NEAR),
            blocks(piece, "hoarding", out(0, 0.6), { every: 8, ...NEAR }),
          ]
        : [
            blocks(piece, "tyres", out(0.2, 0.8), { every: 4, length: 0.3, ...CLOSE }),
            strip(lapped, "barrier", out(0, 0.4), NEAR),
          ]),
    ]);
  });
}

function road(gates) {
  const whole = (inset) => (gate) => [gate.half - inset, inset - gate.half];
  const surfaces = (make) => stretches(gates, (gate) => gate.road, make);
  const surface = surfaces((_, colour, lapped) => [
    strip(lapped, colour, whole(0)),
    line(lapped, colour, () => 0, { width: 0, leastPx: NARROWEST_ROAD_PX, ...FAR }),
  ]);
  const wear = surfaces((piece, colour) => {
    const worn = (half) => (gate) => [gate.racingLine + half, gate.racingLine - half];
    const isPaved = PAVED.has(colour);
    return [
      strip(piece, "rubber", worn(1.6), NEAR),
      grain(piece, "chip", whole(0.5), { perMetre: 1.6, length: isPaved ? 0.35 : 1.5, seed: 2 }),
      grain(piece, "chip", whole(0.5), {
        perMetre: 12,
        length: 0.08,
        width: 0.03,
        seed: 4,
        ...CLOSEST,
      }),
      grain(piece, "streak", worn(2.1), { perMetre: 0.45, length: 2.5, seed: 3 }),
    ];
  });
  const edgeLines = bothSides((_, sign) =>
    stretches(
      gates,
      (gate) => PAVED.has(gate.road),
      (_piece, _kind, lapped) =>
        strip(lapped, "line", (gate) => [sign * gate.half, sign * (gate.half - 0.25)], NEAR),
    ),
  );
  const casing = surfaces((_piece, _colour, lapped) =>
    line(lapped, "line", () => 0, { width: 0, leastPx: NARROWEST_ROAD_PX + 1.5, ...FAR }),
  );
  return [...casing, ...borders(gates), ...surface, ...wear, ...edgeLines];
}

function borders(gates) {
  return bothSides((side, sign) => {
    const edges = (gate) => [sign * (gate.half - 0.2), sign * gate[side].edge];
    const kindOf = (gate) => {
      const { edge, border } = gate[side];
      const look = border === "kerb" && !gate.inBend ? "verge" : border;
      return edge > gate.half && (OFF_ROAD_LOOKS[look] ?? look);
    };
    return stretches(gates, kindOf, (piece, colour, lapped) => {
      const plain = strip(lapped, colour, edges);
      if (colour !== "kerb") return plain;
      const bold = (gate) => [0, sign * (gate[side].edge + 1.2)];
      return [
        plain,
        blocks(piece, "stripe", edges, { every: 4, ...NEAR }),
        strip(lapped, "kerb", bold, FAR),
        blocks(piece, "stripe", bold, { every: 14, ...FAR }),
      ];
    });
  });
}

/** The runs of gates that are on bridges. */
function decks(gates) {
  const runs = [];
  gates.forEach((gate, index) => {
    if (gate.onBridge && !gates[index - 1]?.onBridge) runs.push([]);
    if (gate.onBridge) runs.at(-1).push(gate);
  });
  return runs.filter((run) => run.length > 1);
}

function bridge(deck) {
  // The road runs on past the slab, or a seam would show at each end.
  const span = deck.length > 3 ? deck.slice(1, -1) : deck;
  const slab = (colour, extra) =>
    everywhere(span, (piece) => {
      const edges = (gate) => [parapet(gate, "left") + extra, -parapet(gate, "right") - extra];
      return strip(piece, colour, edges, { beyond: extra + 2 });
    });
  const walls = bothSides((side, sign) => {
    const edges = (gate) => [sign * parapet(gate, side), sign * (parapet(gate, side) - 0.6)];
    return [strip(span, "barrier", edges), blocks(span, "hoarding", edges, { every: 8, ...NEAR })];
  });
  return [
    ...slab("shadow", 2.4),
    ...slab("shadow", 1),
    ...slab("concrete", 0),
    ...road(deck),
    ...walls,
  ];
}
