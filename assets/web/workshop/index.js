// The workshop's half of the page: the editor and its bar. The game compiles, previews and reports back.

import { button, make } from "./dom.js";
import { openDrafts } from "./drafts.js";
import { createDrawer, draftsContents, galleryContents, shareContents } from "./drawers.js";
import { createEditor } from "./editor.js";
import style from "./workshop.css";

/** @import { Draft } from "./drafts.js" */
/** @import { Fault, FromGame, Sheet, ToGame } from "./messages.js" */
/** @import { Page } from "../panel.js" */

/** While this is the address's fragment, a reload comes back to the workshop. */
const BOOKMARK = "#workshop";
/** Long enough that a word being typed is not called a mistake, and short enough to feel live. */
const SETTLE_MS = 120;

/** @param {Page} page */
export function mount(page) {
  document.head.append(make("style", {}, style));
  /** @type {ReturnType<typeof createDesk> | undefined} */
  let desk;
  page.onMessage((/** @type {FromGame} */ message) => {
    switch (message.kind) {
      case "show":
        desk ??= createDesk(page, message);
        page.showPanel(true);
        return message.sheet ? desk.show(message.sheet) : desk.resume();
      case "hide":
        history.replaceState(null, "", location.pathname + location.search);
        return page.showPanel(false);
      case "open":
        return desk?.show(message.sheet);
      case "checked":
        return desk?.report(message.faults);
      case "reveal":
        return desk?.reveal(message.place);
      case "link":
        return desk?.share(message.fragment);
    }
  });
}

/** @param {Page} page @param {Extract<FromGame, { kind: "show" }>} stock */
function createDesk(page, { vocabulary, gallery, starters }) {
  const drafts = openDrafts(page.storage);
  const drawer = createDrawer();
  /** @type {(message: ToGame) => void} */
  const send = page.send;
  let sheet = starters[0];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let settling;

  const download = () => page.download(sheet.name, sheet.text);
  const keys = { "Mod-s": download, "Mod-Enter": () => send({ kind: "playPause" }) };
  const editor = createEditor({ vocabulary, keys, onChange: (text) => change({ text }) });
  const name = make("input", { className: "name", ariaLabel: "File name", spellcheck: false, maxLength: 80, onchange: rename });
  const kept = make("span", { className: "kept" });
  const faults = make("footer", { className: "faults", ariaLive: "polite" });
  const picker = make("input", { type: "file", accept: ".ron,.xml", hidden: true, onchange: openPicked });
  const tools = [
    button("Gallery", "Open a cookbook pattern or an attack from the game", openGallery),
    button("Drafts", "Your drafts, and new files", () => drawer.open("Drafts", ...draftsContents(drafts, starters, open))),
    button("Open", "Open a RON or BulletML file", () => picker.click()),
    button("Download", "Save the text as a file (Ctrl+S)", download),
    button("Share", "Make a link that holds this pattern", () => (flush(), send({ kind: "share" }))),
  ];
  const bar = make("header", {}, make("div", { className: "file" }, name, kept), make("nav", {}, ...tools, picker));
  page.panel.replaceChildren(make("div", { className: "workshop" }, bar, editor.element, faults, drawer.element));

  /** @param {Partial<Sheet>} changed */
  function change(changed) {
    sheet = { ...sheet, ...changed };
    drafts.save(sheet);
    kept.textContent = "Draft saved";
    bookmark();
    // Timed from the first change and not the last, so that a number being dragged shows as it goes.
    settling ??= setTimeout(flush, SETTLE_MS);
  }

  function flush() {
    if (settling) send({ kind: "edit", sheet });
    dropPending();
  }

  function dropPending() {
    clearTimeout(settling);
    settling = undefined;
  }

  function bookmark() {
    if (location.hash !== BOOKMARK || history.state?.draft !== drafts.currentId()) {
      history.replaceState({ draft: drafts.currentId() }, "", BOOKMARK);
    }
  }

  function rename() {
    const stem = name.value.trim().replace(/\.ron$/, "").replace(/[/\\:]/g, "-") || "pattern";
    change({ name: (name.value = `${stem}.ron`) });
  }

  async function openPicked() {
    const [file] = picker.files ?? [];
    if (file) await page.openFiles([file]);
    picker.value = "";
  }

  function openGallery() {
    drawer.open("Gallery", ...galleryContents(gallery, (path) => send({ kind: "exhibit", path })));
  }

  /** Puts a sheet in the editor. Unless it is a draft, nothing is stored until it is changed. @param {Sheet} next @param {Draft} [draft] */
  function show(next, draft) {
    dropPending();
    sheet = next;
    drafts.select(draft);
    editor.load(sheet.text);
    name.value = sheet.name;
    kept.textContent = draft ? "Draft saved" : "Type to start a draft";
    drawer.close();
    // The address stays a link's while that is what it says.
    if (draft || !location.hash) bookmark();
  }

  /** @param {Sheet} next @param {Draft} [draft] */
  function open(next, draft) {
    show(next, draft);
    bookmark();
    send({ kind: "open", sheet });
  }

  /** @param {Fault} fault */
  function faultRow({ place, where, message, help, isError }) {
    const onclick = () => place && (editor.reveal(place), editor.focus());
    const parts = [make("b", {}, place ? `Line ${place.line}` : where), ` ${message}`, make("i", {}, help && ` ${help}`)];
    return make("button", { type: "button", className: isError ? "error" : "warning", onclick }, ...parts);
  }

  return {
    show,
    reveal: editor.reveal,

    /** Opens the draft that this tab last had, or else the latest, or else a starter. */
    resume() {
      const all = drafts.list();
      const draft = all.find(({ id }) => id === (drafts.currentId() ?? history.state?.draft)) ?? all.at(0);
      open(draft?.sheet ?? starters[0], draft);
    },

    /** @param {Fault[]} found */
    report(found) {
      editor.mark(found);
      const hint = "No faults. Ctrl+Space completes; Alt and a drag turns a number.";
      faults.replaceChildren(...(found.length ? found.map(faultRow) : [make("span", {}, hint)]));
    },

    /** @param {string} fragment */
    share: (fragment) => drawer.open("Share", ...shareContents(new URL(`#${fragment}`, location.href).href)),
  };
}
