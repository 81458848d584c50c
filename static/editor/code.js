// The files of one controller in CodeMirror, each with its own cursor and undo history.

import * as cm from "./codemirror.js";
import { theme } from "./theme.js";

const TAB_LEAVES_FOR_MS = 60_000; // or until another key is pressed

const EDITING = [
  cm.lineNumbers(),
  cm.lintGutter(),
  cm.highlightActiveLine(),
  cm.highlightActiveLineGutter(),
  cm.highlightSpecialChars(),
  cm.highlightSelectionMatches(),
  cm.drawSelection(),
  cm.EditorView.lineWrapping,
  cm.history(),
  cm.python(),
  cm.indentUnit.of("    "),
  cm.indentOnInput(),
  cm.bracketMatching(),
  cm.closeBrackets(),
  cm.autocompletion({ icons: false }),
  cm.search({ top: true }),
  cm.EditorState.allowMultipleSelections.of(true),
  // Tab leaves after Escape. By itself, CodeMirror forgets an Escape that also closed something.
  cm.EditorView.domEventObservers({
    keydown: ({ key }, view) => key === "Escape" && view.setTabFocusMode(TAB_LEAVES_FOR_MS),
  }),
  cm.EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
  cm.keymap.of([
    { key: "Tab", run: (view) => cm.acceptCompletion(view) || cm.indentMore(view), shift: cm.indentLess },
    ...cm.closeBracketsKeymap,
    ...cm.defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), // the page's, for Run
    ...cm.searchKeymap,
    ...cm.historyKeymap,
  ]),
  theme,
];

export class Code {
  #view;
  #tabs;
  #extensions;
  #states = new Map();
  #shown = null;

  /** `tabs` gets a button for each file. `edited()` is called after each change that is typed. */
  constructor({ host, tabs, extensions, edited }) {
    this.#tabs = tabs;
    this.#extensions = extensions;
    // The CSP forbids style elements. In a shadow root, CodeMirror constructs its style sheet.
    const root = host.attachShadow({ mode: "open" });
    this.#view = new cm.EditorView({
      root,
      parent: root,
      dispatchTransactions: (transactions, view) => {
        view.update(transactions);
        this.#states.set(this.#shown, view.state);
        if (transactions.some(({ docChanged }) => docChanged)) edited();
      },
    });
  }

  /** Their text by name, the main one first. */
  get files() {
    return Object.fromEntries([...this.#states].map(([name, { doc }]) => [name, doc.toString()]));
  }

  /** In a file that stays, Undo brings back what was there. */
  set files(files) {
    const entries = Object.entries(files);
    this.#states = new Map(entries.map(([name, text]) => [name, this.#holding(name, text)]));
    this.#tabs.replaceChildren(...entries.map(([name]) => this.#tab(name)));
    this.#show(this.#states.has(this.#shown) ? this.#shown : entries[0][0]);
    this.mark(null);
  }

  /** Marks a trial's error, unless its line has changed since. Null only clears the last one. */
  mark(error) {
    for (const [name, state] of this.#states) {
      const line = name === error?.file && lineOf(state, error);
      const from = line && line.to - line.text.trimStart().length;
      const marks = line ? [{ from, to: line.to, severity: "error", message: error.message }] : [];
      const change = cm.setDiagnostics(state, marks);
      if (name === this.#shown) this.#view.dispatch(change);
      else this.#states.set(name, state.update(change).state);
    }
  }

  /** Scrolls to it. With `focus`, the cursor goes there too. */
  reveal({ file, line }, { focus }) {
    if (!this.#states.has(file)) return;
    this.#show(file);
    const { doc } = this.#view.state;
    const { to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    const effects = cm.EditorView.scrollIntoView(to, { y: "nearest", yMargin: 80 });
    this.#view.dispatch({ effects, selection: focus ? { anchor: to } : undefined });
    if (focus) this.#view.focus();
  }

  #holding(name, text) {
    const state = this.#states.get(name);
    if (state?.doc.toString() === text) return state;
    if (state) {
      const changes = { from: 0, to: state.doc.length, insert: text };
      return state.update({ changes, annotations: cm.isolateHistory.of("full") }).state;
    }
    const label = `${name}. Escape and then Tab leaves the editor.`;
    const named = cm.EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
    return cm.EditorState.create({ doc: text, extensions: [EDITING, named, this.#extensions] });
  }

  #tab(name) {
    const tab = Object.assign(document.createElement("button"), { type: "button", textContent: name });
    tab.onclick = () => this.#show(name);
    return tab;
  }

  #show(name) {
    this.#shown = name;
    const state = this.#states.get(name);
    if (this.#view.state !== state) {
      this.#view.setState(state);
      this.#view.dispatch({ scrollIntoView: true });
    }
    for (const tab of this.#tabs.children) tab.ariaPressed = String(tab.textContent === name);
  }
}

/** Left to Chromium, this makes inline styles, which the CSP reports. */
function typeOverSelection({ inputType, data }, view) {
  const { state } = view;
  if (inputType !== "insertText" || !data || state.selection.main.empty) return false;
  view.dispatch(cm.insertBracket(state, data) ?? state.replaceSelection(data));
  return true;
}

function lineOf({ doc }, { line, source }) {
  if (line < 1 || line > doc.lines) return null;
  return doc.line(line).text === source.split(/\r\n?|\n/)[line - 1] ? doc.line(line) : null;
}
