// The editor of a cell. esbuild bundles this with CodeMirror into one classic script.
import { acceptCompletion, autocompletion, closeCompletion, moveCompletionSelection, startCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { globalCompletion, localCompletionSource, pythonLanguage } from "@codemirror/lang-python";
import { HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// Pygments' classes, so that the colours are those of the page, light or dark.
const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: [tags.string, tags.escape], class: "s2" },
  { tag: tags.number, class: "mi" },
  { tag: tags.comment, class: "c1" },
  { tag: tags.operator, class: "o" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
]);

// Enter always begins a new line, so only Tab or a tap takes a completion.
const COMPLETION_KEYS = [
  { key: "Tab", run: acceptCompletion },
  { key: "Escape", run: closeCompletion },
  { key: "Ctrl-Space", run: startCompletion },
  { key: "ArrowDown", run: moveCompletionSelection(true) },
  { key: "ArrowUp", run: moveCompletionSelection(false) },
];

/** @type {import("@codemirror/autocomplete").CompletionSource} Python's own names, without the templates of statements. */
const withoutSnippets = async (context) => {
  const found = await globalCompletion(context);
  return found && { ...found, options: found.options.filter(({ apply }) => !apply) };
};

/**
 * Completes from the names that Python has.
 * @param {(path: string) => Promise<string[]>} namesAfter
 * @returns {import("@codemirror/autocomplete").CompletionSource}
 */
const fromPython = (namesAfter) => async (context) => {
  const typed = context.matchBefore(/[A-Za-z_][\w.]*/);
  const isInText = /String|Comment/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name);
  if (!typed || isInText || context.state.sliceDoc(typed.from - 1, typed.from).match(/[.\d]/)) return null;
  const path = typed.text.slice(0, typed.text.lastIndexOf(".") + 1);
  const options = (await namesAfter(path)).map((label) => ({ label }));
  return { from: typed.from + path.length, options, validFor: /^\w*$/ };
};

/**
 * @param {{parent: Element, text: string, label: string, onChange: (text: string) => void, onRun: () => void, namesAfter: (path: string) => Promise<string[]>}} options
 */
export function create({ parent, text, label, onChange, onRun, namesAfter }) {
  const run = () => (closeCompletion(view), onRun(), true);
  /** @type {EditorView} */
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(COLOURS),
      lineNumbers(),
      history(),
      indentOnInput(),
      indentUnit.of("    "),
      autocompletion({ override: [fromPython(namesAfter), localCompletionSource, withoutSnippets], defaultKeymap: false, icons: false, aboveCursor: true }), // below is Run
      keymap.of(COMPLETION_KEYS),
      // Tab indents. After Escape it leads out of the editor.
      keymap.of([{ key: "Shift-Enter", run }, { key: "Mod-Enter", run }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of((update) => update.docChanged && onChange(update.state.doc.toString())),
    ],
  });
  // The theme's shortcuts would take keys such as "/" for themselves.
  view.dom.addEventListener("keydown", (event) => event.stopPropagation());
  return {
    /** @param {string} insert */
    setText(insert) {
      if (insert !== view.state.doc.toString()) view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
    },
    /** @param {number} offset where the caret goes */
    focus(offset) {
      view.dispatch({ selection: { anchor: Math.min(offset, view.state.doc.length) } });
      view.focus();
    },
  };
}
