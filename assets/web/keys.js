// The keys that gl.js gives the wrong numbers. Correcting its table would have it type a US keyboard's letters for them.

/**
 * By `KeyboardEvent.code`, as miniquad's Rust side numbers them. It has no number for the last two, which go as F21 and F22.
 * @type {Record<string, number | undefined>}
 */
const MISNUMBERED = { Quote: 39, Slash: 47, Backquote: 310, IntlBackslash: 311 };

/** @param {HTMLElement} canvas */
export function listenForMisnumberedKeys(canvas) {
  for (const kind of /** @type {const} */ (["keydown", "keyup", "keypress"])) {
    /** @param {KeyboardEvent} event */
    const listen = (event) => {
      const key = MISNUMBERED[event.code];
      if (!key) return;
      // Quote and Slash open Firefox's Quick Find, which would take the focus.
      if (kind === "keypress") return event.preventDefault();
      if (kind === "keydown") wasm_exports.key_down(key, 0, event.repeat);
      else wasm_exports.key_up(key, 0);
      // gl.js would pass it on as Quote.
      if (event.code === "Backquote") event.stopImmediatePropagation();
    };
    canvas.addEventListener(kind, listen, { capture: true });
  }
}
