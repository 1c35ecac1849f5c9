// Reading the files and folders that were dropped on the page or picked, all together and within limits.

import { Refusal } from "./refusal.js";

/** @typedef {{ path: string, file: File }} Found */
/** @typedef {{ path: string, base64: string }} Gathered */

/** They cross to the game as text, in several copies, so more than this could kill the tab. */
const LARGEST_MEGABYTES = 64;
const MOST_FILES = 4096;

const TOO_LARGE = { notice: "That is too large: the limit is 64 MB at a time." };
const TOO_MANY = { notice: "That is too many files: the limit is 4096." };
const UNREADABLE = { notice: "The browser could not read all of that." };

/** @param {Blob} file @returns {Promise<string>} */
export const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Refusal(UNREADABLE.notice));
    reader.readAsDataURL(file);
  });

/** @type {(found: Found[]) => Promise<Gathered[]>} */
async function read(found) {
  if (found.length > MOST_FILES) throw new Refusal(TOO_MANY.notice);
  if (found.reduce((sum, { file }) => sum + file.size, 0) > LARGEST_MEGABYTES * 2 ** 20) throw new Refusal(TOO_LARGE.notice);
  return Promise.all(found.map(async ({ path, file }) => ({ path, base64: await base64Of(file) })));
}

/** Leaves out what is hidden, such as `.git`, and stops soon after the limit. @type {(entry: FileSystemEntry, found: Found[]) => Promise<void>} */
async function gather(entry, found) {
  if (entry.name.startsWith(".") || found.length > MOST_FILES) return;
  /** @type {<T>(start: (resolve: (value: T) => void, reject: () => void) => void) => Promise<T>} */
  const result = (start) => new Promise((resolve, reject) => start(resolve, () => reject(new Refusal(UNREADABLE.notice))));
  if (entry.isFile) {
    found.push({ path: entry.fullPath.slice(1), file: await result((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends)) });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    const /** @type {FileSystemEntry[]} */ batch = await result((...ends) => reader.readEntries(...ends));
    if (!batch.length) return;
    for (const inner of batch) await gather(inner, found);
  }
}

/** @param {DataTransfer} transfer */
export async function readDropped(transfer) {
  // A drop's items can be had only while its event is being handled.
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  /** @type {Found[]} */
  const found = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await gather(entry, found);
    else if (file) found.push({ path: file.name, file });
  }
  return read(found);
}

/** @param {Iterable<File>} files */
export function readPicked(files) {
  const found = [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  return read(found.filter(({ path }) => !path.includes("/.")));
}
