// Functions that tests send to the page, in any browser. They run there, so they can use nothing from here.

export function readStatus() {
  const failure = document.querySelector("#curtain.failed");
  if (failure) throw new Error(failure.textContent ?? "");
  return window.squall?.status() ?? null;
}

/** The panel's touch targets that are under 40 CSS pixels, and its text that is under 11. */
export function findTooSmall() {
  const shown = [...document.querySelectorAll("#panel *")].filter((element) => element.checkVisibility());
  const targets = shown.filter((element) => element.matches("button, select, input:not([type=checkbox]), label:has(input), [role=option], .splitter"));
  const texts = shown.filter(({ childNodes }) => [...childNodes].some((node) => node instanceof Text && node.data.trim()));
  if (!targets.length || !texts.length) throw new Error("the panel is empty");
  /** @type {(box: DOMRect) => number} */
  const thickness = ({ width, height }) => Math.round(Math.min(width, height));
  return [
    ...targets.filter((element) => thickness(element.getBoundingClientRect()) < 40),
    ...texts.filter((element) => parseFloat(getComputedStyle(element).fontSize) < 11),
  ].map((element) => element.outerHTML);
}

/** @param {string[]} file its name, and its bytes in Base64 */
export function dropFile([name, base64]) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}
