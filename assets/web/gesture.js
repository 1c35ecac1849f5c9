// What browsers allow only in answer to a press. The game asks a frame later, which is too late for WebKit's
// clipboard, and a gamepad's press may not count at all. A real button then gives the browser the press that it wants.

import { element } from "./curtain.js";
import { tellGame } from "./events.js";
import { translated } from "./language.js";

/** A gamepad cannot dismiss the button, so it leaves by itself. */
const OFFER_MS = 15_000;

const [button, canvas] = [element("gesture"), element("glcanvas")];
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

function withdraw() {
  clearTimeout(timer);
  if (document.activeElement === button) canvas.focus();
  button.hidden = true;
}

canvas.addEventListener("focus", withdraw);
button.addEventListener("keydown", ({ key }) => key === "Escape" && withdraw());

/**
 * @param {() => Promise<unknown>} action fails if the browser refuses
 * @param {{ notice: string }} offer the button's words
 * @param {{ notice: string }} refusal for when even the button is not enough
 */
export function withGesture(action, offer, refusal) {
  function showButton() {
    button.textContent = translated(offer.notice);
    button.onclick = () => {
      action().catch(() => tellGame(refusal));
      withdraw();
    };
    button.hidden = false;
    button.focus();
    clearTimeout(timer);
    timer = setTimeout(withdraw, OFFER_MS);
  }
  // The game is in mid-frame, and an action may raise events that call into it.
  queueMicrotask(() => action().catch(showButton));
}
