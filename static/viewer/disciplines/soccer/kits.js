/** One is dark and square, and the other light and round, so they differ without colour. */
export const KITS = [
  { number: "A", paint: "#1f63e0", ink: "#ffffff", pattern: "M1 1h8v8H1z" },
  {
    number: "B",
    paint: "#ffd21f",
    ink: "#10141a",
    pattern: "M5 0a4 5 0 0 0 0 10a4 5 0 0 0 0-10z",
    isRound: true,
  },
];
