// An author's game in the real browser and the real window. src/app/tests/games.rs goes through its menus.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { SITE, openBrowser, openPage } from "./harness/browser.js";
import { scratchFolder } from "./harness/cleanup.js";
import { BINARY, openWindow } from "./harness/desktop.js";
import { follow, startRun } from "./harness/routes.js";
import { unzipped } from "./harness/zip.js";

/** The starter game, named Lantern Night, as a folder and as a file. @param {import("node:test").TestContext} t */
function makeGame(t) {
  const home = scratchFolder(t);
  const [folder, file] = [path.join(home, "lantern"), path.join(home, "game.squall")];
  execFileSync(BINARY, ["new", "game", folder], { stdio: "ignore" });
  const root = path.join(folder, "game.ron");
  fs.writeFileSync(root, fs.readFileSync(root, "utf8").replace(/name: "[^"]*"/, 'name: "Lantern Night"'));
  execFileSync(BINARY, ["pack", folder, "-o", file], { stdio: "ignore" });
  return { home, folder, file };
}

/** @param {import("./harness/game.js").Game} game */
const itsTitle = (game) => game.until("the game's title", (status) => status.screen === "title" && status.game === "Lantern Night");

test("a game's folder is picked in the browser, kept, and played from Custom after a reload", async (t) => {
  const { folder } = makeGame(t);
  const game = await openPage(t);
  await game.choose("Custom");
  // As after a gamepad's press, the browser refuses at first.
  await game.page.evaluate(() => {
    const { showPicker } = HTMLInputElement.prototype;
    HTMLInputElement.prototype.showPicker = () => {
      HTMLInputElement.prototype.showPicker = showPicker;
      throw new DOMException("", "NotAllowedError");
    };
  });
  await game.choose("Open a folder");
  const [dialog] = await Promise.all([game.page.waitForEvent("filechooser"), game.page.getByText("Press here to choose").click()]);
  await dialog.setFiles(folder);
  assert.deepEqual((await itsTitle(game)).notices, []);
  await game.choose("Keep in Custom");
  await game.notice(/Kept/);
  await game.reload();
  await follow(game, "Custom", "lantern-night");
  await itsTitle(game);
  assert.deepEqual((await startRun(game)).notices, []);
});

test("a game beside the page starts, from a sub-path and offline", async (t) => {
  const { home, file } = makeGame(t);
  const site = path.join(home, "site");
  fs.cpSync(SITE, site, { recursive: true });
  fs.copyFileSync(file, path.join(site, "game.squall"));
  const { openTab, server } = await openBrowser(t, { site });
  const game = await openTab();
  await itsTitle(game);
  assert.equal(await game.page.title(), "Lantern Night");
  await game.page.waitForFunction(() => navigator.serviceWorker.controller);
  server.close();
  await game.reload();
  await itsTitle(game);
});

test("the site that `pack --site` makes plays its game", async (t) => {
  const { home, folder } = makeGame(t);
  const zip = path.join(home, "site.zip");
  execFileSync(BINARY, ["pack", folder, "--site", SITE, "-o", zip], { stdio: "ignore" });
  const game = await openPage(t, { site: unzipped(t, fs.readFileSync(zip)) });
  await itsTitle(game);
  assert.deepEqual((await startRun(game)).notices, []);
});

test("a game opens in the window by command, and by lying beside the binary", async (t) => {
  const { home, folder } = makeGame(t);
  const played = await openWindow(t, { args: ["play", folder] });
  await itsTitle(played);
  await played.close();

  const binary = path.join(home, "squall");
  fs.copyFileSync(BINARY, binary);
  const game = await openWindow(t, { binary });
  await itsTitle(game);
  assert.deepEqual((await startRun(game)).notices.filter((/** @type {string} */ text) => !/sound/.test(text)), []);
});
