// The workshop in the real browser and the real window.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { openBrowser } from "./harness/browser.js";
import { scratchFolder } from "./harness/cleanup.js";
import { openWindow, squall } from "./harness/desktop.js";
import { click, downloaded, pasteLink, press, projectsOf, replaceText, says, settled, textOf } from "./harness/workshop.js";

/** @import { PageGame } from "./harness/browser.js" */

const VIEWPORT = { width: 900, height: 500 };
const RINGS = `Pattern(name: "Rings", duration: 1200, script: [
Repeat(body: [
Fire(speed: "rand(1, 2)", shape: [Ring(n: 9)]),
Wait(20),
])])`;

/** A link made by the format's description alone. @type {(text: string, name?: string) => string} */
const linkTo = (text, name = "shared.ron") => `#pattern1=${deflateSync(JSON.stringify({ sheet: { name, text } })).toString("base64url")}`;

/** What `squall sim` gives for a text. @type {(t: import("node:test").TestContext, text: string, ticks: number) => string} */
function checksumOf(t, text, ticks) {
  const file = path.join(scratchFolder(t), "pattern.ron");
  fs.writeFileSync(file, text);
  return squall("sim", file, "--ticks", String(ticks)).checksum;
}

test("an author types a pattern, mends a typo, scrubs, reloads and shares it", async (t) => {
  const game = await (await openBrowser(t, { viewport: VIEWPORT })).openTab();
  const { page } = game;
  const fetchedEditor = () => page.evaluate(() => performance.getEntriesByType("resource").some(({ name }) => name.endsWith("workshop.js")));
  assert.equal(await fetchedEditor(), false);
  await game.choose("Workshop");
  await replaceText(game, RINGS.replace("Wait(20),", ""));
  await page.keyboard.press("ArrowUp");
  await page.keyboard.type("Wai");
  await page.locator(".cm-tooltip-autocomplete li", { hasText: "Wait" }).first().click();
  await page.keyboard.type("20),");
  assert.equal(await textOf(game), RINGS);
  await game.until("the pattern to run", ({ title, bullets, faults }) => title === "Rings" && bullets > 0 && !faults.length);

  await page.keyboard.press("Home");
  await page.keyboard.type("x");
  await page.locator(".cm-line:nth-child(4) .cm-lintRange-error").waitFor();
  assert.match(await page.locator(".faults").innerText(), /pattern.ron:4.*xWait.*\bWait/s);
  const going = await game.ticks(10);
  assert.equal(going.checksum, checksumOf(t, RINGS, going.tick));
  await page.keyboard.press("Backspace");
  await page.locator(".cm-lintRange-error").waitFor({ state: "detached" });

  await click(game, "Pause");
  assert.ok((await click(game, "timeline", 0.9)).tick > 1000);
  const scrubbed = await click(game, "timeline");
  assert.ok(Math.abs(scrubbed.tick - 600) < 5);
  assert.equal(scrubbed.checksum, checksumOf(t, RINGS, scrubbed.tick));
  await click(game, "bullet");
  assert.match(await page.locator(".cm-activeLine").innerText(), /^Fire/);

  // A trackpad's 105 pixels are a notch at once and two more, and a mouse's 120 are one. Each is ten ticks.
  await page.locator("canvas").evaluate((canvas) => {
    const turns = [...Array(21).fill(5), 120].map((deltaY) => new WheelEvent("wheel", { deltaY }));
    turns.forEach((turn) => canvas.dispatchEvent(turn));
  });
  await game.frames(6);
  assert.equal((await settled(game)).tick, scrubbed.tick + 40);

  await says(game, /^Saved/);
  await game.reload();
  await game.until("the project", ({ title }) => title === "Rings");
  await page.locator(".cm-line").first().waitFor();
  assert.equal(await textOf(game), RINGS);
  await click(game, "Pause");
  await click(game, "Normal");
  await click(game, "Seed 0");
  const shared = await click(game, "timeline");
  await page.getByRole("button", { name: "Share" }).click();
  const { hash, origin, pathname } = new URL(await page.getByLabel("Share link").inputValue());
  assert.equal(origin + pathname, page.url().split("#")[0]);
  await press(game, "Close");
  await game.setLinkAddress("https://squall.example/play/");
  await press(game, "Share");
  // By its role, the closed drawer's old field does not count.
  assert.equal(await page.getByRole("textbox", { name: "Share link" }).inputValue(), `https://squall.example/play/${hash}`);
  await page.close();

  const friend = await (await openBrowser(t, { viewport: VIEWPORT })).openTab(`${hash.replace("=", "%3D")}).`);
  await friend.until("the link to play", ({ title, bullets, playing }) => title === "Rings" && bullets > 0 && playing);
  await friend.page.locator(".cm-line").first().waitFor();
  await click(friend, "Pause");
  const opened = await click(friend, "timeline");
  assert.deepEqual([opened.tick, opened.checksum], [shared.tick, shared.checksum]);
  assert.notEqual(opened.checksum, scrubbed.checksum);

  await click(friend, "Fly");
  await friend.holdUntil(["ArrowLeft"], "the ship to move", ({ player }) => player[0] < -60);
  await friend.press("Escape");
  const flown = await settled(friend);
  const replay = path.join(scratchFolder(t), "flown.replay");
  fs.writeFileSync(replay, await friend.download(() => click(friend, "Save replay")));
  assert.equal(squall("verify", replay).checksum, flown.checksum);
});

