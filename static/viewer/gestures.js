// Taps, drags, pinches and the wheel on the picture. A page must still scroll past it: the
// canvas's `touch-action` leaves it upward swipes, and it gets the wheel that has no use here.

import { apart, clamp } from "./geometry.js";

const TAP_PX = 6;
const WHEEL_DOUBLING_PX = 300;
// A touchpad's pinch comes as a wheel with Ctrl, in much smaller steps.
const PINCH_DOUBLING_PX = 70;
const LARGEST_NOTCH = 0.6;
const LINE_PX = 33;
const SCROLLING_MS = 400;

export function attach({ parts: { canvas }, player, picture }) {
  const { camera } = picture;
  const pointers = new Map();
  let isTap = false;
  let scrolledAt = -Infinity;
  const placeOf = ({ offsetX, offsetY }) => ({ x: offsetX, y: offsetY });

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
    isTap = pointers.size === 1;
  };

  canvas.onpointermove = (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = placeOf(event);
    const [across, down] = [to.x - from.x, to.y - from.y];
    if (isTap) {
      // The browser is about to take such a swipe for the page.
      const isScroll = event.pointerType === "touch" && Math.abs(down) > Math.abs(across);
      if (apart(from, to) < TAP_PX) return;
      if (isScroll && getComputedStyle(canvas).touchAction !== "none") return;
      isTap = false;
    }
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((place) => place !== to);
    if (!other) return camera.pan(across, down);
    const middle = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
    camera.zoom(apart(to, other) / Math.max(apart(from, other), 1), middle);
    if (player.camera === "free") camera.pan(across / 2, down / 2);
  };

  canvas.onpointerup = (event) => {
    if (!pointers.delete(event.pointerId)) return;
    const seat = isTap ? picture.seatAt(event.offsetX, event.offsetY) : null;
    if (seat !== null) player.follow(seat);
    // A finger that is left over from a pinch must not drag the camera off its car.
    pointers.clear();
  };
  canvas.onpointercancel = () => pointers.clear();

  // Without this, two fingers that start upwards would scroll the page.
  canvas.addEventListener("touchmove", (event) => event.touches[1] && event.preventDefault(), {
    passive: false,
  });

  addEventListener("scroll", ({ timeStamp }) => (scrolledAt = timeStamp), { passive: true });
  canvas.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && event.timeStamp - scrolledAt < SCROLLING_MS) return;
      const pixels = event.deltaY * (event.deltaMode ? LINE_PX : 1);
      const doublings = -pixels / (event.ctrlKey ? PINCH_DOUBLING_PX : WHEEL_DOUBLING_PX);
      const factor = 2 ** clamp(doublings, -LARGEST_NOTCH, LARGEST_NOTCH);
      if (camera.zoom(factor, placeOf(event)) || event.ctrlKey) event.preventDefault();
    },
    { passive: false },
  );
}
