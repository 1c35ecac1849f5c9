// The real page in Chromium, served from a sub-path. Any error on its console fails the test.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";
import { ROOT } from "../../../tools/web/compile.js";
import { serve } from "../../../tools/web/server.js";
import { atEnd } from "./cleanup.js";
import { Game, PATIENCE_MS } from "./game.js";
import { dropFile, readStatus } from "./in-page.js";
import { findProgram } from "./programs.js";

export const SITE = process.env.SQUALL_SITE ?? path.join(ROOT, "dist");

export const SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
/** Warnings from Chromium about this machine rather than about the page. */
const NOT_OURS = /GPU stall due to ReadPixels|Service Worker registration blocked by Playwright/;

/**
 * A browser with a clean profile, and a server for the site. Both end with the test.
 * @param {import("node:test").TestContext} test
 * @param {{ site?: string, flags?: string[], quality?: string } & import("playwright-core").BrowserContextOptions} [options]
 */
export async function openBrowser(test, { site = SITE, flags = SOFTWARE_WEBGL, quality = "low", ...options } = {}) {
  const server = await serve(site, { base: "/games/squall/" });
  atEnd(test, () => server.close());
  const executablePath = findProgram("CHROMIUM", "chromium", "chromium-browser", "google-chrome");
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic", ...flags], timeout: PATIENCE_MS });
  const context = await browser.newContext({ viewport: { width: 480, height: 360 }, locale: "en-GB", ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  await context.addInitScript((quality) => void (globalThis.SQUALL_QUALITY = quality), quality);

  /** A test that expects an error takes it out of here. @type {string[]} */
  const errors = [];
  context.on("weberror", (thrown) => errors.push(String(thrown.error().stack)));
  context.on("dialog", (dialog) => errors.push(`dialog: ${dialog.message()}`));
  context.on("console", (message) => {
    if (["error", "warning"].includes(message.type()) && !NOT_OURS.test(message.text())) errors.push(message.text());
  });
  atEnd(test, async () => {
    await browser.close();
    assert.deepEqual(errors, [], "the page reported errors");
  });

  /** Opens the game in a new tab, and waits for its first frame. `suffix` may be a fragment. */
  async function openTab(suffix = "") {
    const page = await context.newPage();
    await page.goto(server.url + suffix);
    const game = gameOn(page, errors);
    await game.status();
    return game;
  }
  return { context, server, errors, openTab };
}

/**
 * The game in a browser of its own.
 * @param {import("node:test").TestContext} test
 * @param {Parameters<typeof openBrowser>[1]} [options]
 */
export const openPage = async (test, options) => (await openBrowser(test, options)).openTab();

/** @param {import("playwright-core").Page} page @param {string[]} errors */
function gameOn(page, errors) {
  const game = new Game({
    async status() {
      assert.deepEqual(errors, [], "the page reported errors");
      return page.evaluate(readStatus);
    },
    down: (key) => page.keyboard.down(key),
    up: (key) => page.keyboard.up(key),
    // Sent together, since each call waits for a frame, and a slow frame would make the tap a hold.
    tap: (key) => Promise.all([page.keyboard.down(key), page.keyboard.up(key)]),
    screenshot: (file) => page.screenshot({ path: file }),
  });

  /** @type {(name: string, bytes: Buffer) => Promise<void>} */
  const drop = (name, bytes) => page.evaluate(dropFile, [name, bytes.toString("base64")]);

  /** The file that `action` downloads. @param {() => Promise<unknown>} action */
  async function download(action) {
    const [file] = await Promise.all([page.waitForEvent("download"), action()]);
    return fs.readFileSync(await file.path());
  }

  /**
   * Headless Chromium shows every tab, so this gives the page the signs of a change of tab.
   * @param {boolean} hidden
   */
  const setHidden = (hidden) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      Object.defineProperty(document, "visibilityState", { value: hidden ? "hidden" : "visible", configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);

  async function reload() {
    await page.reload();
    return game.status();
  }

  /** As if index.html set it. @param {string} address */
  const setLinkAddress = (address) => page.locator("meta[name=squall-address]").evaluate((meta, address) => meta.setAttribute("content", address), address);

  return Object.assign(game, { page, drop, download, setHidden, reload, setLinkAddress });
}

/** @typedef {ReturnType<typeof gameOn>} PageGame */
