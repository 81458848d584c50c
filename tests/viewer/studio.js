// Runs the viewer for studio.py, a frame at a time.

import { start } from "/static/viewer/viewer.js";
import { decode } from "/static/viewer/wire.js";

const FRAME_MS = 1000 / 60;
const nextPaint = requestAnimationFrame.bind(window);
let due = [];
let now = 0;
let deliveries = Promise.resolve();
let viewer;

function frame(milliseconds = FRAME_MS) {
  now += milliseconds;
  for (const callback of due.splice(0)) callback(now);
}

export async function open(programme, openingMessages) {
  window.requestAnimationFrame = (callback) => due.push(callback);
  viewer = start(document.querySelector("[data-viewer]"), (listener) => {
    const deliver = (get) => (deliveries = deliveries.then(get).then((it) => listener.receive(it)));
    const relay = (path) => deliver(async () => decode(await (await fetch(path)).arrayBuffer()));
    return {
      offline: true,
      open() {
        deliver(() => ({ type: "programme", mode: "replay", show: 1, match: 1, ...programme }));
        for (let part = 0; part < openingMessages; part++) relay(`/opening/${part}`);
      },
      send: ({ chunk }) => relay(`/chunk/${chunk}`),
    };
  });
  window.studio = { ...studio, viewer };
  await deliveries;
  await document.fonts.load("600 1em Barlow");
  // The first picture brings the tower and the controls, which leave the canvas less room.
  for (let round = 0; round < 4; round++) {
    frame(200);
    await deliveries;
    await new Promise(nextPaint);
  }
}

const studio = {
  png: () => viewer.parts.canvas.toDataURL(),

  /** Where points of the world are, in the canvas's own pixels. */
  find: (points) =>
    points.map(([x, y]) => {
      const at = viewer.picture.camera.view.toScreen({ x, y });
      return [at.x * devicePixelRatio, at.y * devicePixelRatio];
    }),

  /** Pauses at a tick, and runs until the frames round it have come and nothing moves. */
  async settle(tick, camera, seat) {
    viewer.player.pause();
    viewer.player.seek(tick);
    viewer.player.watch(camera, seat);
    for (let round = 0; round < 8; round++) {
      await deliveries;
      viewer.picture.invalidate();
      frame(500);
    }
  },

  /** A camera that has only just zoomed is painted without tiles. */
  repaintDirectly() {
    for (const factor of [2, 0.5]) {
      viewer.picture.camera.zoom(factor);
      frame();
    }
  },

  /**
   * Plays so many frames at 60 a second of the viewer's time, and gives the milliseconds that each
   * took in the script, and with the canvas made to rasterize. `gesture` names a camera's method
   * and the arguments to call it with, turn by turn.
   */
  async play(frames, speed = 1, gesture = null) {
    const { clock } = viewer.player.show;
    const ctx = viewer.parts.canvas.getContext("2d");
    Object.assign(clock, { speed, paused: false });
    const times = [];
    while (times.length < frames && clock.playing) {
      await deliveries;
      await new Promise(nextPaint);
      const began = performance.now();
      if (gesture) {
        const [method, turns] = gesture;
        viewer.picture.camera[method](...turns[times.length % turns.length]);
      }
      frame();
      const script = performance.now() - began;
      ctx.getImageData(0, 0, 1, 1);
      times.push([script, performance.now() - began]);
    }
    return times;
  },
};
