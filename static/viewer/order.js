// The running order. The discipline's drawing module says what its columns hold.

import { setText } from "./format.js";
import { livery } from "./liveries.js";

export class RunningOrder {
  #table;
  #show = null;
  #lines = [];

  constructor(table) {
    this.#table = table;
  }

  update({ show, followed }) {
    if (!show?.rows) return;
    if (show !== this.#show) this.#build(show);
    const body = this.#table.tBodies[0];
    const focused = document.activeElement;
    show.drawing.order(show.rows).forEach(({ seat, cells, note, out }, index) => {
      const line = this.#lines[seat];
      if (body.rows[index] !== line.row) body.insertBefore(line.row, body.rows[index] ?? null);
      setText(line.position, String(index + 1));
      setText(line.note, note);
      cells.forEach((text, column) => setText(line.cells[column], text));
      line.row.toggleAttribute("data-out", out);
      line.button.ariaPressed = String(seat === followed);
    });
    // Moving a row takes the focus from it.
    if (focused !== document.activeElement) focused.focus({ preventScroll: true });
  }

  #build(show) {
    this.#show = show;
    const { columns } = show.drawing;
    const head = document.createElement("tr");
    for (const title of ["Pos", "Name", ...columns]) add(head, "th", "", title).scope = "col";
    this.#table.tHead.replaceChildren(head);
    this.#table.tBodies[0].replaceChildren();
    this.#lines = show.presentation.names.map((name, seat) => makeLine(name, seat, columns));
  }
}

function makeLine(name, seat, columns) {
  const row = document.createElement("tr");
  row.dataset.seat = seat;
  const position = add(row, "td");
  const heading = add(row, "th");
  heading.scope = "row";
  const button = add(heading, "button");
  button.type = "button";
  button.title = `Follow ${name}`;
  const { number, paint, ink } = livery(seat);
  Object.assign(add(button, "span", "viewer-number", number).style, {
    backgroundColor: paint,
    color: ink,
  });
  add(button, "span", "viewer-name", name);
  const note = add(button, "span", "viewer-note");
  return { row, position, button, note, cells: columns.map(() => add(row, "td")) };
}

function add(parent, tag, className = "", textContent = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent }));
}
