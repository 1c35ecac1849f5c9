// A link that holds the project.

import { linkAddress } from "../../address.js";
import { button, make } from "../dom.js";

/** Some chat programs cut a message at about this length. */
const LONG_LINK = 2000;

/** @param {import("../workbench.js").Shared} shared */
export async function shareContents({ ask }) {
  const { fragment, leftOut } = await ask("share", {});
  const url = `${linkAddress()}#${fragment}`;
  const link = make("input", { readOnly: true, className: "first", value: url, ariaLabel: "Share link", onfocus: () => link.select() });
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
  const warning = make(
    "div",
    { className: "notice" },
    make("p", {}, "These are too large for a link, and are left out. It plays with stand-ins for them. To share everything, use Download."),
    make("ul", {}, ...leftOut.map((path) => make("li", {}, path))),
  );
  return [
    make("div", { className: "row" }, link, copy),
    ...(leftOut.length ? [warning] : []),
    make("p", {}, `The link holds every ${leftOut.length ? "other " : ""}file, with the difficulty and the seed. Nothing is sent to a server.`),
    make("p", {}, url.length > LONG_LINK ? `${length}, and some chat programs cut a link that long.` : `${length}.`),
  ];
}
