// Turns gates into the shapes of a venue, once.

import { SIDES, STEP_M, across, trace } from "./gates.js";

const PIECE_GATES = 24;
const NARROWEST_ROAD_PX = 7;

/** A filled shape, or with a `width` a line, and the circle that holds it. */
function shape(points, colour, style = {}) {
  const { x, y } = points[points.length >> 2];
  const radius = 10 + points.reduce((far, at) => Math.max(far, Math.hypot(at.x - x, at.y - y)), 0);
  return { path: trace(points), colour, x, y, radius, ...style };
}

/**
 * Cuts `gates` where `kindOf` changes, leaves out the stretches for which it gives nothing, and
 * makes shapes of the rest. Pieces are short, so that those off screen can be skipped, and
 * overlap, so that no seam shows.
 */
function stretches(gates, kindOf, make) {
  const shapes = [];
  for (let start = 0; start < gates.length - 1;) {
    const kind = kindOf(gates[start]);
    let end = start + 1;
    while (end < gates.length - 1 && end - start < PIECE_GATES && kindOf(gates[end]) === kind)
      end++;
    const goesOn = kindOf(gates[end]) === kind;
    if (kind) shapes.push(make(gates.slice(start, end + (goesOn ? 2 : 1)), kind));
    start = end;
  }
  return shapes.flat();
}

function strip(piece, from, to, colour, style) {
  const back = piece.map((gate) => across(gate, to(gate))).reverse();
  return shape([...piece.map((gate) => across(gate, from(gate))), ...back], colour, style);
}

function line(piece, offset, colour, style) {
  return shape(
    piece.map((gate) => across(gate, offset(gate))),
    colour,
    style,
  );
}

const bothSides = (make) => SIDES.flatMap(([side, sign]) => make(side, sign));

/** The shapes of the whole venue, bottom first. */
export function buildTrack(gates) {
  markCrossings(gates);
  const bridges = gates.reduce((runs, gate, index) => {
    if (gate.onBridge && !gates[index - 1]?.onBridge) runs.push([]);
    if (gate.onBridge) runs.at(-1).push(gate);
    return runs;
  }, []);
  return [
    ...trees(gates),
    ...runOff(gates),
    ...barriers(gates, (gate, side) => !gate[side].isCrossed && gate[side].wall),
    ...road(gates),
    ...bridges.flatMap(bridge),
    ...startLine(gates[0]),
  ];
}

/** Where the track crosses itself, the higher stretch, or else the later, becomes a bridge. */
function markCrossings(gates) {
  const lap = gates.at(-1).along;
  const reach = (gate) => Math.max(gate.left.wall, gate.right.wall);
  const within = (a, b, metres) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2 < metres ** 2;
  for (const gate of gates) {
    for (const other of gates) {
      const span = reach(gate) + reach(other);
      if (!within(gate, other, span)) continue;
      const apart = Math.abs(gate.along - other.along);
      if (Math.min(apart, lap - apart) < 2 * span) continue;
      for (const [side, sign] of SIDES) {
        if (covers(other, across(gate, sign * gate[side].wall))) gate[side].isCrossed = true;
      }
      const isAbove = (gate.height - other.height || gate.along - other.along) > 0;
      if (!isAbove || !within(gate, other, STEP_M)) continue;
      for (const deck of gates) deck.onBridge ||= Math.abs(deck.along - gate.along) < 1.2 * span;
    }
  }
}

function covers(gate, { x, y }) {
  const cos = Math.cos(gate.heading);
  const sin = Math.sin(gate.heading);
  const ahead = (x - gate.x) * cos + (y - gate.y) * sin;
  const left = (y - gate.y) * cos - (x - gate.x) * sin;
  return Math.abs(ahead) < 0.6 * STEP_M && left < gate.left.wall - 1 && -left < gate.right.wall - 1;
}

function runOff(gates) {
  return bothSides((side, sign) => {
    const fill = (piece, colour, style) =>
      strip(
        piece,
        () => 0,
        (gate) => sign * gate[side].wall,
        colour,
        style,
      );
    // Paving that looked like the road would hide where the road goes.
    const colourOf = (gate) => (gate[side].runOff === "asphalt" ? "paving" : gate[side].runOff);
    // Bands, as a mower leaves them, give the eye something to measure speed by.
    const isBand = (gate) => Math.floor(gate.along / 12) % 2 === 1 && "band";
    return [
      ...stretches(gates, colourOf, fill),
      ...stretches(gates, isBand, (piece, colour) => fill(piece, colour, { isDetail: true })),
    ];
  });
}

