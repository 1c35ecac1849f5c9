// Saves in the running game. Kills, full disks and racing processes are tested in src/storage/tests.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { openBrowser, openPage } from "./harness/browser.js";
import { scratchFolder } from "./harness/cleanup.js";
import { openWindow } from "./harness/desktop.js";
import { backToTitle, endRun, follow, startRun } from "./harness/routes.js";

/** @typedef {import("./harness/browser.js").PageGame} PageGame */
/** @typedef {import("./harness/game.js").Game} Game */

const SETTINGS = "squall:settings.json";

/** @type {(game: Game, assist: string) => Promise<void>} */
async function turnOn(game, assist) {
  await follow(game, "Options", "Assists", assist);
  await backToTitle(game);
}

/** What the game exports, with its settings parsed. @param {PageGame} game */
async function exported(game) {
  await follow(game, "Options", "Saves");
  const file = JSON.parse(String(await game.download(() => game.choose("Export"))));
  await backToTitle(game);
  return { settings: JSON.parse(file.documents.settings).data, replays: file.replays };
}

test("the window starts with a damaged save, says so, and uses the last good copy", async (t) => {
  const data = scratchFolder(t);
  const first = await openWindow(t, { data });
  await turnOn(first, "Auto-fire");
  await first.close();
  fs.writeFileSync(path.join(data, "settings.json"), "{ rubbish");

  const game = await openWindow(t, { data });
  await game.notice(/settings file was damaged/);
  await startRun(game);
  await game.until("auto-fire", ({ shots }) => shots > 0);
  const kept = fs.readdirSync(data).filter((name) => name.includes("damaged"));
  assert.deepEqual(kept.map((name) => fs.readFileSync(path.join(data, name), "utf8")), ["{ rubbish"]);
});

test("a save exported from the window is imported by the page, and outlasts a reload", async (t) => {
  const desktop = await openWindow(t);
  await turnOn(desktop, "Auto-fire");
  await startRun(desktop);
  await desktop.ticks(60);
  await endRun(desktop);
  await follow(desktop, "Options", "Saves", "Export");
  await desktop.notice(/Saved to/);
  await desktop.close();
  const file = path.join(desktop.data, "exports", "squall-save.json");

  const game = await openPage(t);
  await follow(game, "Options", "Saves");
  const [dialog] = await Promise.all([game.page.waitForEvent("filechooser"), game.choose("Import")]);
  await dialog.setFiles(file);
  await game.notice(/Imported.* 1 new replay/);
  // Chromium makes no promise to a site that it has only just met.
  await game.notice(/may erase your saves/);
  await game.reload();
  const { settings, replays } = await exported(game);
  assert.equal(settings.auto_fire, true);
  assert.deepEqual(replays, JSON.parse(fs.readFileSync(file, "utf8")).replays);

  await game.drop("squall-save.json", fs.readFileSync(new URL("../frozen/squall-save.json", import.meta.url)));
  await game.notice(/Imported.* 1 new replay/);
  assert.doesNotMatch((await game.frames(10)).notices.join(), /may erase/, "the warning came twice");
});

test("two tabs keep each other's changes, and a damaged save falls back on its copy", async (t) => {
  const { openTab } = await openBrowser(t);
  const [one, two] = [await openTab(), await openTab()];
  await turnOn(one, "Auto-fire");
  await one.page.close();
  await turnOn(two, "Auto-bomb");
  await two.page.evaluate((key) => localStorage.setItem(key, "{ rubbish"), SETTINGS);
  await two.reload();
  await two.notice(/settings file was damaged/);
  const { settings } = await exported(two);
  assert.deepEqual([settings.auto_fire, settings.auto_bomb], [true, true]);
});

test("full browser storage keeps what it had, and the game says so", async (t) => {
  const game = await openPage(t);
  await turnOn(game, "Auto-fire");
  const before = await game.page.evaluate((key) => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(size));
      } catch {
        // Too much: a smaller piece may still fit.
      }
    }
    return localStorage.getItem(key);
  }, SETTINGS);
  // Choosing a ship for the first time makes the settings longer.
  await startRun(game);
  await game.notice(/Could not save your settings: the browser's storage is full/);
  assert.equal(await game.page.evaluate((key) => localStorage.getItem(key), SETTINGS), before);
});

test("with browser storage blocked the game plays, says so, and can still export", async (t) => {
  const { context, openTab } = await openBrowser(t);
  await context.addInitScript(() => {
    for (const name of ["localStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Access is denied for this document.", "SecurityError");
        },
      });
    }
  });
  const game = await openTab();
  await game.notice(/blocks storage/);
  await turnOn(game, "Auto-fire");
  await startRun(game);
  await game.ticks(60);
  await endRun(game);
  const { settings, replays } = await exported(game);
  assert.equal(settings.auto_fire, true);
  assert.equal(Object.keys(replays).length, 1);
});

test("a browser profile that the first release made opens whole", async (t) => {
  const profile = JSON.parse(fs.readFileSync(new URL("../frozen/release-1/browser-profile.json", import.meta.url), "utf8"));
  const game = await openPage(t);
  await game.page.evaluate(async (profile) => {
    for (const [key, text] of Object.entries(profile.localStorage)) localStorage.setItem(key, text);
    const request = indexedDB.open("squall");
    await new Promise((resolve) => (request.onsuccess = resolve));
    const transaction = request.result.transaction("files", "readwrite");
    for (const [key, text] of Object.entries(profile.indexedDB)) transaction.objectStore("files").put(text, key);
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  }, profile);
  // Migrating the drafts writes them, and a browser that will not promise to keep them brings a warning, sooner or later.
  await game.page.addInitScript(() => void (navigator.storage.persist = async () => true));
  assert.deepEqual((await game.reload()).notices, []);
  assert.deepEqual((await game.frames(30)).notices, []);

  const { settings, replays } = await exported(game);
  assert.deepEqual([settings.auto_fire, settings.keys.bomb, settings.name, Object.keys(replays).length], [true, ["K"], "WEB", 2]);
  const labels = JSON.stringify((await game.choose("Custom")).items);
  assert.ok(/pluie/i.test(labels) && /Rings|pattern/.test(labels), labels);
  await backToTitle(game);
  await game.choose("Scores");
  await game.select("Edition");
  await game.press("ArrowLeft");
  await game.choose("WEB");
  await game.screen("replay");
});

test("an import whose replays the browser refuses does not claim them", async (t) => {
  const game = await openPage(t);
  await game.page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await game.drop("squall-save.json", fs.readFileSync(new URL("../frozen/squall-save.json", import.meta.url)));
  await game.notice(/^Imported settings, scores, progress and logbook\. The imported 1 replay could not be saved/);
});
