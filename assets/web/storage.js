// The game's blobs, as text under keys such as "scores.json" and "replays/x.replay".
//
// Documents are in local storage, which every tab reads and writes at once. Files on shelves are in IndexedDB, so that
// replays never use up the small allowance that scores need. The game cannot wait for IndexedDB, so its contents are
// mirrored in memory, and tabs keep each other's mirrors up to date.

import { tellGame } from "./events.js";
import { askToKeepStorage } from "./persistence.js";

/** Hosts such as itch.io serve many games from one origin. */
const PREFIX = "squall:";
const DATABASE = "squall";
const FILES = "files";
/** Some browsers never answer a request to open a database, which must not stop the game from starting. */
export const OPEN_LIMIT_MS = 10_000;

const FULL = {
  cause: "its storage is full",
  notice: "The browser will keep this replay or project only until you quit: its storage is full.",
};
const BLOCKED = {
  cause: "it blocks storage for this page",
  notice: "The browser will keep this replay or project only until you quit: it blocks storage for this page.",
};

/** @param {string} key */
const isOnShelf = (key) => key.includes("/");

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
export const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {Map<string, string>} mirror is filled with the database's contents */
async function openDatabase(mirror) {
  const request = indexedDB.open(DATABASE, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(FILES);
  const database = await resultOf(request);
  database.onversionchange = () => database.close();
  const files = database.transaction(FILES).objectStore(FILES);
  const [keys, texts] = await Promise.all([resultOf(files.getAllKeys()), resultOf(files.getAll())]);
  keys.forEach((key, index) => mirror.set(String(key), texts[index]));
  return database;
}

function documentKeys() {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
  } catch {
    return [];
  }
}

/** Firefox refuses one while cookies are blocked. Tabs then share no storage either. */
function channelToTabs() {
  try {
    return new BroadcastChannel(DATABASE);
  } catch {
    return null;
  }
}

/** Never fails. Where the browser refuses, `read`, `write` and `remove` throw its DOMException. */
export async function openStorage() {
  /** @type {Map<string, string>} */
  const mirror = new Map();
  /** @type {(key: string, text: string | null) => unknown} */
  const reflect = (key, text) => (text === null ? mirror.delete(key) : mirror.set(key, text));
  const tabs = channelToTabs();
  tabs?.addEventListener("message", ({ data }) => reflect(data.key, data.text));

  const opening = openDatabase(mirror).catch(() => null);
  await Promise.race([opening, new Promise((resolve) => setTimeout(resolve, OPEN_LIMIT_MS))]);

  /** The keys that are waiting to be written. @type {Set<string>} */
  let batch = new Set();
  /** Those whose last write failed, each with the cause. @type {Map<string, string>} */
  const refused = new Map();
  let writing = Promise.resolve();

  /** One frame's changes hold or fail together, so that a renamed file is never lost between its names. */
  async function persist() {
    const changes = [...batch].map((key) => ({ key, text: mirror.get(key) ?? null }));
    batch = new Set();
    try {
      const database = await opening;
      if (!database) throw new DOMException("", "SecurityError");
      const transaction = database.transaction(FILES, "readwrite");
      const files = transaction.objectStore(FILES);
      changes.forEach(({ key, text }) => (text === null ? files.delete(key) : files.put(text, key)));
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      changes.forEach((change) => (refused.delete(change.key), tabs?.postMessage(change)));
      askToKeepStorage();
    } catch (error) {
      const { cause, notice } = /** @type {Error} */ (error)?.name === "QuotaExceededError" ? FULL : BLOCKED;
      const isNews = changes.some(({ key, text }) => text !== null && !refused.has(key));
      changes.forEach(({ key }) => refused.set(key, cause));
      if (isNews) tellGame({ notice });
    }
  }

  /** @param {string} key */
  function enqueue(key) {
    if (!batch.size) writing = Promise.all([writing, Promise.resolve().then(persist)]).then(() => {});
    batch.add(key);
  }

  /** @type {(key: string, text: string | null) => void} */
  const shelve = (key, text) => (reflect(key, text), enqueue(key));

  return {
    /** @type {(key: string) => string | null} */
    read: (key) => (isOnShelf(key) ? (mirror.get(key) ?? null) : localStorage.getItem(PREFIX + key)),
    /** @type {(key: string, text: string) => void} */
    write: (key, text) => (isOnShelf(key) ? shelve(key, text) : localStorage.setItem(PREFIX + key, text)),
    /** @type {(key: string) => void} */
    remove: (key) => (isOnShelf(key) ? shelve(key, null) : localStorage.removeItem(PREFIX + key)),
    /**
     * Waits for the writes so far at or below a key, and tries again any that failed. It gives a cause if one still fails.
     * @param {string} shelf
     */
    async whenStored(shelf) {
      const failed = () => [...refused].filter(([key]) => `${key}/`.startsWith(`${shelf}/`));
      await writing;
      failed().forEach(([key]) => enqueue(key));
      await writing;
      return failed().at(0)?.[1] ?? null;
    },
    /** The keys below `shelf`, relative to it. @type {(shelf: string) => string[]} */
    list(shelf) {
      const start = shelf && `${shelf}/`;
      const keys = [...documentKeys(), ...mirror.keys()];
      return keys.filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
    },
  };
}

/** @typedef {Awaited<ReturnType<typeof openStorage>>} Storage */