/** `offsetOf(gate, side)` is the barrier's distance from the centre, or false for a gap. */
function barriers(gates, offsetOf) {
  return bothSides((side, sign) =>
    stretches(
      gates,
      (gate) => Boolean(offsetOf(gate, side)),
      (piece) => {
        const offset = (gate) => sign * ((offsetOf(gate, side) || gate[side].wall) + 0.35);
        return [
          line(piece, offset, "barrier", { width: 0.7, leastPx: 0.8 }),
          line(piece, offset, "post", { width: 0.4, dash: [3, 5], isDetail: true }),
        ];
      },
    ),
  );
}

function road(gates) {
  const borders = bothSides((side, sign) => {
    const edge = (gate) => sign * gate[side].edge;
    const isStriped = (gate) => gate[side].border === "kerb" && gate.inBend;
    const plain = (gate) => (gate[side].border === "kerb" ? "concrete" : gate[side].border);
    const hasBorder = (gate) => gate[side].edge > gate.half;
    return [
      ...stretches(
        gates,
        (gate) => hasBorder(gate) && plain(gate),
        (piece, colour) => strip(piece, () => 0, edge, colour),
      ),
      ...stretches(
        gates,
        (gate) => hasBorder(gate) && isStriped(gate),
        (piece) => {
          const middle = (gate) => (sign * gate.half + edge(gate)) / 2;
          const width = piece[piece.length >> 1][side].edge - piece[piece.length >> 1].half;
          return [
            line(piece, middle, "kerb", { width, leastPx: 3 }),
            line(piece, middle, "stripe", { width, leastPx: 3, dash: [2, 2] }),
          ];
        },
      ),
    ];
  });
  const surface = stretches(
    gates,
    (gate) => gate.road,
    (piece, colour) => [
      strip(
        piece,
        (gate) => gate.half,
        (gate) => -gate.half,
        colour,
      ),
      line(piece, () => 0, colour, { width: 0, leastPx: NARROWEST_ROAD_PX }),
    ],
  );
  const edgeLines = bothSides((_, sign) =>
    stretches(
      gates,
      () => "line",
      (piece, colour) =>
        line(piece, (gate) => sign * (gate.half - 0.25), colour, { width: 0.25, isDetail: true }),
    ),
  );
  return [...borders, ...surface, ...edgeLines];
}

function bridge(deck) {
  // The road runs on past the slab, or a seam would show at each end.
  const span = deck.length > 2 ? deck.slice(1, -1) : deck;
  const parapet = (gate, side) => gate[side].edge + 1;
  const slab = (extra, colour) =>
    strip(
      span,
      (gate) => parapet(gate, "left") + extra,
      (gate) => -parapet(gate, "right") - extra,
      colour,
    );
  return [slab(3, "shadow"), slab(0, "concrete"), ...road(deck), ...barriers(span, parapet)];
}

function startLine(gate) {
  const columns = 2 * Math.round(gate.half);
  const size = (2 * gate.half) / columns;
  const ends = [across(gate, gate.half), across(gate, -gate.half)];
  const row = (ahead) => [across(gate, gate.half, ahead), across(gate, -gate.half, ahead)];
  const chequer = { width: size, dash: [size, size], isDetail: true };
  return [
    shape(ends, "kerb", { width: 2 * size, leastPx: 3 }),
    shape(row(size / 2), "black", chequer),
    shape(row(-size / 2).reverse(), "black", chequer),
  ];
}

/** Clumps beyond the barriers, the same on every screen. */
function trees(gates) {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const isClear = ({ x, y }) =>
    gates.every(
      (gate) =>
        (gate.x - x) ** 2 + (gate.y - y) ** 2 >
        (Math.max(gate.left.wall, gate.right.wall) + 8) ** 2,
    );
  const crown = ({ x, y }, radius, colour, style) => {
    const path = new Path2D();
    path.arc(x, y, radius, 0, 2 * Math.PI);
    return { path, colour, x, y, radius, ...style };
  };
  return bothSides((side, sign) =>
    gates.flatMap((gate) => {
      const density = 0.5 * Math.sin(gate.along / 70 + sign) + 0.3 * Math.sin(gate.along / 23);
      if (random() > density) return [];
      const at = across(gate, sign * (gate[side].wall + 9 + 40 * random() ** 2));
      const radius = 3 + 3 * random();
      if (!isClear(at)) return [];
      const top = { x: at.x - 0.15 * radius, y: at.y + 0.15 * radius };
      return [crown(at, radius, "tree"), crown(top, 0.7 * radius, "treetop")];
    }),
  );
}