test("links, the gallery, files and other tabs never overwrite a project, and their text is never markup", async (t) => {
  const browser = await openBrowser(t, { viewport: VIEWPORT });
  const game = await browser.openTab("#workshop");
  const { page } = game;
  /** @type {(tab: PageGame, title: string) => Promise<unknown>} */
  const write = async (tab, title) => (await replaceText(tab, RINGS.replace("Rings", title)), tab.until(title, (status) => status.title === title));
  await write(game, "Mine");

  const markup = "<img src=x onerror=alert(1)>";
  await page.evaluate((hash) => (location.hash = hash), linkTo(`Pattern(name: "${markup}", script: [Call("${markup}")])`, `${markup}.ron`));
  await page.locator(".faults", { hasText: markup }).waitFor();
  assert.deepEqual(await projectsOf(game), ["Mine"]);
  await write(game, markup);
  assert.deepEqual(await projectsOf(game), [markup, "Mine"]);
  assert.equal(await page.locator("#panel img:not(.cm-widgetBuffer)").count(), 0);

  await page.getByRole("button", { name: "Gallery" }).click();
  await page.locator(".card", { hasText: "Aimed Fans" }).click();
  await game.until("the first recipe", ({ file, bullets }) => file.startsWith("01-") && bullets > 0);
  await game.drop("fan.xml", Buffer.from('<bulletml><action label="top"><fire><bullet/></fire></action></bulletml>'));
  await game.until("the import", ({ file, faults }) => file === "fan.ron" && !faults.length);
  assert.match(String(await downloaded(game, "This file")), /Fire\(/);
  const [, , imported] = await projectsOf(game);
  assert.match(imported, /^fan/);

  await press(game, "Projects");
  await page.locator(".card", { hasText: "Mine" }).click();
  await page.getByText('"Mine"').waitFor();
  await write(game, "Mine again");
  await says(game, /^Saved/);
  const other = await browser.openTab("#workshop");
  await other.until("the latest project", ({ title }) => title === "Mine again");
  await write(other, "Theirs");
  await says(game, /another tab has changed it/);
  await write(game, "Ours");
  assert.deepEqual(await projectsOf(game), [markup, "Ours", "Theirs", imported]);
});

test("a damaged, oversized or endless link gets a message, and a pasted one opens", async (t) => {
  const game = await (await openBrowser(t, { viewport: VIEWPORT })).openTab(linkTo(RINGS).slice(0, -9));
  /** @param {string} hash */
  const follow = (hash) => game.page.evaluate((hash) => (location.hash = hash), hash);
  await game.notice(/link is damaged/);
  await follow(linkTo(" ".repeat(50_000_000)));
  await game.notice(/link is too large/);
  await follow(linkTo("Pattern(script: [Repeat(body: [])])"));
  await game.page.locator(".faults .error", { hasText: /wait/i }).waitFor();
  await replaceText(game, RINGS);
  await game.until("the next pattern", ({ title, bullets }) => title === "Rings" && bullets > 0);

  await pasteLink(game, `https://squall.example/${linkTo(RINGS.replace("Rings", "Pasted"))}`);
  await game.until("the pasted pattern", ({ title, bullets }) => title === "Pasted" && bullets > 0);
  await pasteLink(game, `https://squall.example/#${fs.readFileSync(new URL("../frozen/daily.link", import.meta.url), "utf8").trim()}`);
  await game.screen("challenge");
  await game.page.locator("#panel").waitFor({ state: "hidden" });
});

test("a watched file shows each save at the same tick, and a lost or half-written one harms nothing", async (t) => {
  const file = path.join(scratchFolder(t), "rings.ron");
  fs.writeFileSync(file, RINGS);
  const size = [640, 480];
  const game = await openWindow(t, { args: ["edit", file], size });
  /** @param {string} name */
  async function press(name) {
    const [x, y] = (await game.status()).places[name].map((/** @type {number} */ share, /** @type {number} */ axis) => Math.round(share * size[axis]));
    await game.x("xdotool", "mousemove", "--window", game.window, x, y, "click", 1);
    return settled(game);
  }
  await game.press("Space");
  await game.until("the pause", ({ playing }) => !playing);
  const { tick, playing } = await press("timeline");
  assert.deepEqual([tick, playing], [600, false]);
  /** @type {(what: string, text: string, fault?: RegExp) => Promise<unknown>} */
  function shows(what, text, fault) {
    const checksum = checksumOf(t, text, tick);
    return game.until(what, (status) => status.checksum === checksum && (fault ? fault.test(status.faults.join("\n")) : !status.faults.length));
  }
  await shows("the file", RINGS);

  const [inPlace, renamed] = ["n: 12", "n: 15"].map((count) => RINGS.replace("n: 9", count));
  fs.writeFileSync(file, inPlace);
  await shows("a save in place", inPlace);
  fs.writeFileSync(`${file}.tmp`, renamed);
  fs.renameSync(`${file}.tmp`, file);
  await shows("a save by renaming", renamed);

  fs.writeFileSync(file, RINGS.slice(0, 70));
  await shows("half a save", renamed, /^rings.ron:3:/m);
  assert.equal(fs.readFileSync(file, "utf8"), RINGS.slice(0, 70));
  fs.rmSync(file);
  await shows("the file to be missed", renamed, /no such file/);
  fs.writeFileSync(file, RINGS);
  await shows("the file's return", RINGS);

  fs.rmSync(file);
  await shows("the file to be missed again", RINGS, /no such file/);
  await press("Save copy");
  await shows("the copy", RINGS);
  assert.equal(fs.readFileSync(path.join(game.data, "patterns", "rings.ron"), "utf8"), RINGS);
});
