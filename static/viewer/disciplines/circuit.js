// Draws circuit races, and says what their running order shows. docs/viewer.md has the interface.

import { formatTime } from "../format.js";
import { livery } from "../liveries.js";

const RACING = 0;
const FINISHED = 1;
const WHY_OUT = { 2: "Controller failed", 3: "Wrecked", 4: "Out of fuel", 5: "No progress" };
const BRAKING = 1;
const SLIDING = 2;
const CONTACT = 4;
const OFF_ROAD = 8;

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
const SURFACES = new Set(["asphalt", "concrete", "dirt", "grass", "sand", "gravel", "kerb"]);

const STEP_M = 5;
const PIECE_GATES = 24;
const BEND_RAD_PER_M = 1 / 300;
const NARROWEST_ROAD_PX = 7;
const DETAIL_PX_PER_M = 1.6;
const SIDES = [
  ["left", 1],
  ["right", -1],
];

export function open({ scene, rules, names }) {
  const gates = readGates(scene);
  const shapes = buildTrack(gates);
  const centreLine = trace(gates.map((gate) => across(gate, 0)));
  const outline = gates.flatMap((gate) =>
    SIDES.map(([side, sign]) => across(gate, sign * gate[side].wall)),
  );

  return {
    outline,
    followSpan: 110,
    bodyLength: scene.car.length_m,
    drawVenue: (ctx, view, dark) => drawTrack(ctx, view, shapes, Number(dark)),
    drawMap(ctx, { scale }) {
      Object.assign(ctx, { strokeStyle: "#aab3c0", lineWidth: 2.5 / scale, lineJoin: "round" });
      ctx.stroke(centreLine);
      ctx.strokeStyle = "#fff";
      ctx.stroke(trace([across(gates[0], 5 / scale), across(gates[0], -5 / scale)]));
    },
    drawBodies(ctx, view, rows) {
      for (const car of ranked(rows).reverse()) {
        if (view.sees({ ...car, radius: 15 })) drawCar(ctx, car, scene.car);
      }
    },
    markers: (rows) => ranked(rows).map((car) => ({ ...car, out: isOut(car) })),
    ...timing(rules.laps, names),
  };
}

const ranked = (rows) =>
  rows.map((car, seat) => ({ ...car, seat })).sort((a, b) => a.position - b.position);

const isOut = ({ state }) => state !== RACING && state !== FINISHED;

// The running order

function timing(laps, names) {
  const metres = (car) => `${Math.round(car.distance).toLocaleString("en")} m`;
  const lapTime = (seconds) => (seconds ? formatTime(seconds, 2) : "–");
  const lapOf = (car) => Math.min(Math.max(car.laps, 0) + 1, laps ?? Infinity);

  function gap(car) {
    if (isOut(car)) return "Out";
    if (car.position === 1) return car.state === FINISHED ? "Winner" : "Leader";
    if (car.laps_down > 0) return `+${car.laps_down} ${car.laps_down === 1 ? "lap" : "laps"}`;
    if (!car.gap) return "–";
    return `+${car.gap < 60 ? car.gap.toFixed(1) : formatTime(car.gap, 1)}`;
  }

  return {
    columns: ["Lap", laps ? "Gap" : "Distance", "Best"],
    order: (rows) =>
      ranked(rows).map((car) => ({
        seat: car.seat,
        cells: [String(lapOf(car)), laps ? gap(car) : metres(car), lapTime(car.best_lap)],
        note: car.state === FINISHED ? "Finished" : (WHY_OUT[car.state] ?? ""),
        out: isOut(car),
      })),
    progress(rows) {
      const [leader] = ranked(rows);
      if (!laps) return `Lap ${lapOf(leader)}`;
      return leader.state === FINISHED ? "Finish" : `Lap ${lapOf(leader)}/${laps}`;
    },
    readout(rows, seat) {
      const car = rows[seat];
      return [
        `P${car.position}`,
        isOut(car) ? WHY_OUT[car.state] : `${Math.round(Math.abs(car.speed))} km/h`,
        car.last_lap && `Last lap ${lapTime(car.last_lap)}`,
        car.damage && `Damage ${Math.round(car.damage)}`,
      ]
        .filter(Boolean)
        .join(" · ");
    },
    result(rows) {
      const [first] = ranked(rows);
      const name = names[first.seat];
      if (rows.length === 1 && isOut(first))
        return `${WHY_OUT[first.state]} after ${metres(first)}`;
      if (!laps) return `${name}${rows.length > 1 ? " wins with" : " drove"} ${metres(first)}`;
      if (first.state !== FINISHED) return `No finisher. ${name} got furthest`;
      return rows.length > 1 ? `${name} wins` : `${name} finished`;
    },
  };
}

// The track's geometry

