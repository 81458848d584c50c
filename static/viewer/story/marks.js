// A replay's events on its timeline. Those too close to tell apart share a mark, which lists them.

import { add, addSign } from "../elements.js";
import { countBy } from "../events.js";
import { formatTime } from "../format.js";

// While playing, a jump lands this long before its event, so that it is seen to happen.
const RUN_UP_S = 2;
const MOST_LISTED = 200;

export function attach({ parts: { marks, markedEvents: list }, player }) {
  let drawn = {};
  let width = 0;
  let opener = null;
  let jump = {};
  new ResizeObserver(() => (width = marks.clientWidth)).observe(marks);

  function go({ tick }) {
    const { clock, presentation } = player.show;
    const runUp = clock.playing ? RUN_UP_S / presentation.tick_seconds : 0;
    jump = { from: tick - runUp, to: tick };
    player.seek(jump.from);
  }

  /** To the next event or the one before. During a run-up, its event counts as the present. */
  function step(direction) {
    if (!player.replaying) return;
    const { events, clock, drawing } = player.show;
    const now = jump.from <= clock.tick && clock.tick < jump.to ? jump.to : clock.tick;
    let index = direction > 0 ? countBy(events, now) : countBy(events, Math.ceil(now) - 1) - 1;
    while (events[index] && !isMarked(drawing.tell(events[index]))) index += direction;
    if (events[index]) go(events[index]);
  }

  function closeList() {
    if (list.contains(document.activeElement)) opener.focus();
    opener?.setAttribute("aria-expanded", "false");
    opener = null;
    list.hidden = true;
  }

  function openList(mark, stories) {
    list.replaceChildren();
    for (const story of stories.slice(0, MOST_LISTED).sort(byTick)) {
      const button = addButton(list, story, ({ pointerType }) => {
        go(story);
        // It hides the picture. By keyboard it stays, so that the next event is one key away.
        if (pointerType) closeList();
      });
      add(button, "time", "", story.time);
      add(button, "span", "viewer-news", `${story.label}: ${story.text}`);
    }
    const more = stories.length - MOST_LISTED;
    if (more > 0) add(list, "div", "", `${more} more. N and P step through them all.`);
    list.style.setProperty("--at", mark.style.left);
    list.firstChild.tabIndex = 0;
    list.hidden = false;
    opener = mark;
    mark.ariaExpanded = "true";
  }

  function addMark(stories, lastTick) {
    const [first] = stories;
    const mark = addButton(marks, first, () => {
      const wasOpen = opener === mark;
      closeList();
      if (wasOpen) return;
      go(first);
      if (stories.length > 1) openList(mark, stories);
    });
    const more = stories.length > 1 ? `, and ${stories.length - 1} more` : "";
    mark.title = mark.ariaLabel = `${first.time} ${first.label}: ${first.text}${more}`;
    if (more) mark.ariaExpanded = "false";
    mark.style.left = `${(100 * first.tick) / lastTick}%`;
  }

  function draw(show) {
    const focusedAt = [...marks.children].indexOf(document.activeElement);
    closeList();
    marks.replaceChildren();
    if (!show || !width) return;
    const { lastTick } = show.clock;
    const apart = (marks.clientHeight / width) * lastTick;
    for (const stories of gather(storiesOf(show), apart)) addMark(stories, lastTick);
    const current = marks.children[focusedAt] ?? marks.firstChild;
    if (current) current.tabIndex = 0;
    if (focusedAt >= 0) current?.focus();
  }

  rove(marks, "ArrowLeft", "ArrowRight");
  rove(list, "ArrowUp", "ArrowDown");
  const isOurs = (target) => marks.contains(target) || list.contains(target);
  for (const type of ["pointerdown", "focusin"])
    addEventListener(type, ({ target }) => opener && !isOurs(target) && closeList());
  addEventListener("keydown", ({ key }) => key === "Escape" && closeList());

  return {
    keys: [
      { keys: ["n"], label: "Next event", action: () => step(1) },
      { keys: ["p"], label: "Previous event", action: () => step(-1) },
    ],
    text(any) {
      const show = player.replaying ? any : null;
      const count = show?.events.length;
      if (drawn.show === show && drawn.count === count && drawn.width === width) return;
      drawn = { show, count, width };
      draw(show);
    },
  };
}

const isMarked = (told) => told && !told.isRoutine;
const byTick = (a, b) => a.tick - b.tick;

function storiesOf({ events, drawing, presentation }) {
  return events.flatMap((event) => {
    const told = drawing.tell(event);
    if (!isMarked(told)) return [];
    return { ...told, tick: event.tick, time: formatTime(event.tick * presentation.tick_seconds) };
  });
}

/** Groups whose first stories, their weightiest, are at least `apart` ticks from each other. */
function gather(stories, apart) {
  const groups = [];
  for (const story of stories.sort((a, b) => b.weight - a.weight)) {
    const distance = ([first]) => Math.abs(first.tick - story.tick);
    const [nearest] = groups
      .filter((group) => distance(group) < apart)
      .sort((a, b) => distance(a) - distance(b));
    if (nearest) nearest.push(story);
    else groups.push([story]);
  }
  return groups.sort(([a], [b]) => byTick(a, b));
}

function addButton(parent, { tone, tick }, onclick) {
  const button = Object.assign(add(parent, "button"), { type: "button", tabIndex: -1, onclick });
  button.dataset.at = tick;
  addSign(button, tone);
  return button;
}

/** Makes a row of buttons one stop for the Tab key, with the arrow keys moving within it. */
function rove(bar, back, forward) {
  bar.addEventListener("focusin", ({ target }) => {
    for (const button of bar.querySelectorAll("button"))
      button.tabIndex = button === target ? 0 : -1;
  });
  bar.addEventListener("keydown", (event) => {
    const buttons = [...bar.querySelectorAll("button")];
    const at = buttons.indexOf(event.target);
    const to = { [back]: at - 1, [forward]: at + 1, Home: 0, End: buttons.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    buttons[to]?.focus();
  });
}
