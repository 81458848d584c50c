// The chosen robot's own picture, on a panel beside the floor. It is part of the viewer's picture,
// so that clips have it too.

import { shorten } from "../../format.js";
import { livery } from "../../liveries.js";
import { density, fillBox } from "../../painting.js";
import { ALIVE, KINDS, chosenOf } from "./frames.js";
import { notes } from "./scoring.js";
import { readMesh, Sight } from "./sight.js";

const PAD_PX = 8;
// Of the picture's width when the panel is at its side, and of its height when it is on top.
const [SIDE_SHARE, TOP_SHARE] = [0.44, 0.41];

/** Gives a function from a frame's rows and a seat to the `ImageData` that its controller got. */
export function photographer({ lens, light, meshes, eye_height_m }) {
  const sight = new Sight(lens, light);
  const byKind = KINDS.map((kind) => readMesh(meshes[kind]));
  const venue = { mesh: readMesh(meshes.venue), x: 0, y: 0, heading: 0 };
  return (rows, seat) => {
    const things = rows
      .filter(({ state }, row) => state === ALIVE && row !== seat)
      .map((row) => ({ ...row, mesh: byKind[row.kind] }));
    sight.look({ ...rows[seat], z: eye_height_m }, [...things, venue]);
    return sight.image;
  };
}

export function monitor({ scene: { camera }, names }) {
  const { lens } = camera;
  const photograph = photographer(camera);
  const easel = new OffscreenCanvas(lens.width, lens.height).getContext("2d");
  let taken;

  function layout(width, height) {
    if (width > height) {
      const side = Math.round(SIDE_SHARE * width);
      return { room: [0, 0, width - side, height], panels: [[width - side, 0, side, height]] };
    }
    const top = Math.round(TOP_SHARE * height);
    return { room: [0, top, width, height - top], panels: [[0, 0, width, top]] };
  }

  function drawMonitor(ctx, view, { frames, tick, rows }, followed) {
    const [panel] = layout(view.width, view.height).panels;
    const seat = chosenOf(rows, followed);
    const em = Math.max(13, panel[2] / 26);
    const room = [panel[2] - 2 * PAD_PX, panel[3] - 2 * PAD_PX - 1.7 * em];
    // A whole number of the screen's pixels to each of its own keeps them all the same size.
    const pixels = density(ctx);
    const most = pixels * Math.min(room[0] / lens.width, room[1] / lens.height);
    const zoom = (most < 2 ? most : Math.floor(most)) / pixels;
    const [width, height] = [lens.width * zoom, lens.height * zoom];
    const snap = (value) => Math.round(value * pixels) / pixels;
    const left = snap(panel[0] + (panel[2] - width) / 2);
    const top = snap(panel[1] + PAD_PX + 1.7 * em + 0.3 * (room[1] - height));

    fillBox(ctx, "#1b212b", ...panel);
    const isAlive = rows[seat].state === ALIVE;
    const frame = Math.floor(tick);
    const recorded = isAlive && taken !== `${frame} ${seat}` && frames.at(frame);
    if (recorded) {
      easel.putImageData(photograph(recorded, seat), 0, 0);
      taken = `${frame} ${seat}`;
    }
    const write = (text, x, y, textAlign, fillStyle, widest) =>
      Object.assign(ctx, { textAlign, fillStyle }).fillText(text, x, y, widest);
    ctx.font = `600 ${em}px "Barlow", sans-serif`;
    if (isAlive) {
      ctx.imageSmoothingEnabled = false;
      ctx.drawImage(easel.canvas, left, top, width, height);
    } else {
      fillBox(ctx, "#07080a", left, top, width, height);
      write(notes(rows[seat]), left + width / 2, top + height / 2, "center", "#a3adbc", width);
    }

    // A narrow picture's title is wider than it is.
    const across = Math.max(width, Math.min(room[0], 17 * em));
    const [start, line] = [left + (width - across) / 2, top - 0.55 * em];
    const { number, paint, ink } = livery(seat, names);
    fillBox(ctx, paint, start, line - 0.95 * em, 1.7 * em, 1.2 * em);
    write(number, start + 0.85 * em, line, "center", ink, 2 * em);
    const title = `${shorten(names[seat], 18)} sees`;
    write(title, start + 2.1 * em, line, "left", "#fff", across - 6.5 * em);
    write(`${lens.width} × ${lens.height}`, start + across, line, "right", "#a3adbc", 4 * em);
  }

  return { layout, drawMonitor };
}
