// The page's main paths in Firefox and WebKit. The other files run in Chromium.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { ROOT } from "../../tools/web/compile.js";
import { squall } from "./harness/desktop.js";
import { openPageIn } from "./harness/engine-page.js";
import { startFirefox, startWebKit } from "./harness/engines.js";
import { eventually } from "./harness/game.js";
import { backToTitle, follow, startRun } from "./harness/routes.js";

/** @typedef {Awaited<ReturnType<typeof openPageIn>>} EngineGame */

const FROZEN = path.join(ROOT, "tests", "frozen");
/** Firefox's "Block all cookies". */
const COOKIES_BLOCKED = { "network.cookie.cookieBehavior": 2 };

/** Skips to the end of the replay that is opening, which still simulates every tick. @param {EngineGame} game */
async function watchToEnd(game) {
  let watched = await game.screen("replay");
  while (watched.screen === "replay") watched = await game.press("ArrowRight");
  return watched;
}

/** Gives the run's last status. @param {EngineGame} game */
async function playForScore(game) {
  const [x] = (await startRun(game)).player;
  await game.holdUntil(["KeyZ"], "a score", ({ score }) => score > 0);
  await game.holdUntil(["ArrowLeft"], "the ship to go left", ({ player }) => player[0] < x - 20);
  await game.press("Escape");
  const played = await game.screen("pause");
  await follow(game, "End the run", "End the run");
  await game.screen("name_entry");
  await game.press("Enter");
  await game.screen("scores");
  return played;
}

/** Loading is the slow part, so the load that opens the link is also the one that the score must outlast. @param {EngineGame} game */
async function takesMainPaths(game) {
  const played = await playForScore(game);

  await game.load(`#${fs.readFileSync(path.join(FROZEN, "rain.link"), "utf8").trim()}`);
  await game.until("the link to play", ({ title, bullets, playing }) => title === "Rain" && bullets > 0 && playing);
  await eventually("its text", () => game.evaluate(() => document.querySelector(".cm-content")?.textContent?.includes('"Rain"')));

  await backToTitle(game);
  await follow(game, "Scores", "PILOT");
  const kept = await watchToEnd(game);
  assert.deepEqual([kept.score, kept.checksum], [played.score, played.checksum]);

  const file = path.join(FROZEN, "rules-2", "every-word.replay");
  await game.drop(file);
  const [watched, native] = [await watchToEnd(game), squall("verify", file)];
  assert.deepEqual([watched.tick, watched.checksum], [native.ticks, native.checksum]);
}

/** On the page: notes each file dialog that really opens, which the driver then cancels, and each copy that is allowed. */
function noteWhatIsAllowed() {
  const notes = document.body.dataset;
  for (const way of /** @type {const} */ (["click", "showPicker"])) {
    const open = HTMLInputElement.prototype[way];
    HTMLInputElement.prototype[way] = function () {
      this.oncancel = () => (notes.dialog = "opened");
      open.call(this);
    };
  }
  const { writeText } = Clipboard.prototype;
  Clipboard.prototype.writeText = function (/** @type {string} */ text) {
    return writeText.call(this, text).then(() => void (notes.copied = text));
  };
}

test("Firefox plays by keys, keeps a score, opens a share link and verifies a replay", async (t) => {
  await takesMainPaths(await openPageIn(t, await startFirefox(t)));
});

test("WebKit plays by keys, keeps a score, opens a share link and verifies a replay", async (t) => {
  const game = await openPageIn(t, await startWebKit(t));
  await takesMainPaths(game);

  await t.test("and copies and opens a file dialog, though the game asks a frame after the press", async () => {
    await game.evaluate(noteWhatIsAllowed);
    await game.evaluate(() => (location.hash = "workshop"));
    await game.screen("workshop");
    await game.press("KeyL");
    await game.press("KeyR");
    await eventually("the button", () => game.evaluate(() => document.activeElement?.textContent === "Press here to finish copying"));
    await game.press("Enter");
    assert.match(await eventually("the copy", () => game.evaluate(() => document.body.dataset.copied)), /Pattern\(/);

    await backToTitle(game);
    await follow(game, "Custom", "Open a file");
    await eventually("the dialog", () => game.evaluate(() => document.body.dataset.dialog));
  });
});

test("Firefox starts with storage blocked, says so, and plays", async (t) => {
  const game = await openPageIn(t, await startFirefox(t, COOKIES_BLOCKED));
  await game.notice(/blocks storage/);
  await startRun(game);
  await game.holdUntil(["KeyZ"], "shots", ({ shots }) => shots > 0);
});
