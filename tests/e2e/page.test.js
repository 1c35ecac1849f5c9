// The page around the game: loading, failing, working offline and updating.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { serve } from "../../tools/web/server.js";
import { buildSite, writeSite } from "../../tools/web/site.js";
import { SITE, openBrowser } from "./harness/browser.js";
import { atEnd, scratchFolder } from "./harness/cleanup.js";
import { eventually } from "./harness/game.js";

const BUILD = fs.readdirSync(SITE).find((name) => name.startsWith("build-")) ?? assert.fail(`${SITE} is not built`);
const GAME = { wasm: fs.readFileSync(path.join(SITE, BUILD, "squall.wasm")), glue: fs.readFileSync(path.join(SITE, BUILD, "gl.js")) };

/** @param {import("playwright-core").Page} page */
const failureOn = (page) => page.locator("#curtain.failed").innerText();

test("the page shows progress until the game's first frame", async (t) => {
  const { context, server } = await openBrowser(t);
  const page = await context.newPage();
  /** @type {Promise<import("playwright-core").Route>} */
  const held = new Promise((resolve) => page.route("**/squall.wasm", resolve, { times: 1 }));
  await page.goto(server.url);
  const progress = page.getByRole("progressbar");
  assert.equal(await progress.isVisible(), true);
  assert.equal(await progress.getAttribute("value"), "0");
  await (await held).continue();
  await page.locator("#curtain").waitFor({ state: "hidden" });
  assert.equal(await page.locator("progress").getAttribute("value"), "1");
});

test("the page explains itself without WebGL", async (t) => {
  const { context, server } = await openBrowser(t, { flags: ["--disable-3d-apis"] });
  const page = await context.newPage();
  await page.goto(server.url);
  assert.match(await failureOn(page), /needs WebGL/);
});

test("the page explains a download that was cut short, and a browser that is too old", async (t) => {
  const { context, server } = await openBrowser(t);
  const page = await context.newPage();
  await page.route("**/squall.wasm", (route) => route.fulfill({ body: GAME.wasm.subarray(0, 1000) }));
  await page.goto(server.url);
  assert.match(await failureOn(page), /could not load/);
  await page.addInitScript(() => Reflect.deleteProperty(window, "TransformStream"));
  await page.reload();
  assert.match(await failureOn(page), /cannot run Squall[^]*Firefox 102/);
});

test("the page shows a panic to the player", async (t) => {
  const { openTab, errors } = await openBrowser(t);
  const { page } = await openTab();
  // The game has no known way to panic, but miniquad does when asked for more memory than there can be.
  await page.evaluate(() => setTimeout(() => /** @type {any} */ (wasm_exports).allocate_vec_u8(-1)));
  assert.match(await failureOn(page), /met a bug[^]*panicked at/);
  await eventually("the panic and its trap to be logged", () => errors.length >= 2);
  assert.match(errors.splice(0).join("\n"), /^panicked at/);
});

test("the game plays inside a frame of another origin, as on itch.io, and pauses when that leaves full screen", async (t) => {
  const { context, server } = await openBrowser(t);
  const page = await context.newPage();
  const portal = scratchFolder(t);
  const html = `<link rel="icon" href="data:,"><iframe src="${server.url}" width="400" height="300"></iframe>`;
  fs.writeFileSync(path.join(portal, "index.html"), html);
  const portalServer = await serve(portal);
  atEnd(t, portalServer.close);
  await page.goto(portalServer.url);
  const frame = await eventually("the frame", () => page.frames().find((frame) => frame.url() === server.url));
  await frame.waitForFunction(() => window.squall?.status()?.screen === "title");
  await frame.click("canvas", { position: { x: 2, y: 2 } });
  await page.keyboard.press("Enter");
  await frame.waitForFunction(() => squall.status().screen === "difficulty");

  await page.evaluate(() => document.querySelector("iframe")?.requestFullscreen());
  for (const screen of ["ship", "play"]) {
    await page.keyboard.press("Enter");
    await frame.waitForFunction((screen) => squall.status().screen === screen, screen);
  }
  await page.evaluate(() => document.exitFullscreen());
  await frame.waitForFunction(() => squall.status().screen === "pause");
});

test("the game works offline, and runs a new version on the next visit", async (t) => {
  const site = scratchFolder(t);
  writeSite(buildSite(GAME), site);
  const { openTab, server } = await openBrowser(t, { site });
  const game = await openTab();
  const running = () => game.page.evaluate(() => document.querySelector("script[src]")?.getAttribute("src")?.split("/")[0]);
  /** @param {string | undefined} build */
  const onlyKept = (build) =>
    eventually(`${build} to be kept`, async () => {
      const [ready, names] = await game.page.evaluate(async () => {
        const { installing, waiting, active } = await navigator.serviceWorker.ready;
        return /** @type {const} */ ([!installing && !waiting && active?.state === "activated", await caches.keys()]);
      });
      return ready && names.length === 1 && names[0].endsWith(` ${build}`);
    });

  const first = await running();
  await onlyKept(first);
  writeSite(buildSite({ ...GAME, glue: Buffer.concat([GAME.glue, Buffer.from("\n// A later release.")]) }), site);
  await game.reload();
  const second = await running();
  assert.notEqual(second, first);
  await onlyKept(second);

  server.close();
  assert.equal((await game.reload()).screen, "title");
  assert.equal(await running(), second);
});
