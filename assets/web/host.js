// What src/platform/host/web.rs asks of the browser.

import { linkAddress } from "./address.js";
import { element, raiseCurtain, showBug, showFailure } from "./curtain.js";
import { takeEvents, tellGame } from "./events.js";
import { download, fromBase64, openDropped, pick } from "./files.js";
import { isFullscreen, onLeavingFullscreen, setFullscreen } from "./fullscreen.js";
import { pollGamepads } from "./gamepads.js";
import { withGesture } from "./gesture.js";
import { listenForMisnumberedKeys } from "./keys.js";
import { phrase, setLanguage } from "./language.js";
import { createPanel } from "./panel.js";
import { listenForWheel } from "./wheel.js";

const canvas = element("glcanvas");

let watched = false;
/** @type {unknown} */
let latestStatus = null;

/** The game's state on its last frame. The game builds it only once this has been called, so at first it is null. */
export function status() {
  watched = true;
  return latestStatus;
}

/** @type {(text: string, ifCopied: string) => void} */
const copy = (text, ifCopied) =>
  withGesture(
    async () => navigator.clipboard.writeText(text).then(() => tellGame({ notice: ifCopied })),
    { notice: "Press here to finish copying" },
    { notice: "This browser does not allow copying here." },
  );

function today() {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0")).join("-");
}

/** @param {import("./storage.js").Storage} storage @param {import("./journals.js").Journals} journals */
export function hostFunctions(storage, journals) {
  const post = createPanel(storage);
  let started = false;
  return {
    now: () => performance.now() / 1000,
    /** @param {number} count */
    randomBytes: (count) => [...crypto.getRandomValues(new Uint8Array(count))],
    today,
    assumedQuality: () => globalThis.SQUALL_QUALITY ?? null,
    isTouchDevice: () => matchMedia("(pointer: coarse)").matches,
    poll() {
      if (!started) raiseCurtain();
      started = true;
      const pads = pollGamepads();
      return { pads, events: takeEvents(), fullscreen: isFullscreen(), watched };
    },
    /** @type {(name: string, base64: string) => void} */
    download: (name, base64) => download(name, fromBase64(base64)),
    pickFile: () => pick("files"),
    pickFolder: () => pick("folder"),
    /** @param {string} name */
    namePage: (name) => void (document.title = name),
    /** @type {(message: string, ifRefused: string) => void} */
    sayOnceStored(message, ifRefused) {
      const causes = Promise.all(["replays", "patterns"].map((shelf) => storage.whenStored(shelf)));
      causes.then((causes) => tellGame({ notice: causes.some(Boolean) ? ifRefused : message }));
    },
    address: linkAddress,
    fragment: () => location.hash.slice(1) || null,
    /** @param {unknown} message */
    post: (message) => void post(message),
    copy,
    setLanguage,
    setFullscreen,
    /** @param {unknown} status */
    report: (status) => void (latestStatus = status),
    /** @param {string} message */
    panic(message) {
      journals.flushJournals();
      console.error(message);
      showBug(message);
    },
  };
}

/** Adds what gl.js lacks to the handlers that it has set up. Call once the game's `main` has run. */
export function listenForGame() {
  addEventListener("hashchange", () => tellGame("fragmentChanged"));
  listenForMisnumberedKeys(canvas);
  listenForWheel(canvas);

  // gl.js's own handler leaks each file, and garbles names that are not ASCII.
  window.ondrop = (event) => {
    event.preventDefault();
    if (event.dataTransfer) openDropped(event.dataTransfer);
  };

  // gl.js watches only the window, but the canvas also shares the focus and the width with the panel.
  canvas.addEventListener("blur", () => wasm_exports.focus(false));
  canvas.addEventListener("focus", () => wasm_exports.focus(true));
  new ResizeObserver(() => dispatchEvent(new Event("resize"))).observe(canvas);

  // To the game, a loss of focus is a reason to pause.
  onLeavingFullscreen(() => wasm_exports.focus(false));

  // gl.js cancels touches, so they would not give the canvas the focus.
  canvas.addEventListener("pointerdown", () => canvas.focus());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextlost", () =>
    showFailure(phrase("The browser took the graphics away"), phrase("Your saves are safe. Reload the page to go on playing.")),
  );
  canvas.focus();
}
