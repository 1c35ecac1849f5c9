// Playing by keyboard, in the real window and on the real page.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import test from "node:test";
import { openPage } from "./harness/browser.js";
import { scratchFolder } from "./harness/cleanup.js";
import { BINARY, openWindow } from "./harness/desktop.js";
import { backToTitle, follow, startRun } from "./harness/routes.js";

/** @typedef {import("./harness/game.js").Game} Game */

/** @param {Game} game */
async function movesShootsAndScores(game) {
  const start = await startRun(game);
  assert.deepEqual([start.shots, start.score], [0, 0]);
  const [x, y] = start.player;
  await game.holdUntil(["ArrowLeft"], "the ship to go left", ({ player }) => player[0] < x - 20);
  await game.holdUntil(["ArrowRight"], "the ship to come back", ({ player }) => player[0] > x - 20);
  await game.holdUntil(["ArrowUp"], "the ship to go up", ({ player }) => player[1] < y - 10);
  await game.holdUntil(["KeyZ"], "shots", ({ shots }) => shots > 0);
  await game.holdUntil(["KeyZ"], "the score to rise", ({ score }) => score > 0);

  await game.press("Escape");
  const paused = await game.screen("pause");
  assert.equal((await game.frames(10)).tick, paused.tick);
  await game.choose("Resume");
  await game.ticks(5);
}

/** @type {(game: Game, setFocused: (focused: boolean) => Promise<unknown>) => Promise<void>} */
async function pausesAndLetsGo(game, setFocused) {
  await startRun(game);
  await game.driver.down("KeyZ");
  await game.until("shots", ({ shots }) => shots > 0);
  await setFocused(false);
  const paused = await game.screen("pause");
  assert.equal((await game.frames(30)).tick, paused.tick);
  await setFocused(true);

  // The game has not seen the key come up, and must not go on shooting.
  await game.select("Resume");
  const before = await game.status();
  const resumed = await game.press("Enter");
  assert.equal(resumed.screen, "play");
  const mostTicksInAFrame = 4;
  assert.ok(resumed.tick - paused.tick <= (resumed.frame - before.frame) * mostTicksInAFrame, "a burst of ticks");
  await game.until("the shots to end", ({ shots, screen }) => shots === 0 && screen === "play");
  assert.equal((await game.ticks(20)).shots, 0);
}

test("the window plays, with no sound device", async (t) => {
  const game = await openWindow(t);
  await movesShootsAndScores(game);
  await game.screenshot("window");
  assert.match(game.errors(), /^squall: playing without sound[^\n]*\n$/);
});

test("the page plays, and pauses on leaving full screen", async (t) => {
  const game = await openPage(t);
  await follow(game, "Options", "Fullscreen");
  await game.page.waitForFunction(() => document.fullscreenElement);
  await backToTitle(game);
  await movesShootsAndScores(game);
  await game.screenshot("page");
  // This is all that a page sees of a real Esc there.
  await game.page.evaluate(() => document.exitFullscreen());
  await game.screen("pause");
});

test("the window pauses and lets go of keys when it loses the focus", async (t) => {
  const game = await openWindow(t);
  const root = await game.x("xdotool", "search", "--maxdepth", "0", "--name", "");
  await pausesAndLetsGo(game, async (focused) => {
    if (focused) await game.driver.up("KeyZ");
    await game.x("xdotool", "windowfocus", focused ? game.window : root);
  });
});

test("the page binds punctuation, and pauses and lets go of keys when its tab is hidden", async (t) => {
  const game = await openPage(t);
  await follow(game, "Options", "Controls", "Keyboard");
  for (const [action, key] of [["Bomb", "Slash"], ["Pause", "Quote"], ["Left", "Backquote"]]) {
    await game.choose(action);
    assert.equal((await game.press(key)).screen, "bindings");
  }
  // Playwright's keyboard is a US one, which lacks this key.
  await game.choose("Right");
  assert.notEqual((await game.frames(2)).screen, "bindings");
  for (const kind of ["keydown", "keyup"]) await game.page.dispatchEvent("canvas", kind, { code: "IntlBackslash" });
  await game.screen("bindings");
  await backToTitle(game);
  await pausesAndLetsGo(game, (focused) => game.setHidden(!focused));

  const { bombs } = await game.status();
  await game.press("Slash");
  await game.until("a bomb", (status) => status.bombs === bombs - 1);
  for (let round = 0; round < 2; round++) {
    assert.equal((await game.press("Quote")).screen, "pause");
    await game.choose("Resume");
  }
});

// Linux cannot name Russian letters, so there the keys that are not letters serve.
for (const [layout, shoot, bomb] of [
  ["us", "KeyZ", "KeyX"],
  ["de", "KeyZ", "KeyX"],
  ["fr", "KeyZ", "KeyX"],
  ["ru", "Space", "Digit1"],
]) {
  test(`the default keys shoot and bomb on the ${layout} layout`, async (t) => {
    const game = await openWindow(t, { layout });
    const start = await startRun(game);
    await game.holdUntil([shoot], "shots", ({ shots }) => shots > 0);
    await game.press(bomb);
    await game.until("a bomb", ({ bombs }) => bombs === start.bombs - 1);
  });
}

test("with no display, or one that will not open, the game says so and exits", (t) => {
  const folder = scratchFolder(t);
  for (const [display, words] of /** @type {const} */ ([
    [{}, /no display/],
    [{ DISPLAY: "not a display" }, /cannot open the display "not a display"/],
  ])) {
    const { status, stderr } = spawnSync(BINARY, { env: { SQUALL_DATA_DIR: folder, ...display }, encoding: "utf8" });
    assert.equal(status, 1);
    assert.match(stderr, words);
    assert.doesNotMatch(stderr, /panic/);
  }
});
