// What every viewer has. Each module exports `attach(viewer)`; docs/viewer.md has the interface.

import * as controls from "./controls.js";
import * as events from "./events.js";
import * as panels from "./panels.js";

export const FEATURES = [
  events,
  controls,
  panels,
];
