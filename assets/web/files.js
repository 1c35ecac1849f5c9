// Files on their way into the game, and out of it.

import { tellGame } from "./events.js";

/** Far more than any pattern, replay or export, and little enough that a dropped film cannot kill the tab. */
const LARGEST_MEGABYTES = 64;
const BASE64_SLICE = 0x8000;
/** Some browsers start to read a download's address well after the click. */
const DOWNLOAD_GRACE_MS = 60_000;

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** @param {Uint8Array} bytes */
function toBase64(bytes) {
  let binary = "";
  for (let start = 0; start < bytes.length; start += BASE64_SLICE) {
    binary += String.fromCharCode(...bytes.subarray(start, start + BASE64_SLICE));
  }
  return btoa(binary);
}

/** Hands a file to the game. @type {(name: string, bytes: Uint8Array) => void} */
function openFile(name, bytes) {
  tellGame({ file: { name, base64: toBase64(bytes) } });
}

/** @param {Iterable<File> | null | undefined} files */
export async function openFiles(files) {
  for (const file of [...(files ?? [])]) {
    if (file.size > LARGEST_MEGABYTES * 2 ** 20) {
      tellGame({ notice: `${file.name} is too large: the limit is ${LARGEST_MEGABYTES} MB.` });
      continue;
    }
    await file.arrayBuffer().then(
      (buffer) => openFile(file.name, new Uint8Array(buffer)),
      () => tellGame({ notice: `Could not read ${file.name}.` }),
    );
  }
}

/** Safari forgets a dialog whose input has been collected, so one input lives for good. */
const picker = Object.assign(document.createElement("input"), { type: "file" });
picker.addEventListener("change", () => openFiles(picker.files));

export function pickFile() {
  picker.value = "";
  picker.click();
}

/** @type {(name: string, contents: BlobPart) => void} */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
}
