// The panel beside the canvas, and the game's messages to it. The workshop's code is fetched when it is first addressed.

import { element } from "./curtain.js";
import { tellGame } from "./events.js";
import { download } from "./files.js";

/**
 * What the workshop is given.
 * @typedef {object} Page
 * @property {HTMLElement} panel
 * @property {(shown: boolean) => void} showPanel
 * @property {(message: unknown) => void} send to the game
 * @property {(listener: (message: any) => void) => void} onMessage from the game, in order from the first
 * @property {typeof download} download
 * @property {import("./storage.js").Storage} storage
 */

/** @param {unknown} message */
export const send = (message) => tellGame({ message });

/**
 * Gives the function through which the game posts.
 * @param {import("./storage.js").Storage} storage
 */
export function createPanel(storage) {
  const panel = element("panel");
  // gl.js takes every clipboard event that reaches the window.
  for (const kind of ["copy", "cut", "paste"]) panel.addEventListener(kind, (event) => event.stopPropagation());

  /** @type {((message: unknown) => void)[]} */
  const listeners = [];
  /** @type {Page} */
  const page = {
    panel,
    showPanel(shown) {
      panel.hidden = !shown;
      panel.parentElement?.classList.toggle("with-panel", shown);
      if (!shown) element("glcanvas").focus();
    },
    send,
    onMessage: (listener) => listeners.push(listener),
    download,
    storage,
  };

  /** @type {Promise<void> | undefined} */
  let mounted;
  const mountWorkshop = () =>
    import("squall:workshop").then(
      (workshop) => workshop.mount(page),
      () => tellGame({ notice: "The editor could not be fetched. Check your connection, then reload the page." }),
    );

  /** Listeners run after the game's frame has ended, so they may do things that call into it. @param {any} message */
  return async function post(message) {
    if (message?.to === "workshop") mounted ??= mountWorkshop();
    await mounted;
    for (const listener of listeners) listener(message);
    dispatchEvent(new CustomEvent("squall-message", { detail: message }));
  };
}
