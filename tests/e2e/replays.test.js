// The native and wasm builds run the same simulation: what one records, the other plays to the same checksum.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { ROOT } from "../../tools/web/compile.js";
import { openPage } from "./harness/browser.js";
import { scratchFolder } from "./harness/cleanup.js";
import { openWindow, squall } from "./harness/desktop.js";
import { endRun, follow, startRun } from "./harness/routes.js";

/** @typedef {import("./harness/game.js").Status} Status */

/** The smaller the picture, the more frames software drawing gives. */
const TINY = { width: 320, height: 240 };

/** A look at the game takes several frames, and a whole campaign is over 500 skips. */
const SKIPS_TO_A_LOOK = 12;
const SKIP_TICKS = 300;

/** One frozen run has a script that faults on purpose. */
const RECORDED_FAULT = "corrected.ron:22:17: division by zero (guard the divisor, as in `max(n, 1)`)";

/** What a live game and `squall verify` must agree on. @param {Status} status */
const outcome = ({ tick, ticks = tick, score, hits, checksum }) => ({ ticks, score, hits, checksum });

/**
 * Sweeps from side to side, shooting and bombing, and continues after each game over.
 * @param {import("./harness/game.js").Game} game
 */
async function blunderThroughStage(game) {
  let cleared = false;
  for (let turn = 0; !cleared; turn++) {
    const { tick, screen } = await game.status();
    if (screen === "game_over") {
      await game.choose("Continue");
      continue;
    }
    if (turn % 16 === 0) await game.press("KeyX");
    const way = turn % 2 === 0 ? -1 : 1;
    const keys = ["KeyZ", "ShiftLeft", way < 0 ? "ArrowLeft" : "ArrowRight"];
    await game.holdUntil(keys, "the next turn", (status) => {
      cleared ||= status.screen === "stage_clear" || status.stage > 1;
      return status.screen !== "play" || (status.tick > tick + 20 && status.player[0] * way > 15) || status.tick > tick + 300;
    });
  }
}

/**
 * Skipping forward still simulates every tick, and checks each stored checksum on the way.
 * @param {import("node:test").TestContext} t
 * @param {string} file
 * @param {number} ticks how long it is
 */
async function watchOnPage(t, file, ticks) {
  const game = await openPage(t, { viewport: TINY });
  await game.drop(path.basename(file), fs.readFileSync(file));
  let watched = await game.screen("replay");
  const notices = new Set();
  while (watched.screen === "replay") {
    const skips = watched.tick + SKIPS_TO_A_LOOK * SKIP_TICKS < ticks ? SKIPS_TO_A_LOOK : 1;
    for (let skip = 0; skip < skips; skip++) await game.driver.tap("ArrowRight");
    // Each tap takes a frame.
    watched = await game.frames(skips + 2);
    for (const notice of watched.notices) notices.add(notice);
  }
  return { ...outcome(watched), notices: [...notices] };
}

for (const rules of ["rules-1", "rules-2"]) {
  const folder = path.join(ROOT, "tests", "frozen", rules);
  for (const line of fs.readFileSync(path.join(folder, "verified.jsonl"), "utf8").trim().split("\n")) {
    const { file, report } = JSON.parse(line);
    const notices = file === "corrected.replay" ? [RECORDED_FAULT] : [];
    test(`the frozen ${rules}/${file} plays on the page as it did`, async (t) => {
      assert.deepEqual(await watchOnPage(t, path.join(folder, file), report.ticks), { ...outcome(report), notices });
    });
  }
}

test("stage 1, played in the window from the title to its end, gives the same checksum on the page", async (t) => {
  const desktop = await openWindow(t, { size: [TINY.width, TINY.height], pace: 4 });
  await startRun(desktop);
  await blunderThroughStage(desktop);
  const played = await endRun(desktop);
  await desktop.close();

  const [name] = fs.readdirSync(path.join(desktop.data, "replays"));
  const file = path.join(desktop.data, "replays", name);
  const verified = squall("verify", file);
  t.diagnostic(JSON.stringify(verified));
  assert.deepEqual(outcome(verified), outcome(played));
  assert.ok(verified.bombs > 0 && verified.hits > 0, "the run should bomb and die");

  assert.deepEqual(await watchOnPage(t, file, verified.ticks), { ...outcome(played), notices: [] });
});

test("a replay recorded on the page verifies natively", async (t) => {
  const game = await openPage(t, { viewport: TINY });
  await startRun(game);
  await game.holdUntil(["KeyZ"], "a score", ({ score }) => score > 0);
  await game.press("KeyX");
  await game.holdUntil(["KeyZ", "ArrowUp", "ArrowLeft"], "a climb", ({ player }) => player[1] < 300);
  await game.until("a hit", ({ hits }) => hits > 0);
  const played = await endRun(game);

  await follow(game, "Replays", "Campaign to stage 1");
  const file = path.join(scratchFolder(t), "page.replay");
  fs.writeFileSync(file, await game.download(() => game.choose("Export")));
  assert.deepEqual(outcome(squall("verify", file)), outcome(played));
});