/** Gates in metres, at most STEP_M apart. The last one is the first again. */
function readGates({ gates: columns, surfaces }) {
  const surface = (column, index) => {
    const name = surfaces[columns[column][index]];
    return SURFACES.has(name) ? name : column === "road" ? "asphalt" : "concrete";
  };
  const gates = [];
  let along = 0;
  columns.x_cm.forEach((_, index) => {
    const next = (index + 1) % columns.x_cm.length;
    const change = (column) => columns[column][next] - columns[column][index];
    const length = Math.hypot(change("x_cm"), change("y_cm")) / 100;
    const turn = wrap(change("heading_mrad") / 1000);
    const steps = Math.ceil(length / STEP_M);
    for (let step = 0; step < steps; step++) {
      const metres = (column) => (columns[column][index] + (change(column) * step) / steps) / 100;
      const half = metres("half_width_cm");
      const side = (name) => ({
        edge: half + metres(`${name}_border_cm`),
        wall: half + metres(`${name}_border_cm`) + metres(`${name}_side_cm`),
        border: surface(`${name}_border`, index),
        runOff: surface(`${name}_side`, index),
      });
      gates.push({
        x: metres("x_cm"),
        y: metres("y_cm"),
        height: metres("height_cm"),
        heading: columns.heading_mrad[index] / 1000 + (turn * step) / steps,
        along: along + (length * step) / steps,
        inBend: Math.abs(turn) / length > BEND_RAD_PER_M,
        half,
        road: surface("road", index),
        left: side("left"),
        right: side("right"),
      });
    }
    along += length;
  });
  return [...gates, { ...gates[0], along }];
}

const wrap = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));

/** The point `left` metres to the left of a gate's centre, and `ahead` metres on. */
function across({ x, y, heading }, left, ahead = 0) {
  const cos = Math.cos(heading);
  const sin = Math.sin(heading);
  return { x: x - left * sin + ahead * cos, y: y + left * cos + ahead * sin };
}

function trace(points) {
  const path = new Path2D();
  for (const { x, y } of points) path.lineTo(x, y);
  return path;
}

/** A filled shape, or with a `width` a line, and the circle that holds it. */
function shape(points, colour, style = {}) {
  const { x, y } = points[points.length >> 2];
  const radius = 10 + points.reduce((far, at) => Math.max(far, Math.hypot(at.x - x, at.y - y)), 0);
  return { path: trace(points), colour, x, y, radius, ...style };
}

/**
 * Cuts `gates` where `kindOf` changes, leaves out the stretches for which it gives nothing, and
 * makes shapes of the rest. Pieces are short, so that those off screen can be skipped, and
 * overlap, so that no seam shows.
 */
function stretches(gates, kindOf, make) {
  const shapes = [];
  for (let start = 0; start < gates.length - 1;) {
    const kind = kindOf(gates[start]);
    let end = start + 1;
    while (end < gates.length - 1 && end - start < PIECE_GATES && kindOf(gates[end]) === kind)
      end++;
    const goesOn = kindOf(gates[end]) === kind;
    if (kind) shapes.push(make(gates.slice(start, end + (goesOn ? 2 : 1)), kind));
    start = end;
  }
  return shapes.flat();
}

function strip(piece, from, to, colour, style) {
  const back = piece.map((gate) => across(gate, to(gate))).reverse();
  return shape([...piece.map((gate) => across(gate, from(gate))), ...back], colour, style);
}

function line(piece, offset, colour, style) {
  return shape(
    piece.map((gate) => across(gate, offset(gate))),
    colour,
    style,
  );
}

const bothSides = (make) => SIDES.flatMap(([side, sign]) => make(side, sign));

/** The shapes of the whole venue, bottom first. */
function buildTrack(gates) {
  markCrossings(gates);
  const bridges = gates.reduce((runs, gate, index) => {
    if (gate.onBridge && !gates[index - 1]?.onBridge) runs.push([]);
    if (gate.onBridge) runs.at(-1).push(gate);
    return runs;
  }, []);
  return [
    ...trees(gates),
    ...runOff(gates),
    ...barriers(gates, (gate, side) => !gate[side].isCrossed && gate[side].wall),
    ...road(gates),
    ...bridges.flatMap(bridge),
    ...startLine(gates[0]),
  ];
}

