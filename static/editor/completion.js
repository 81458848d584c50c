// Completes the names of the discipline's sensors and actions.

import { pythonLanguage } from "./codemirror.js";

// `obs["tra`, `obs.get("tra`, and `obs[` before its quote.
const LOOKUP = /(\w+)(?:\[|\.get\()(?:(["'])(\w*))?$/;
// `{"acc`, `, "acc`, and a line that begins with a key.
const KEY = /(?:^|[{,])\s*["'](\w*)$/;

/** `names` is as in a controller's `info`. `explain(name)` gives a sentence, or nothing. */
export function nameCompletion(names, explain) {
  const option = (label, detail) => ({ label, detail, type: "property", info: explain(label) });
  const sensors = Object.entries(names.sensors).map(([name, shape]) =>
    option(name, shape.length ? `${shape.join(" × ")} values` : "a number"),
  );
  const actions = Object.entries(names.actions).map(([name, range]) =>
    option(name, range.join(" to ")),
  );

  function complete({ state, pos }) {
    const before = state.sliceDoc(state.doc.lineAt(pos).from, pos);
    const offer = (options, typed) => ({ from: pos - typed.length, options, validFor: /^\w*$/ });
    const [, holder, quote, typed] = before.match(LOOKUP) ?? [];
    if (holder === undefined) {
      const [, key] = before.match(KEY) ?? [];
      return key === undefined ? null : offer(actions, key);
    }
    const [, parameter] = state.doc.toString().match(/def act\(\s*self\s*,\s*(\w+)/) ?? [];
    const isObservation = holder === "obs" || holder === parameter;
    if (!isObservation && !holder.startsWith("act")) return null;
    const options = isObservation ? sensors : actions;
    if (quote) return offer(options, typed);
    return { from: pos, options: options.map((it) => ({ ...it, apply: `"${it.label}"` })) };
  }

  return pythonLanguage.data.of({ autocomplete: complete });
}
