// The buttons and keys that choose a camera and a seat.

import { firstOfEach } from "./seats.js";

const KEY_ZOOM = 1.4;
const KEY_PAN_PX = 80;
const PANS = { Left: [1, 0], Right: [-1, 0], Up: [0, 1], Down: [0, -1] };

export function attach({ parts, player, picture, say }) {
  const buttons = [...parts.cameras.children];

  function choose(camera) {
    picture.camera.reset();
    player.watch(camera);
    say(buttons.find((button) => button.value === camera).title);
  }

  function followNeighbour(places) {
    if (!player.show?.rows) return;
    const seats = firstOfEach(player.show.drawing.markers(player.show.rows)).map((it) => it.seat);
    const place = seats.indexOf(player.followed);
    player.follow(place < 0 ? seats[0] : seats.at((place + places) % seats.length));
  }

  for (const button of buttons) button.onclick = () => choose(button.value);
  parts.order.addEventListener("click", ({ target }) => {
    const row = target.closest("[data-seat]");
    if (!row) return;
    const seat = Number(row.dataset.seat);
    const isChosen = seat === player.followed && ["follow", "chase"].includes(player.camera);
    player.follow(isChosen ? null : seat);
  });

  const toggle = (camera) => () => choose(player.camera === camera ? "overview" : camera);
  const has = (camera) => () => player.hasCamera(camera);
  return {
    keys: [
      { keys: ["w"], label: "Overview", action: () => choose("overview") },
      { keys: ["c"], label: "Follow", action: toggle("follow") },
      { keys: ["r"], label: "Chase", action: toggle("chase"), applies: has("chase") },
      { keys: ["d"], label: "Director", action: toggle("director"), applies: has("director") },
      { keys: ["["], label: "Follow the one ahead", action: () => followNeighbour(-1) },
      { keys: ["]"], label: "Follow the one behind", action: () => followNeighbour(1) },
      { keys: ["z"], label: "Zoom in", action: () => picture.camera.zoom(KEY_ZOOM) },
      { keys: ["x"], label: "Zoom out", action: () => picture.camera.zoom(1 / KEY_ZOOM) },
      {
        keys: Object.keys(PANS).map((way) => `Shift+Arrow${way}`),
        caps: ["Shift + arrows"],
        label: "Move the picture",
        action({ key }) {
          const [across, down] = PANS[key.replace("Arrow", "")];
          picture.camera.pan(across * KEY_PAN_PX, down * KEY_PAN_PX);
        },
      },
    ],
    text() {
      for (const button of buttons) {
        button.ariaPressed = String(button.value === player.camera);
        button.hidden = !player.hasCamera(button.value);
      }
    },
  };
}
