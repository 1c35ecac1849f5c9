// Files on their way into the game, and out of it.

import { tellGame } from "./events.js";
import { readDropped, readPicked } from "./gathering.js";
import { withGesture } from "./gesture.js";

/** Some browsers start to read a download's address well after the click. */
const DOWNLOAD_GRACE_MS = 60_000;

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** Hands files to the game in one frame, so that it takes them together. @param {ReturnType<typeof readPicked>} reading */
const handOver = (reading) =>
  reading.then(
    (files) => files.forEach(({ path, base64 }) => tellGame({ file: { name: path, base64 } })),
    (error) => tellGame({ notice: error.message }),
  );

/** @param {DataTransfer} transfer */
export const openDropped = (transfer) => handOver(readDropped(transfer));

/** Safari forgets a dialog whose input has been collected, so one input lives for good. */
const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true });
picker.addEventListener("change", () => handOver(readPicked(picker.files ?? [])));

/** @param {"files" | "folder"} what */
export function pick(what) {
  Object.assign(picker, { value: "", webkitdirectory: what === "folder" });
  // WebKit ignores a click from outside a press's own handler, without a word. It takes `showPicker`, or else throws.
  const open = async () => (picker.showPicker ?? picker.click).call(picker);
  withGesture(open, { notice: "Press here to choose what to open" }, { notice: "This browser does not allow opening files here." });
}

/** @type {(name: string, contents: BlobPart) => void} */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
}
