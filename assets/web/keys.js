// The keys that gl.js gives the wrong numbers. Correcting its table would have it type a US keyboard's letters for them.

/** By `KeyboardEvent.code`, as miniquad's Rust side numbers them. @type {Record<string, number | undefined>} */
const MISNUMBERED = { Quote: 39, Slash: 47 };

/** @param {HTMLElement} canvas */
export function listenForMisnumberedKeys(canvas) {
  for (const kind of /** @type {const} */ (["keydown", "keyup", "keypress"])) {
    canvas.addEventListener(kind, (event) => {
      const key = MISNUMBERED[event.code];
      if (!key) return;
      if (kind === "keydown") wasm_exports.key_down(key, 0, event.repeat);
      else if (kind === "keyup") wasm_exports.key_up(key, 0);
      // Both open Firefox's Quick Find, which would take the focus.
      else event.preventDefault();
    });
  }
}
