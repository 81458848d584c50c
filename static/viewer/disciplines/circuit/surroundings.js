// What lies beyond the barriers: meadows, woods, stands and the pits. It follows from the gates.

import { across, apart } from "../../geometry.js";
import { reach } from "./gates.js";
import {
  CLOSE,
  FAR,
  NEAR,
  around,
  blocks,
  bothSides,
  everywhere,
  grain,
  randoms,
  shape,
  strip,
} from "./shapes.js";

const WOODS_M = 90;
const BUILDING_M = 20;
// How far past the barriers a building can reach, where they do not run straight.
const beyond = BUILDING_M + 30;
const STAND_GATES = 14;
const STANDS_APART_M = 700;

export function surroundings(gates, near) {
  const sites = buildingSites(gates, near);
  const isClear = (tree) =>
    !near(tree, tree.radius + 4).length &&
    sites.every((site) => apart(site, tree) > site.radius + tree.radius);
  const sides = (make) =>
    bothSides((side, sign) => everywhere(gates, (piece) => make(piece, side, sign)));
  const woods = sides((piece, side, sign) => wood(piece, side, sign, isClear));
  return [
    ...sides(meadow),
    ...sides(tufts),
    ...sites.flatMap((site) => (site.isPits ? pits(site) : stand(site))),
    ...woods.flatMap((layers) => layers.shadow),
    ...woods.flatMap((layers) => layers.crowns),
  ];
}

/** A ring of points, with `lobes` that stand out by the share `depth`. */
function blob({ x, y, radius, turn }, points, lobes, depth) {
  return Array.from({ length: points }, (_, index) => {
    const angle = (2 * Math.PI * index) / points;
    const away = radius * (1 - depth + depth * Math.abs(Math.sin((lobes * angle) / 2)));
    return { x: x + away * Math.cos(angle + turn), y: y + away * Math.sin(angle + turn) };
  });
}

function meadow(piece, side, sign) {
  const random = randoms(piece[0].along + 5 * sign);
  if (random() > 0.4) return [];
  const middle = across(piece[0], sign * (piece[0][side].wall + 30 + 90 * random()));
  const radius = 35 + 45 * random();
  const [a, b] = [7 * random(), 7 * random()];
  const outline = () =>
    Array.from({ length: 40 }, (_, index) => {
      const heading = (Math.PI * index) / 20;
      const swell = 0.72 + 0.18 * Math.sin(2 * heading + a) + 0.1 * Math.sin(3 * heading + b);
      return across({ ...middle, heading }, 0, radius * swell);
    });
  return shape({ ...middle, radius }, "meadow", () => [outline()]);
}

function tufts(piece, side, sign) {
  const edges = (gate) => [sign * (gate[side].wall + 2), sign * (gate[side].wall + 45)];
  return grain(piece, "tuft", edges, { perMetre: 1, length: 0.5, seed: 7 * sign, beyond: 46 });
}

function wood(piece, side, sign, isClear) {
  const random = randoms(piece[0].along + 9 * sign);
  const trees = [];
  for (let index = 1; index < piece.length; index++) {
    const gate = piece[index];
    const thickness =
      0.7 * Math.sin(gate.along / 83 + 2 * sign) + 0.4 * Math.sin(gate.along / 31) + 0.2;
    const expected = 0.3 * Math.max(thickness, 0.06) * (gate.along - piece[index - 1].along);
    for (let count = Math.floor(expected + random()); count > 0; count--) {
      const at = across(gate, sign * (gate[side].wall + 9 + (WOODS_M - 20) * random() ** 1.5));
      const tree = { ...at, radius: 2.6 + 3 * random(), turn: 7 * random() };
      if (isClear(tree)) trees.push(tree);
    }
  }
  if (!trees.length) return [];
  // The sun is in the north-west.
  const layer = (shift, size) =>
    trees.map(({ x, y, radius, turn }) => ({
      x: x + shift * radius,
      y: y - shift * radius,
      radius: size * radius,
      turn,
    }));
  const each = (colour, parts) =>
    parts.map((part) => shape(part, colour, () => [blob(part, 21, 7, 0.13)], NEAR));
  const all = (colour, parts) =>
    shape(around(piece, WOODS_M), colour, () => parts.map((part) => blob(part, 7, 0, 0)), FAR);
  const crowns = layer(0, 1);
  return {
    shadow: each("shade", layer(0.35, 1)),
    crowns: [all("tree", crowns), ...each("tree", crowns), ...each("treetop", layer(-0.17, 0.68))],
  };
}

/** Room for a building: on each side of the start line if there is any, and outside some bends. */
function buildingSites(gates, near) {
  const site = (piece, side, sign) => {
    const wall = Math.max(...piece.map((gate) => gate[side].wall));
    const out = (from, to) => () => [sign * (wall + from), sign * (wall + to)];
    const hasRoom = (gate) =>
      sign * gate.bend * (wall + BUILDING_M) < 0.3 &&
      near(across(gate, sign * (wall + 13)), 9).every(
        (other) => Math.abs(other.along - gate.along) < 3 * reach(gate) + 30,
      );
    const middle = across(piece[piece.length >> 1], sign * (wall + 10));
    const radius = apart(piece[0], piece.at(-1)) / 2 + BUILDING_M;
    return piece.length > 1 && piece.every(hasRoom) ? [{ ...middle, radius, piece, out }] : [];
  };
  const lap = gates.at(-1).along;
  const straight = gates.filter(({ along }) => along > lap - 100);
  const sites = bothSides((side, sign) => site(straight, side, sign));
  if (sites.length === 2) sites[1].isPits = true;
  let next = 200;
  gates.forEach((gate, index) => {
    if (!gate.inBend || gate.along < next || gate.along > lap - 300) return;
    const piece = gates.slice(index, index + STAND_GATES);
    const found = gate.bend > 0 ? site(piece, "right", -1) : site(piece, "left", 1);
    sites.push(...found);
    if (found.length) next = gate.along + STANDS_APART_M;
  });
  return sites;
}

function stand({ piece, out }) {
  const crowd = ["stripe", "hoarding", "sector", "kerb"].map((colour, seed) =>
    grain(piece, colour, out(4.5, 11), {
      perMetre: 1.5,
      length: 0.45,
      width: 0.45,
      seed,
      beyond,
      ...NEAR,
    }),
  );
  return [
    strip(piece, "shade", out(3.5, 19.5), { beyond }),
    strip(piece, "seats", out(4, 12), { beyond }),
    ...crowd,
    blocks(piece, "concrete", out(4, 12), { every: 14, length: 1, beyond, ...NEAR }),
    ...roof(piece, out(11.5, 18)),
  ];
}

function pits({ piece, out }) {
  return [
    strip(piece, "paving", out(1.5, 10), { beyond }),
    blocks(piece, "sector", out(6, 9), { every: 7, length: 0.2, beyond, ...CLOSE }),
    strip(piece, "shade", out(9.5, 20), { beyond }),
    ...roof(piece, out(10, 19)),
    blocks(piece, "stripe", out(10, 11), { every: 7, length: 5, beyond, ...NEAR }),
  ];
}

const roof = (piece, edges) => [
  strip(piece, "roof", edges, { beyond }),
  blocks(piece, "panel", edges, { every: 7, beyond }),
];
