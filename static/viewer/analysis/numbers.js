/** A dash for no value, and no minus sign before a zero. */
export function formatNumber(value, decimals) {
  return Number.isFinite(value) ? (Number(value.toFixed(decimals)) + 0).toFixed(decimals) : "–";
}
