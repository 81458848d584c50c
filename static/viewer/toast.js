// A few words over the picture, which go away by themselves.

const SHOWN_MS = 2000;

export function toaster(element) {
  let timer = 0;
  return (words) => {
    element.textContent = words;
    clearTimeout(timer);
    timer = setTimeout(() => (element.textContent = ""), SHOWN_MS);
  };
}
