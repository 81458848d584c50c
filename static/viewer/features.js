// What every viewer has. Each module exports `attach(viewer)`. See docs/reference/extending.md.

import * as ghosts from "./analysis/ghosts.js";
import * as telemetry from "./analysis/telemetry.js";
import * as controls from "./controls.js";
import * as director from "./director.js";
import * as events from "./events.js";
import * as gestures from "./gestures.js";
import * as keyboard from "./keyboard.js";
import * as layers from "./layers.js";
import * as link from "./link.js";
import * as panels from "./panels.js";
import * as card from "./story/card.js";
import * as marks from "./story/marks.js";
import * as signals from "./story/signals.js";
import * as ticker from "./story/ticker.js";
import * as tower from "./story/tower.js";
import * as clip from "./sharing/clip.js";
import * as embed from "./sharing/embed.js";
import * as menu from "./sharing/menu.js";
import * as transport from "./transport.js";
import * as viewpoint from "./viewpoint.js";
import * as showCards from "./show/cards.js";
import * as showLead from "./show/lead.js";

export const FEATURES = [
  events,
  transport,
  viewpoint,
  layers,
  director,
  gestures,
  link,
  menu,
  embed,
  clip,
  controls,
  tower,
  ticker,
  marks,
  signals,
  card,
  ghosts,
  telemetry,
  keyboard,
  panels,
  showCards,
  showLead,
];