/** Where the track crosses itself, the higher stretch, or else the later, becomes a bridge. */
function markCrossings(gates) {
  const lap = gates.at(-1).along;
  const reach = (gate) => Math.max(gate.left.wall, gate.right.wall);
  const within = (a, b, metres) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2 < metres ** 2;
  for (const gate of gates) {
    for (const other of gates) {
      const span = reach(gate) + reach(other);
      if (!within(gate, other, span)) continue;
      const apart = Math.abs(gate.along - other.along);
      if (Math.min(apart, lap - apart) < 2 * span) continue;
      for (const [side, sign] of SIDES) {
        if (covers(other, across(gate, sign * gate[side].wall))) gate[side].isCrossed = true;
      }
      const isAbove = (gate.height - other.height || gate.along - other.along) > 0;
      if (!isAbove || !within(gate, other, STEP_M)) continue;
      for (const deck of gates) deck.onBridge ||= Math.abs(deck.along - gate.along) < 1.2 * span;
    }
  }
}

function covers(gate, { x, y }) {
  const cos = Math.cos(gate.heading);
  const sin = Math.sin(gate.heading);
  const ahead = (x - gate.x) * cos + (y - gate.y) * sin;
  const left = (y - gate.y) * cos - (x - gate.x) * sin;
  return Math.abs(ahead) < 0.6 * STEP_M && left < gate.left.wall - 1 && -left < gate.right.wall - 1;
}

function runOff(gates) {
  return bothSides((side, sign) => {
    const fill = (piece, colour, style) =>
      strip(
        piece,
        () => 0,
        (gate) => sign * gate[side].wall,
        colour,
        style,
      );
    // Paving that looked like the road would hide where the road goes.
    const colourOf = (gate) => (gate[side].runOff === "asphalt" ? "paving" : gate[side].runOff);
    // Bands, as a mower leaves them, give the eye something to measure speed by.
    const isBand = (gate) => Math.floor(gate.along / 12) % 2 === 1 && "band";
    return [
      ...stretches(gates, colourOf, fill),
      ...stretches(gates, isBand, (piece, colour) => fill(piece, colour, { isDetail: true })),
    ];
  });
}

/** `offsetOf(gate, side)` is the barrier's distance from the centre, or false for a gap. */
function barriers(gates, offsetOf) {
  return bothSides((side, sign) =>
    stretches(
      gates,
      (gate) => Boolean(offsetOf(gate, side)),
      (piece) => {
        const offset = (gate) => sign * ((offsetOf(gate, side) || gate[side].wall) + 0.35);
        return [
          line(piece, offset, "barrier", { width: 0.7, leastPx: 0.8 }),
          line(piece, offset, "post", { width: 0.4, dash: [3, 5], isDetail: true }),
        ];
      },
    ),
  );
}

function road(gates) {
  const borders = bothSides((side, sign) => {
    const edge = (gate) => sign * gate[side].edge;
    const isStriped = (gate) => gate[side].border === "kerb" && gate.inBend;
    const plain = (gate) => (gate[side].border === "kerb" ? "concrete" : gate[side].border);
    const hasBorder = (gate) => gate[side].edge > gate.half;
    return [
      ...stretches(
        gates,
        (gate) => hasBorder(gate) && plain(gate),
        (piece, colour) => strip(piece, () => 0, edge, colour),
      ),
      ...stretches(
        gates,
        (gate) => hasBorder(gate) && isStriped(gate),
        (piece) => {
          const middle = (gate) => (sign * gate.half + edge(gate)) / 2;
          const width = piece[piece.length >> 1][side].edge - piece[piece.length >> 1].half;
          return [
            line(piece, middle, "kerb", { width, leastPx: 3 }),
            line(piece, middle, "stripe", { width, leastPx: 3, dash: [2, 2] }),
          ];
        },
      ),
    ];
  });
  const surface = stretches(
    gates,
    (gate) => gate.road,
    (piece, colour) => [
      strip(
        piece,
        (gate) => gate.half,
        (gate) => -gate.half,
        colour,
      ),
      line(piece, () => 0, colour, { width: 0, leastPx: NARROWEST_ROAD_PX }),
    ],
  );
  const edgeLines = bothSides((_, sign) =>
    stretches(
      gates,
      () => "line",
      (piece, colour) =>
        line(piece, (gate) => sign * (gate.half - 0.25), colour, { width: 0.25, isDetail: true }),
    ),
  );
  return [...borders, ...surface, ...edgeLines];
}

function bridge(deck) {
  // The road runs on past the slab, or a seam would show at each end.
  const span = deck.length > 2 ? deck.slice(1, -1) : deck;
  const parapet = (gate, side) => gate[side].edge + 1;
  const slab = (extra, colour) =>
    strip(
      span,
      (gate) => parapet(gate, "left") + extra,
      (gate) => -parapet(gate, "right") - extra,
      colour,
    );
  return [slab(3, "shadow"), slab(0, "concrete"), ...road(deck), ...barriers(span, parapet)];
}

