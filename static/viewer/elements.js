// Making elements, and changing them no more than is needed.

export const make = (tag, className = "", textContent = "") =>
  Object.assign(document.createElement(tag), { className, textContent });

export const add = (parent, ...element) => parent.appendChild(make(...element));

/** Leaves unchanged text alone, so that selections last and screen readers stay quiet. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Null or undefined takes an attribute away. */
export function setData({ dataset }, values) {
  for (const [name, value] of Object.entries(values)) {
    if (value === null || value === undefined) delete dataset[name];
    else if (dataset[name] !== String(value)) dataset[name] = value;
  }
}

/** Each tone has a shape of its own as well as a colour. */
export function addSign(parent, tone) {
  const sign = add(parent, "span", "viewer-sign");
  sign.dataset.tone = tone;
  return sign;
}
