// The small pieces that the tower, the ticker, the marks and the result card are made of.

import { livery } from "../liveries.js";

export function add(parent, tag, className = "", textContent = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent }));
}

/** A seat's number, in its colours. */
export function addNumber(parent, seat) {
  const { number, paint, ink } = livery(seat);
  const badge = add(parent, "span", "viewer-number", number);
  Object.assign(badge.style, { backgroundColor: paint, color: ink });
}

/** Each tone has a shape of its own as well as a colour. */
export function addSign(parent, tone) {
  const sign = add(parent, "span", "viewer-sign");
  sign.dataset.tone = tone;
  return sign;
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
