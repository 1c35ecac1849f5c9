// The code editor: CodeMirror, with the language's colours and help, and the game's faults underlined in place.

import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, drawSelection, highlightActiveLine, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { help } from "./completion.js";
import { highlighting } from "./highlighting.js";
import { numberDials } from "./numbers.js";

/** @import { Fault, Place, Vocabulary } from "./messages.js" */

/**
 * @param {object} options
 * @param {Vocabulary} options.vocabulary
 * @param {(text: string) => void} options.onChange
 * @param {Record<string, () => void>} options.keys by their names in CodeMirror
 */
export function createEditor({ vocabulary, onChange, keys }) {
  const extensions = [
    keymap.of(Object.entries(keys).map(([key, action]) => ({ key, run: () => (action(), true) }))),
    [numberDials, highlighting, help(vocabulary), history(), indentUnit.of("    "), indentOnInput(), closeBrackets()],
    [lintGutter(), lineNumbers(), highlightActiveLine(), highlightActiveLineGutter(), highlightSelectionMatches()],
    [drawSelection(), bracketMatching(), EditorView.lineWrapping, EditorView.darkTheme.of(true)],
    keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
    keymap.of([{ key: "Tab", run: acceptCompletion }, indentWithTab]),
    EditorView.contentAttributes.of({ "aria-label": "The pattern's text" }),
    EditorView.updateListener.of((update) => update.docChanged && onChange(update.state.doc.toString())),
    // CodeMirror would paste a dropped file into the text. The page opens it instead.
    EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
  ];
  const view = new EditorView();

  /** The text may have changed since the game saw it, so the place is held inside it. @param {Place} place */
  function range(place) {
    const line = view.state.doc.line(Math.min(place.line, view.state.doc.lines));
    return { from: Math.min(line.from + place.from, line.to), to: Math.min(line.from + place.to, line.to) };
  }

  return {
    element: view.dom,

    /** Starts afresh, so that Undo cannot bring one file's text into another. @param {string} doc */
    load: (doc) => view.setState(EditorState.create({ doc, extensions })),

    /** @param {Fault[]} faults */
    mark(faults) {
      const marks = faults.flatMap(({ place, message, help, isError }) => {
        const severity = isError ? /** @type {const} */ ("error") : /** @type {const} */ ("warning");
        return place ? [{ ...range(place), severity, message: help ? `${message}\n${help}` : message }] : [];
      });
      view.dispatch(setDiagnostics(view.state, marks));
    },

    /** @param {Place} place */
    reveal(place) {
      const { from, to } = range(place);
      view.dispatch({ selection: { anchor: from, head: to }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    },

    focus: () => view.focus(),
  };
}
