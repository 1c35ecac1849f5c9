// What a test can do in the browser's workshop.

import assert from "node:assert/strict";

const MOST_PAGES = 12;

/** @import { PageGame } from "./browser.js" */
/** @import { Game } from "./game.js" */

/** @param {Game} game */
export const settled = async (game) => (await game.frames(), game.until("the preview to catch up", ({ winding }) => !winding));

/** Clicks a button or a place in the canvas. @type {(game: PageGame, name: string, across?: number) => Promise<any>} */
export async function click(game, name, across) {
  // In a small pane the buttons, whose names have a capital, take turns.
  for (let turn = 0; turn < MOST_PAGES && /^(?!More)[A-Z]/.test(name); turn++) {
    const shown = Object.keys((await game.status()).places ?? {});
    const more = shown.find((label) => label.startsWith("More"));
    if (!more || shown.includes(name)) break;
    await click(game, more);
  }
  const { places } = await game.until(name, ({ places }) => places?.[name]);
  const box = (await game.page.locator("canvas").boundingBox()) ?? assert.fail("no canvas");
  await game.page.mouse.click(box.x + box.width * (across ?? places[name][0]), box.y + box.height * places[name][1]);
  return settled(game);
}

/** @param {PageGame} game */
export const textOf = async (game) => (await game.page.locator(".cm-line").allTextContents()).map((line) => line.trim()).join("\n");

/** @type {(game: PageGame, text: string) => Promise<void>} */
export async function replaceText(game, text) {
  await game.page.locator(".cm-content").click();
  await game.page.keyboard.press("Control+a");
  await game.page.keyboard.insertText(text);
}

/** Clicks a button of the panel. @type {(game: PageGame, name: string) => Promise<void>} */
export const press = (game, name) => game.page.getByRole("button", { name, exact: true }).click();

/** Opens the list of files, which a narrow panel keeps shut. @param {PageGame} game */
async function showFiles(game) {
  // A new panel learns its width only when it is first drawn.
  await game.page.locator(".workshop").evaluate(() => new Promise(requestAnimationFrame));
  if (await game.page.locator(".files").isHidden()) await press(game, "Show or hide the files");
}

/** Makes a file, or with `from` renames one. @type {(game: PageGame, path: string, from?: string) => Promise<void>} */
export async function nameFile(game, path, from) {
  await showFiles(game);
  if (from) await game.page.locator(`.file[title="${from}"]`).hover();
  await press(game, from ? `Rename ${from}` : "New file");
  await game.page.getByLabel("File name").fill(path);
  await game.page.keyboard.press("Enter");
  await game.page.getByLabel(`The text of ${path}`).waitFor();
}

/** The titles of the stored projects. @param {PageGame} game */
export async function projectsOf(game) {
  await press(game, "Projects");
  await game.page.getByText("Your projects").waitFor();
  const titles = await game.page.locator(".stored strong").allTextContents();
  await press(game, "Close");
  return titles.sort();
}

/** @type {(game: PageGame, link: string) => Promise<void>} */
export async function pasteLink(game, link) {
  await press(game, "Projects");
  await game.page.getByLabel("A share link to open").fill(link);
  await press(game, "Open the link");
}

/** Waits for the line under the title to say something. @type {(game: PageGame, words: RegExp) => Promise<void>} */
export const says = (game, words) => game.page.locator(".kept", { hasText: words }).waitFor();

/** Gives one of the Download drawer's files. @type {(game: PageGame, choice: string) => Promise<Buffer>} */
export async function downloaded(game, choice) {
  await press(game, "Download");
  const bytes = await game.download(() => game.page.locator(".card", { hasText: new RegExp(`^${choice}`) }).click());
  await press(game, "Close");
  return bytes;
}
