// The screen in front of the game: progress while it loads, and an explanation if it cannot go on.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const curtain = element("curtain");
const hasFailed = () => curtain.className === "failed";

/** @param {number} share from 0 to 1 */
export function showProgress(share) {
  element("progress").setAttribute("value", String(share));
  element("advice").textContent = share < 1 ? `Loading ${Math.floor(share * 100)}%` : "Starting";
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
  element("headline").textContent = headline;
  element("advice").textContent = advice;
  element("details").textContent = details;
  element("details").hidden = !details;
  element("reload").hidden = false;
  // gl.js would go on sending frames and input to a game that can no longer take them.
  window.wasm_exports = new Proxy(/** @type {typeof wasm_exports} */ ({}), { get: () => () => {} });
}

/** @param {string} details */
export function showBug(details) {
  showFailure("Squall has met a bug of its own", "Your saves are safe. Reload the page to go on playing.", details);
}
