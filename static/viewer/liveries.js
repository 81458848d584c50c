// A seat's number, colours and pattern, the same in the picture and in the running order.

const DARK = "#10141a";
const LIGHT = "#ffffff";
// SVG paths in a square from (0, 0) to (10, 10). The front is at x = 10.
const PATTERNS = {
  stripe: "M0 3.7h10v2.6H0z",
  twin: "M0 2.2h10v1.7H0zM0 6.1h10v1.7H0z",
  nose: "M6.2 0H10v10H6.2z",
  tail: "M0 0h3.6v10H0z",
  side: "M0 0h10v4.4H0z",
  arrows: "M5.4 0h1.8l2.6 5-2.6 5H5.4L8 5zM.4 0h1.8l2.6 5-2.6 5H.4L3 5z",
  hoops: "M1 0h1.3v10H1zM4.3 0h1.3v10H4.3zM7.6 0h1.3v10H7.6z",
  sash: "M0 0h2.8L10 7.2V10H7.2L0 2.8z",
  quarters: "M0 0h5v5H0zM5 5h5v5H5z",
  wedge: "M10 5L0 9V1z",
};
// Each pattern is worn by one dark paint and one light one, so no two designs need their hues to
// tell them apart.
const DESIGNS = [
  ["stripe", "#d41f26", "#5fd4ff"],
  ["twin", "#1a62d6", "#ffd21f"],
  ["nose", "#7d3bd6", "#ff9a2e"],
  ["tail", "#0a7a58", "#ff8fcb"],
  ["side", "#8c1538", "#a8e02c"],
  ["arrows", "#1b2f86", "#f4f6f8"],
  ["hoops", "#8a4a1c", "#2fe0b0"],
  ["sash", "#b8189c", "#d9b66a"],
  ["quarters", "#1c2026", "#c7b2ff"],
  ["wedge", "#5c6b12", "#ffc9a8"],
].flatMap(([name, dark, light]) => [
  { pattern: PATTERNS[name], paint: dark, ink: LIGHT },
  { pattern: PATTERNS[name], paint: light, ink: DARK },
]);
// Above any position, so that the two are not confused.
const NUMBERS = Array.from({ length: 79 }, (_, index) => String(21 + index));

const dealt = new WeakMap();

/** `{number, paint, ink, pattern}`. It follows from the name, unless two of `names` clash. */
export function livery(seat, names) {
  if (!dealt.has(names)) {
    const numbers = deal(names, NUMBERS);
    const dressed = (design, index) => ({ ...design, number: numbers[index] });
    dealt.set(names, deal(names, DESIGNS).map(dressed));
  }
  return dealt.get(names)[seat];
}

/** For a line on a dark ground, where a dark paint would be lost. */
export const brightened = (paint) => `oklch(from ${paint} max(l, 0.68) c h)`;

/** Has a match's seats wear these in place of their own, as teams do. */
export const dress = (names, kits) => dealt.set(names, kits);

/** A choice for each name. Clashes are settled by name, so the order of the seats plays no part. */
function deal(names, choices) {
  const claims = names
    .map((name, seat) => ({ seat, key: hash(name) }))
    .sort((a, b) => a.key - b.key);
  const hands = [];
  const taken = new Set();
  for (let step = 0; claims.some(({ seat }) => !hands[seat]); step++) {
    if (taken.size === choices.length) taken.clear();
    for (const { seat, key } of claims) {
      const choice = choices[(key + step) % choices.length];
      if (hands[seat] || taken.has(choice)) continue;
      hands[seat] = choice;
      taken.add(choice);
    }
  }
  return hands;
}

/** FNV-1a, stirred once more so that names which differ in the last letter land far apart. */
function hash(text) {
  const mix = (sum, letter) => Math.imul(sum ^ letter.codePointAt(0), 0x01000193);
  return Math.imul([...text].reduce(mix, 0x811c9dc5), 0x9e3779b1) >>> 8;
}

/** An SVG element with the pattern and the number. It is sized by the text round it. */
export function badge(seat, names) {
  const { number, paint, ink, pattern } = livery(seat, names);
  const root = svg("svg", { class: "viewer-badge", viewBox: "0 0 38 20", role: "img" });
  root.ariaLabel = `Number ${number}`;
  Object.assign(root.style, { width: "2.47em", height: "1.3em", flex: "none" });
  const lettering = { "font-size": 15, "font-weight": 600, "text-anchor": "middle" };
  root.append(
    svg("rect", { x: 0.5, y: 0.5, width: 37, height: 19, rx: 3, fill: paint, stroke: "#fff5" }),
    svg("path", { d: pattern, fill: ink, transform: "matrix(0 -1.4 1.1 0 3.5 17)" }),
    svg("text", { x: 26, y: 15.2, fill: ink, ...lettering }),
  );
  root.lastChild.textContent = number;
  return root;
}

function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}