function startLine(gate) {
  const columns = 2 * Math.round(gate.half);
  const size = (2 * gate.half) / columns;
  const ends = [across(gate, gate.half), across(gate, -gate.half)];
  const row = (ahead) => [across(gate, gate.half, ahead), across(gate, -gate.half, ahead)];
  const chequer = { width: size, dash: [size, size], isDetail: true };
  return [
    shape(ends, "kerb", { width: 2 * size, leastPx: 3 }),
    shape(row(size / 2), "black", chequer),
    shape(row(-size / 2).reverse(), "black", chequer),
  ];
}

/** Clumps beyond the barriers, the same on every screen. */
function trees(gates) {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const isClear = ({ x, y }) =>
    gates.every(
      (gate) =>
        (gate.x - x) ** 2 + (gate.y - y) ** 2 >
        (Math.max(gate.left.wall, gate.right.wall) + 8) ** 2,
    );
  const crown = ({ x, y }, radius, colour, style) => {
    const path = new Path2D();
    path.arc(x, y, radius, 0, 2 * Math.PI);
    return { path, colour, x, y, radius, ...style };
  };
  return bothSides((side, sign) =>
    gates.flatMap((gate) => {
      const density = 0.5 * Math.sin(gate.along / 70 + sign) + 0.3 * Math.sin(gate.along / 23);
      if (random() > density) return [];
      const at = across(gate, sign * (gate[side].wall + 9 + 40 * random() ** 2));
      const radius = 3 + 3 * random();
      if (!isClear(at)) return [];
      const top = { x: at.x - 0.15 * radius, y: at.y + 0.15 * radius };
      return [crown(at, radius, "tree"), crown(top, 0.7 * radius, "treetop")];
    }),
  );
}

// Painting

function drawTrack(ctx, view, shapes, scheme) {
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

// In units of the car's length and width, nose towards +x.
const BODY = new Path2D(
  "M-.48 -.4 L-.2 -.46 Q0 -.36 .16 -.45 L.36 -.45 Q.5 -.38 .5 0 Q.5 .38 .36 .45 L.16 .45 Q0 .36 -.2 .46 L-.48 .4Z",
);
const WHEELS = new Path2D("M-.38 -.53h.18v1.06h-.18z M.19 -.53h.17v1.06h-.17z");
const GLASS = new Path2D(
  "M.08 -.24 L.19 -.31 Q.27 0 .19 .31 L.08 .24z M-.24 -.22 L-.32 -.26 V.26 L-.24 .22z",
);
const WING = new Path2D("M-.52 -.48h.09v.96h-.09z");
const BRAKE_LIGHTS = new Path2D("M-.58 -.44h.07v.3h-.07z M-.58 .14h.07v.3h-.07z");

function drawCar(ctx, car, { length_m, width_m }) {
  const { paint, ink, number } = livery(car.seat);
  const fill = (path, colour) => {
    ctx.fillStyle = colour;
    ctx.fill(path);
  };
  const puff = (x, y, radius, colour) => {
    const path = new Path2D();
    path.arc(x, y, radius, 0, 2 * Math.PI);
    fill(path, colour);
  };
  ctx.save();
  ctx.translate(car.x, car.y);
  ctx.rotate(car.heading);
  // Only racing cars are solid, as only they collide.
  ctx.globalAlpha = car.state === RACING ? 1 : 0.55;
  if (car.state === RACING && Math.abs(car.speed) > 15 && car.flags & (SLIDING | OFF_ROAD)) {
    const haze = car.flags & OFF_ROAD ? "rgb(205 180 130 / 0.25)" : "rgb(240 240 240 / 0.16)";
    for (const behind of [0.5, 0.75, 1.05]) {
      for (const sign of [1, -1])
        puff(-behind * length_m, (sign * width_m) / 2, 1.1 * behind, haze);
    }
  }
  if (car.flags & CONTACT) puff(0, 0, 0.7 * length_m, "rgb(255 200 60 / 0.45)");

  ctx.save();
  ctx.scale(length_m, width_m);
  fill(WHEELS, "#0c0d10");
  fill(BODY, paint);
  ctx.lineWidth = 0.025;
  ctx.strokeStyle = ink;
  ctx.stroke(BODY);
  ctx.fillStyle = ink;
  ctx.fillRect(0.26, -0.07, 0.24, 0.14);
  fill(GLASS, "#141a24");
  fill(WING, ink);
  if (car.flags & BRAKING) fill(BRAKE_LIGHTS, "#ff2a1f");
  ctx.restore();

  // Text needs y to point down, and a font size that browsers do not round up.
  ctx.translate(-0.08 * length_m, 0);
  ctx.rotate(-Math.PI / 2);
  ctx.scale(0.03 * width_m, -0.03 * width_m);
  Object.assign(ctx, { font: "700 20px sans-serif", textAlign: "center", textBaseline: "middle" });
  ctx.fillStyle = ink;
  ctx.fillText(number, 0, 1);
  ctx.restore();
}
