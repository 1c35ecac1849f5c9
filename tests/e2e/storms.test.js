// A daily storm from one browser to another: played, reloaded, sent as a link, checked and raced.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import test from "node:test";
import { ROOT } from "../../tools/web/compile.js";
import { openBrowser } from "./harness/browser.js";
import { BINARY, openWindow } from "./harness/desktop.js";
import { eventually } from "./harness/game.js";
import { follow } from "./harness/routes.js";

const viewport = { width: 480, height: 300 };
const EVE = Date.parse("2027-03-14T23:00:00Z");
const TWO_HOURS = 7_200_000;

/** Has the page's clock start at a time, and run on. @type {(context: import("playwright-core").BrowserContext, start: number) => Promise<unknown>} */
const setClock = (context, start) =>
  context.addInitScript((shift) => {
    const now = Date.now;
    Date.now = () => now() + shift + Number(sessionStorage.getItem("later"));
  }, start - Date.now());

test("a daily storm is reloaded past midnight and carried on, and another profile races its link", async (t) => {
  const mine = await openBrowser(t, { viewport, permissions: ["clipboard-read", "clipboard-write"] });
  await setClock(mine.context, EVE);
  const game = await mine.openTab();
  await follow(game, "Endless", "Daily storm", "Start");
  await game.screen("play");
  const seen = await game.holdUntil(["KeyZ"], "some of the first attack", ({ tick, score }) => tick > 330 && score > 0);
  await game.page.evaluate((later) => sessionStorage.setItem("later", String(later)), TWO_HOURS);
  await game.press("Escape");
  await game.reload();
  await game.screen("unfinished");
  await game.choose("Carry on");
  const back = await game.screen("pause");
  assert.ok(back.tick >= seen.tick && back.clock < 5400, JSON.stringify(back));
  await game.choose("Resume");
  await game.holdUntil(["KeyZ", "ArrowLeft"], "more flight", ({ tick }) => tick > back.tick + 30);
  await game.press("Escape");
  const { score } = await game.screen("pause");
  await follow(game, "End the run", "End the run");
  await game.screen("outcome");

  /** @param {string} words */
  const copied = (words) =>
    eventually(`a copy of ${words}`, async () => {
      const text = await game.page.evaluate(() => navigator.clipboard.readText());
      return text.includes(words) ? text : null;
    });
  await game.choose("Copy result");
  assert.match(await copied("daily storm"), /^Squall daily storm 2027-03-14: reached boss 1, [\d,]+ points, Kestrel$/);
  await game.setLinkAddress("https://squall.example/");
  await game.choose("Challenge a friend");
  const link = await copied("https://squall.example/#challenge1=");
  assert.ok(link.length < 8000);

  await game.choose("Open in the workshop");
  await game.screen("workshop");
  const native = execFileSync(BINARY, ["generate", "--seed", "20270314", "--depth", "2"], { encoding: "utf8" });
  await game.page.locator(".cm-content").click();
  await game.page.keyboard.press("Control+a");
  await game.page.keyboard.press("Control+c");
  assert.equal(await copied("Stage("), native);
  await game.page.close();

  const theirs = await (await openBrowser(t, { viewport })).openTab(new URL(link).hash);
  const checked = await theirs.screen("challenge");
  assert.deepEqual([checked.challenger, checked.points, checked.fault], ["PILOT", score, null]);
  await theirs.choose("Race it");
  const racing = await theirs.until("the ghost to lead", (status) => status.screen === "play" && status.rival[1] > status.score);
  assert.equal(racing.rival[0], "PILOT");
});

test("the window races a challenge's file", async (t) => {
  const game = await openWindow(t, { args: ["play", path.join(ROOT, "tests", "frozen", "daily.replay")] });
  assert.equal((await game.screen("challenge")).fault, null);
  await game.choose("Race it");
  await game.until("the ghost to lead", (status) => status.screen === "play" && status.rival[1] > status.score);
  await game.screenshot("racing a ghost");
});
