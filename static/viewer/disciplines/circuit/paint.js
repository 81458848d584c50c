// Paints a venue's shapes.

// Each colour by day, and by night.
const COLOURS = {
  ground: ["#527f4b", "#14231b"],
  tree: ["#38623c", "#0e1a14"],
  treetop: ["#447245", "#1a3023"],
  asphalt: ["#3f444d", "#494f5b"],
  paving: ["#7b818b", "#292e36"],
  concrete: ["#9fa2a3", "#565a61"],
  dirt: ["#96714a", "#54412d"],
  grass: ["#76a95e", "#24452d"],
  sand: ["#e3cf98", "#766a48"],
  gravel: ["#c4b9a2", "#5a564d"],
  kerb: ["#f2f2ee", "#cfd2d6"],
  stripe: ["#d8322c", "#c22d29"],
  line: ["#f4f5f2", "#c4c9d1"],
  barrier: ["#e6eaee", "#8d97a5"],
  post: ["#2c5fa8", "#39465a"],
  shadow: ["rgb(0 0 0 / 0.28)", "rgb(0 0 0 / 0.4)"],
  band: ["rgb(0 0 0 / 0.05)", "rgb(0 0 0 / 0.1)"],
  black: ["#15171b", "#15171b"],
};
const DETAIL_PX_PER_M = 1.6;

export function drawTrack(ctx, view, shapes, scheme) {
  ctx.fillStyle = COLOURS.ground[scheme];
  ctx.fillRect(view.x - view.radius, view.y - view.radius, 2 * view.radius, 2 * view.radius);
  ctx.lineJoin = "round";
  for (const item of shapes) {
    const { path, colour, width, leastPx = 0, dash = [], isDetail } = item;
    if ((isDetail && view.scale < DETAIL_PX_PER_M) || !view.sees(item)) continue;
    if (width === undefined) {
      ctx.fillStyle = COLOURS[colour][scheme];
      ctx.fill(path);
    } else {
      ctx.strokeStyle = COLOURS[colour][scheme];
      ctx.lineWidth = Math.max(width, leastPx / view.scale);
      ctx.setLineDash(dash.map((metres) => Math.max(metres, leastPx / view.scale)));
      ctx.stroke(path);
    }
  }
  ctx.setLineDash([]);
}
