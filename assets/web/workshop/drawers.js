// What slides over the editor: the gallery, the drafts, and a share link.

import { button, make } from "./dom.js";

/** @import { Draft, Drafts } from "./drafts.js" */
/** @import { Exhibit, Sheet } from "./messages.js" */

/** Some chat programs cut a message at about this length. */
const LONG_LINK = 2000;

export function createDrawer() {
  const element = make("section", { className: "drawer", hidden: true, tabIndex: -1 });
  const close = () => void (element.hidden = true);
  element.addEventListener("keydown", ({ key }) => key === "Escape" && close());

  /** @type {(title: string, ...contents: Node[]) => void} */
  function open(title, ...contents) {
    const header = make("header", {}, make("h2", {}, title), button("Close", "Back to the text (Esc)", close));
    element.replaceChildren(header, make("div", { className: "contents" }, ...contents));
    element.ariaLabel = title;
    element.hidden = false;
    (element.querySelector("input") ?? element).focus();
  }
  return { element, open, close };
}

/** @type {(title: string, about: string, onclick: () => void) => HTMLElement} */
const card = (title, about, onclick) =>
  make("button", { type: "button", className: "card", onclick }, make("strong", {}, title), make("span", {}, about));

/** @type {(gallery: Exhibit[], choose: (path: string) => void) => Node[]} */
export function galleryContents(gallery, choose) {
  const search = make("input", { type: "search", placeholder: "Search: laser, spiral, homing", ariaLabel: "Search the gallery" });
  const groups = make("div", {});
  function fill() {
    const wanted = search.value.trim().toLowerCase();
    const found = gallery.filter(({ path, title, about }) => `${path} ${title} ${about}`.toLowerCase().includes(wanted));
    const sections = [...new Set(found.map(({ group }) => group))].flatMap((name) => {
      const cards = found.filter(({ group }) => group === name).map(({ path, title, about }) => card(title, about, () => choose(path)));
      return [make("h3", {}, name), make("div", { className: "cards" }, ...cards)];
    });
    groups.replaceChildren(...(found.length ? sections : [make("p", {}, "Nothing in the gallery has that word.")]));
  }
  search.addEventListener("input", fill);
  fill();
  return [search, groups];
}

/** @type {(drafts: Drafts, starters: Sheet[], choose: (sheet: Sheet, draft?: Draft) => void) => Node[]} */
export function draftsContents(drafts, starters, choose) {
  const rows = drafts.list().map((draft) => {
    const title = draft.sheet.text.match(/\b(?:Pattern|Stage)\s*\(\s*name:\s*"([^"]*)"/)?.[1];
    const facts = [title, new Date(draft.saved).toLocaleString(), draft.id === drafts.currentId() && "open now"];
    const remove = button("Delete", `Delete ${draft.sheet.name}`, () => {
      remove.textContent = "Delete for good?";
      remove.className = "danger";
      remove.onclick = () => (drafts.remove(draft), row.remove());
    });
    const open = card(draft.sheet.name, facts.filter(Boolean).join(" · "), () => choose(draft.sheet, draft));
    const row = make("div", { className: "draft" }, open, remove);
    return row;
  });
  const fresh = starters.map((sheet) => card(`New ${sheet.name.replace(".ron", "")}`, "A commented start.", () => choose(sheet)));
  const note = "Whatever you type is kept in this browser. Download a file to keep it anywhere else.";
  return [make("div", { className: "cards" }, ...fresh), make("h3", {}, "Your drafts"), ...rows, make("p", {}, note)];
}

/** @type {(url: string) => Node[]} */
export function shareContents(url) {
  const link = make("input", { readOnly: true, value: url, ariaLabel: "Share link", onfocus: () => link.select() });
  const copy = button("Copy", "Copy the link", async () => {
    try {
      await navigator.clipboard.writeText(url);
      copy.textContent = "Copied";
    } catch {
      link.focus();
      copy.textContent = "Copy it by hand";
    }
  });
  const length = `It has ${url.length.toLocaleString("en")} characters`;
  return [
    make("div", { className: "draft" }, link, copy),
    make("p", {}, "The link holds the whole pattern, with its difficulty and seed. Nothing is sent to a server."),
    make("p", {}, url.length > LONG_LINK ? `${length}, and some chat programs cut a link that long.` : `${length}.`),
  ];
}
