// The author's projects, which are what Custom lists, and the ways to start another.

import { iconButton, make } from "../dom.js";
import { card } from "./drawer.js";
import { galleryCards } from "./gallery.js";

/** @import { GalleryEntry, ProjectEntry } from "../messages.js" */

/** @param {import("../workbench.js").Shared & { gallery: GalleryEntry[], openId: string | undefined }} options */
export async function projectsContents({ gallery, openId, ...shared }) {
  const { ask, dialogs } = shared;

  /** @param {ProjectEntry} entry */
  function row({ id, title, saved }) {
    const facts = [saved && new Date(saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }), id === openId && "open now"];
    const open = card(title, facts.filter(Boolean).join(" · "), () => dialogs.attempt(() => ask("open", { project: id })));
    const remove = () =>
      dialogs.confirmDeleting("Delete this project?", `${title} and all its files cannot be brought back.`, () =>
        ask("delete", { project: id }).then(() => element.remove()),
      );
    const element = make("div", { className: "row stored" }, open, iconButton("delete", `Delete ${title}`, remove));
    return element;
  }

  const link = make("input", { placeholder: "Paste a share link or a challenge", ariaLabel: "A share link to open", required: true });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    // A challenge is not the workshop's to open. The game takes it from the page's address.
    const challenge = /#challenge.*/i.exec(link.value);
    if (challenge) location.hash = challenge[0];
    else dialogs.attempt(() => ask("follow", { link: link.value }));
  }
  return [
    make("h3", {}, "New"),
    galleryCards(shared, gallery.filter(({ path }) => path.startsWith("starters/"))),
    make("h3", {}, "Your projects"),
    ...(await ask("projects", {})).map(row),
    make("p", {}, "Whatever you change is kept in this browser, and is in the game's Custom menu. Download it to keep it anywhere else."),
    make("h3", {}, "From a friend"),
    make("form", { className: "row", onsubmit }, link, make("button", {}, "Open the link")),
  ];
}
