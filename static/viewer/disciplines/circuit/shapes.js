// Shapes that follow the road. A shape's path is made when it is first seen.

import { across, apart } from "../../geometry.js";
import { SIDES, gateAt, reach } from "./gates.js";

const PIECE_GATES = 12;
/** Styles for what is drawn only from afar, or only from near. The bounds are in px a metre. */
export const FAR = { below: 2 };
export const NEAR = { from: 2 };
export const CLOSE = { from: 5 };
export const CLOSEST = { from: 24 };

/**
 * `outlines()` gives lists of points within the circle `bounds`. They are filled, or with a `width`
 * in `style`, drawn as lines of at least `leastPx`.
 */
export function shape({ x, y, radius }, colour, outlines, style = {}) {
  const { from = 0, below = Infinity, width = null, leastPx = 0, label = null } = style;
  return { x, y, radius, colour, outlines, from, below, width, leastPx, label, path: null };
}

/** The circle round a run of gates, and `beyond` metres past its barriers. */
export function around(piece, beyond = 2) {
  const { x, y } = piece[piece.length >> 1];
  const far = (most, gate) => Math.max(most, apart(gate, { x, y }) + reach(gate));
  return { x, y, radius: piece.reduce(far, 0) + beyond };
}

/**
 * Cuts `gates` where `kindOf` changes, leaves out the stretches for which it gives nothing, and
 * calls `make(piece, kind, lapped)` for the rest. Pieces are short, so that those off screen can be
 * skipped. `lapped` runs on into the next piece, so that no seam shows between solid colours.
 */
export function stretches(gates, kindOf, make) {
  const shapes = [];
  for (let start = 0; start < gates.length - 1;) {
    const kind = kindOf(gates[start]);
    let end = start + 1;
    while (end < gates.length - 1 && end - start < PIECE_GATES && kindOf(gates[end]) === kind)
      end++;
    const goesOn = kindOf(gates[end]) === kind;
    if (kind)
      shapes.push(make(gates.slice(start, end + 1), kind, gates.slice(start, end + 1 + goesOn)));
    start = end;
  }
  return shapes.flat();
}

export const everywhere = (gates, make) => stretches(gates, () => true, make);

export const bothSides = (make) => SIDES.flatMap(([side, sign]) => make(side, sign));

/** `edges(gate)` gives the two offsets, to the left of the centre, that the band lies between. */
export function band(piece, edges) {
  const edge = (which) => piece.map((gate) => across(gate, edges(gate)[which]));
  return [...edge(0), ...edge(1).reverse()];
}

export const strip = (piece, colour, edges, style) =>
  shape(around(piece, style?.beyond), colour, () => [band(piece, edges)], style);

export const line = (piece, colour, offset, style) =>
  shape(around(piece), colour, () => [piece.map((gate) => across(gate, offset(gate)))], style);

/** A strip with gaps: `length` metres of `every` so many, counted from the start line. */
export function blocks(piece, colour, edges, { every, length = every / 2, ...style }) {
  const [first, last] = [piece[0].along, piece.at(-1).along];
  function* outlines() {
    for (let start = Math.floor(first / every) * every; start < last; start += every) {
      const [from, to] = [Math.max(start, first), Math.min(start + length, last)];
      const inside = piece.filter(({ along }) => from < along && along < to);
      if (from < to) yield band([gateAt(piece, from), ...inside, gateAt(piece, to)], edges);
    }
  }
  return shape(around(piece, style.beyond), colour, outlines, style);
}

/** Short marks strewn over a strip, `perMetre` of its length. The eye measures speed by them. */
export function grain(piece, colour, edges, { perMetre, length, seed, ...style }) {
  const [first, last] = [piece[0].along, piece.at(-1).along];
  function* outlines() {
    const random = randoms(first + seed);
    for (let count = (last - first) * perMetre; count > 0; count--) {
      const gate = gateAt(piece, first + (last - first) * random());
      const [from, to] = edges(gate);
      const left = from + (to - from) * random();
      yield [across(gate, left), across(gate, left, length * (0.3 + random()))];
    }
  }
  return shape(around(piece, style.beyond), colour, outlines, { width: 0.1, ...CLOSE, ...style });
}

/** Numbers from 0 to 1 that are the same on every screen. */
export function randoms(seed) {
  let state = Math.round(seed * 1000);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
  };
}
