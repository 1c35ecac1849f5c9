// The author's drafts, kept in the browser.
//
// Only typing writes one, and only over the text that this tab last read or wrote there. So a link, a gallery entry, a
// dropped file and a second tab each start a draft of their own, and can overwrite none.

/** @import { Sheet } from "./messages.js" */
/** @typedef {{ id: string, saved: number, sheet: Sheet }} Draft */

const SHELF = "drafts";
const VERSION = 1;

/** @param {import("../storage.js").Storage} storage */
export function openDrafts(storage) {
  /** The draft being edited, and its stored text as this tab knows it. @type {{ id: string, stored: string } | null} */
  let current = null;
  /** @param {string} id */
  const key = (id) => `${SHELF}/${id}`;

  /** Damaged and newer drafts stay in storage, unlisted. @param {string} id @returns {Draft[]} */
  function read(id) {
    try {
      const { version, saved, sheet } = JSON.parse(storage.read(key(id)) ?? "");
      const isWhole = typeof sheet.name === "string" && typeof sheet.text === "string" && Number.isFinite(saved);
      return version === VERSION && isWhole ? [{ id, saved, sheet: { imports: {}, ...sheet } }] : [];
    } catch {
      return [];
    }
  }

  return {
    /** The latest first. */
    list: () => storage.list(SHELF).flatMap(read).sort((a, b) => b.saved - a.saved),

    currentId: () => current?.id,

    /** Says which draft typing goes to. With none, it starts a new one. @param {Draft} [draft] */
    select(draft) {
      current = draft ? { id: draft.id, stored: storage.read(key(draft.id)) ?? "" } : null;
    },

    /** @param {Sheet} sheet */
    save(sheet) {
      const isOurs = current && storage.read(key(current.id)) === current.stored;
      const id = current && isOurs ? current.id : `${crypto.getRandomValues(new Uint32Array(2)).join("-")}.json`;
      current = { id, stored: JSON.stringify({ version: VERSION, saved: Date.now(), sheet }) };
      storage.write(key(id), current.stored);
    },

    /** @param {Draft} draft */
    remove({ id }) {
      storage.remove(key(id));
      if (current?.id === id) current = null;
    },
  };
}

/** @typedef {ReturnType<typeof openDrafts>} Drafts */
