// The editor's look. It is dark in both schemes, as all code on the site is.

import { EditorView, HighlightStyle, syntaxHighlighting, tags } from "./codemirror.js";

const frame = EditorView.theme(
  {
    "&": { height: "100%", background: "var(--screen)", color: "var(--screen-text)" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.55", wordSpacing: "normal" },
    // The rest of a wrapped line must not look like a statement further out.
    ".cm-line": { paddingLeft: "calc(10ch + 6px)", textIndent: "-10ch" },
    ".cm-gutters": { border: "0", background: "var(--screen)", color: "var(--screen-muted)" },
    ".cm-activeLine, .cm-activeLineGutter": { background: "rgb(255 255 255 / 0.06)" },
    "&.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": {
      background: "#24406b",
    },
    ".cm-panels, .cm-tooltip": { background: "var(--screen-2)", color: "var(--screen-text)" },
    ".cm-tooltip": { border: "1px solid var(--screen-line)", maxWidth: "min(34rem, 90vw)" },
    ".cm-textfield, .cm-button, .cm-panel.cm-search label": { fontSize: "0.875rem" },
    // CodeMirror's own fills leave the code on them too faint.
    ".cm-searchMatch, .cm-selectionMatch": { background: "#1f3050" },
    ".cm-searchMatch": { outline: "1px solid var(--screen-muted)" },
    ".cm-searchMatch-selected": { outline: "2px solid var(--accent)" },
    ".cm-lintRange-error": { backgroundColor: "rgb(217 20 40 / 0.3)" },
  },
  { dark: true },
);

const syntax = HighlightStyle.define([
  { tag: tags.keyword, color: "#ff925f" },
  { tag: [tags.string, tags.escape], color: "#7fe0a8" },
  { tag: [tags.number, tags.bool, tags.null], color: "#d09bff" },
  { tag: tags.comment, color: "#a3adbc", fontStyle: "italic" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: "#86b7ff" },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
    color: "#f7c948",
  },
]);

export const theme = [frame, syntaxHighlighting(syntax)];
