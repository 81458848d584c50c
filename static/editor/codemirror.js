// All that the editor takes from CodeMirror, so that only this file names its versions.

export {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  insertBracket,
} from "../vendor/codemirror/autocomplete-6.20.4.js";
export {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
} from "../vendor/codemirror/commands-6.11.2.js";
export { python, pythonLanguage } from "../vendor/codemirror/lang-python-6.2.1.js";
export {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "../vendor/codemirror/language-6.13.2.js";
export { tags } from "../vendor/codemirror/lezer-highlight-1.2.5.js";
export { lintGutter, setDiagnostics } from "../vendor/codemirror/lint-6.9.8.js";
export { highlightSelectionMatches, search, searchKeymap } from "../vendor/codemirror/search-6.7.3.js";
export { EditorState } from "../vendor/codemirror/state-6.7.6.js";
export {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "../vendor/codemirror/view-6.45.0.js";
