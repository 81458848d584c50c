/** Such as 1:07.3. Cut off rather than rounded, as on a stopwatch. */
export function formatTime(seconds, decimals = 0) {
  const unit = 10 ** decimals;
  const steps = Math.floor(seconds * unit + 1e-6);
  const rest = ((steps % (60 * unit)) / unit).toFixed(decimals);
  return `${Math.floor(steps / (60 * unit))}:${rest.padStart(decimals ? decimals + 3 : 2, "0")}`;
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function shorten(name, most) {
  const letters = [...name];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : name;
}

/** What the top bar gives as the time: the drawing's own clock, or else a stopwatch. */
export const clockText = ({ drawing, rows, tick, presentation }) =>
  drawing.clock?.(rows) ?? formatTime(tick * presentation.tick_seconds, 1);

/** A dash for no value, and no minus sign before a zero. */
export function formatNumber(value, decimals) {
  return Number.isFinite(value) ? (Number(value.toFixed(decimals)) + 0).toFixed(decimals) : "–";
}
