// Turning a number like a dial: Alt with Up or Down, or Alt and a drag. It moves by its last digit.

import { EditorView, keymap } from "@codemirror/view";

/** A minus that follows a value is a subtraction, and no part of the number. */
const NUMBER = /(?:(?<![\w)]\s*)-)?(?<![\w.])\d+(?:\.(\d+))?(?![\w.])/g;
const PIXELS_PER_STEP = 6;
const MOST_DECIMALS = 9;

/** @type {(view: EditorView, position: number) => { from: number, text: string, decimals: number } | undefined} */
function numberAt(view, position) {
  const line = view.state.doc.lineAt(position);
  return [...line.text.matchAll(NUMBER)]
    .map((match) => ({ from: line.from + match.index, text: match[0], decimals: Math.min(match[1]?.length ?? 0, MOST_DECIMALS) }))
    .find(({ from, text }) => from <= position && position <= from + text.length);
}

/** Says whether there was a number to turn. @type {(view: EditorView, steps: number) => boolean} */
function turn(view, steps) {
  const number = numberAt(view, view.state.selection.main.head);
  if (!number) return false;
  const { from, text, decimals } = number;
  const insert = (Number(text) + steps / 10 ** decimals).toFixed(decimals);
  view.dispatch({ changes: { from, to: from + text.length, insert }, selection: { anchor: from + insert.length } });
  return true;
}

/** @type {(event: MouseEvent, view: EditorView) => boolean} */
function mousedown(event, view) {
  const position = event.altKey ? view.posAtCoords(event) : null;
  if (position === null || !numberAt(view, position)) return false;
  view.dispatch({ selection: { anchor: position } });
  view.focus();
  let turned = 0;
  /** @param {MouseEvent} moved */
  const follow = (moved) => {
    const steps = Math.round((moved.clientX - event.clientX) / PIXELS_PER_STEP);
    if (steps !== turned) turn(view, steps - turned);
    turned = steps;
  };
  addEventListener("mousemove", follow);
  addEventListener("mouseup", () => removeEventListener("mousemove", follow), { once: true });
  return true;
}

export const numberDials = [
  keymap.of([
    { key: "Alt-ArrowUp", run: (view) => turn(view, 1), shift: (view) => turn(view, 10) },
    { key: "Alt-ArrowDown", run: (view) => turn(view, -1), shift: (view) => turn(view, -10) },
  ]),
  EditorView.domEventHandlers({ mousedown }),
];
