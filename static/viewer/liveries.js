// A seat's number and colours, the same in the picture and in the running order.

const DARK = "#10141a";
const LIGHT = "#ffffff";
const PAINTS = [
  ["#d92b2b", LIGHT],
  ["#1f6fe0", LIGHT],
  ["#ffd21f", DARK],
  ["#19d3a2", DARK],
  ["#ff8a1f", DARK],
  ["#8a45e0", LIGHT],
  ["#f4f6f8", DARK],
  ["#ff7ac2", DARK],
  ["#5fd4ff", DARK],
  ["#a8e02c", DARK],
  ["#8c1538", LIGHT],
  ["#1b2f86", LIGHT],
  ["#c9a15a", DARK],
  ["#0a6e5c", LIGHT],
  ["#8a4a1c", LIGHT],
  ["#c7b2ff", DARK],
  ["#1c2026", LIGHT],
  ["#b8189c", LIGHT],
  ["#ffc9a8", DARK],
  ["#66741a", LIGHT],
];

export function livery(seat) {
  const [paint, ink] = PAINTS[seat % PAINTS.length];
  return { number: String(seat + 1), paint, ink };
}
