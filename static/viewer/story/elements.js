// The small pieces that the tower, the ticker, the marks and the result card are made of.

export function add(parent, tag, className = "", textContent = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent }));
}

/** Each tone has a shape of its own as well as a colour. */
export function addSign(parent, tone) {
  const sign = add(parent, "span", "viewer-sign");
  sign.dataset.tone = tone;
  return sign;
}
