// The screen in front of the game: progress while it loads, and an explanation if it cannot go on.

import { phrase, translated } from "./language.js";

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const curtain = element("curtain");
const hasFailed = () => curtain.className === "failed";
const LONG_WAIT_MS = 1000;

/** @param {number} share from 0 to 1 */
export function showProgress(share) {
  if (hasFailed()) return;
  // With no graphics card, the weather would take the time that the game needs to start. So it is only for a long wait.
  curtain.className = share < 1 && performance.now() > LONG_WAIT_MS ? "waiting" : "";
  element("progress").setAttribute("value", String(share));
  element("advice").textContent = share < 1 ? `${translated(phrase("Loading"))} ${Math.floor(share * 100)}%` : translated(phrase("Starting"));
}

export function raiseCurtain() {
  if (!hasFailed()) curtain.className = "raised";
}

/**
 * Only the first failure is shown, since any others follow from it.
 * @param {string} headline
 * @param {string} advice
 * @param {string} [details]
 */
export function showFailure(headline, advice, details = "") {
  if (hasFailed()) return;
  curtain.className = "failed";
  element("headline").textContent = translated(headline);
  element("advice").textContent = translated(advice);
  element("reload").textContent = translated(phrase("Reload"));
  element("details").textContent = details;
  element("details").hidden = !details;
  element("reload").hidden = false;
  // gl.js would go on sending frames and input to a game that can no longer take them.
  window.wasm_exports = new Proxy(/** @type {typeof wasm_exports} */ ({}), { get: () => () => {} });
}

/** @param {string} details */
export function showBug(details) {
  showFailure(phrase("Squall has met a bug of its own"), phrase("Your saves are safe. Reload the page to go on playing."), details);
}
