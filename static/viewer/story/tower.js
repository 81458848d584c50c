// The timing tower. The drawing module says what its columns hold.

import { add, addSign, make, setData, setText } from "../elements.js";
import { badge } from "../liveries.js";
import { reducedMotion } from "../media.js";

const SWAP = { duration: 300, easing: "ease-in-out" };

export function attach({ parts, player }) {
  const { tower, order: table, legend } = parts;
  const [body] = table.tBodies;
  let built = null;
  let lines = [];

  function build(show) {
    built = show;
    const { columns, splits, legend: meanings } = show.drawing;
    const head = make("tr");
    const titles = ["Pos", splits ? "+/−" : "", "Name", splits ?? "Status", ...columns];
    for (const title of titles) add(head, "th", "", title).scope = "col";
    head.cells[1].ariaLabel = "Places gained";
    table.tHead.replaceChildren(head);
    lines = show.presentation.names.map((_, seat, names) => makeLine(names, seat, columns));
    body.replaceChildren(...lines.map(({ row }) => row));
    tower.style.setProperty("--lines", lines.length);
    legend.replaceChildren();
    for (const { tone, text } of meanings) {
      const entry = add(legend, "span");
      addSign(entry, tone);
      entry.append(text);
    }
    legend.toggleAttribute("data-splits", Boolean(splits));
    legend.hidden = !meanings.length;
  }

  function arrange(rows, isAnimated) {
    if (rows.every((row, index) => body.rows[index] === row)) return;
    const focused = document.activeElement;
    const were = rows.map((row) => row.sectionRowIndex);
    rows.forEach((row, index) => {
      if (body.rows[index] !== row) body.insertBefore(row, body.rows[index]);
      if (isAnimated && were[index] !== index)
        row.animate({ translate: [`0 ${100 * (were[index] - index)}%`, "0 0"] }, SWAP);
    });
    // Moving a row takes the focus from it.
    if (focused !== document.activeElement) focused.focus({ preventScroll: true });
  }

  return {
    text(show) {
      if (!show) return;
      const isNew = show !== built;
      if (isNew) build(show);
      const order = show.drawing.order(show.rows, show);
      order.forEach((entry, index) => fill(lines[entry.seat], entry, index, player.followed));
      const rows = order.map(({ seat }) => lines[seat].row);
      arrange(rows, !isNew && !reducedMotion.matches);
    },
  };
}

function makeLine(names, seat, columns) {
  const name = names[seat];
  const row = make("tr");
  row.dataset.seat = seat;
  const position = add(row, "td", "viewer-position");
  const gained = add(row, "td", "viewer-gained");
  const heading = Object.assign(add(row, "th"), { scope: "row" });
  const button = Object.assign(add(heading, "button"), { type: "button", title: `Follow ${name}` });
  button.append(badge(seat, names));
  add(button, "span", "viewer-name", name);
  const status = add(row, "td");
  const note = add(status, "span", "viewer-note");
  const splits = add(status, "span", "viewer-splits");
  const cells = columns.map((title) => {
    const cell = add(row, "td");
    cell.dataset.column = title;
    return cell;
  });
  return { row, position, gained, button, note, splits, cells, signs: [] };
}

function fill(line, entry, index, followed) {
  const { seat, place = index + 1, cells, tones = [], splits = [], gained } = entry;
  const { note = "", out = false } = entry;
  setText(line.position, String(place));
  setText(line.gained, gained ? `${gained > 0 ? "+" : "−"}${Math.abs(gained)}` : "");
  line.gained.toggleAttribute("data-lost", gained < 0);
  setText(line.note, note);
  cells.forEach((text, column) => {
    setText(line.cells[column], text);
    setTone(line.cells[column], tones[column]);
  });
  splits.forEach(({ text, tone }, index) => {
    const sign = (line.signs[index] ??= Object.assign(addSign(line.splits, ""), { role: "img" }));
    if (sign.title !== text) sign.title = sign.ariaLabel = text;
    setTone(sign, tone);
  });
  line.row.toggleAttribute("data-out", out);
  if (entry.bar) fillBar(line.row, entry.bar);
  line.button.ariaPressed = String(seat === followed);
}

function fillBar(row, { share, paint }) {
  row.toggleAttribute("data-bar", true);
  row.style.setProperty("--bar", `${(100 * share).toFixed(1)}%`);
  row.style.setProperty("--bar-paint", paint);
}

const setTone = (element, tone = "") => setData(element, { tone });
