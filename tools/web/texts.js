// Takes the page's own texts out of the menus' catalogues, since it shows them before the game has loaded, or without it.

import fs from "node:fs";
import path from "node:path";
import { po } from "gettext-parser";
import { ROOT } from "./compile.js";

const CATALOGUES = path.join(ROOT, "assets", "languages");

/**
 * By language, and then by the English.
 * @param {string} folder of the page's scripts
 * @returns {Record<string, Record<string, string>>}
 */
export function pageTexts(folder) {
  const scripts = fs.readdirSync(folder).filter((name) => name.endsWith(".js"));
  const code = scripts.map((name) => fs.readFileSync(path.join(folder, name), "utf8")).join("");
  /** @param {string} english */
  const isThePages = (english) => ["phrase(", "notice: "].some((mark) => code.includes(mark + JSON.stringify(english)));
  const languages = fs.readdirSync(CATALOGUES).filter((name) => name.endsWith(".po"));
  return Object.fromEntries(
    languages.map((name) => {
      const entries = Object.values(po.parse(fs.readFileSync(path.join(CATALOGUES, name))).translations[""]);
      const wanted = entries.filter(({ msgid, msgstr }) => msgstr[0] && isThePages(msgid));
      return [name.split(/[-.]/)[0], Object.fromEntries(wanted.map(({ msgid, msgstr }) => [msgid, msgstr[0]]))];
    }),
  );
}
