// Firefox and WebKit, as Debian builds them. Playwright drives only its own builds, so each has another client.

import fs from "node:fs";
import { createRequire } from "node:module";
import puppeteer from "puppeteer-core";
import { Builder, Key } from "selenium-webdriver";
import { atEnd, scratchFolder } from "./cleanup.js";
import { startDisplay } from "./display.js";
import { PATIENCE_MS } from "./game.js";
import { findProgram } from "./programs.js";

// Node imports neither of these by the name that its types have.
const load = createRequire(import.meta.url);
/** @type {typeof import("selenium-webdriver/remote")} */
const { DriverService } = load("selenium-webdriver/remote");
/** @type {{ findFreePort(host: string): Promise<number> }} */
const { findFreePort } = load("selenium-webdriver/net/portprober");

/**
 * @typedef {object} Engine
 * @property {(url: string) => Promise<unknown>} visit
 * @property {<T>(script: (...args: any[]) => T, ...args: unknown[]) => Promise<Awaited<T>>} evaluate
 * @property {(key: string) => Promise<unknown>} down
 * @property {(key: string) => Promise<unknown>} up
 * @property {(key: string) => Promise<unknown>} tap
 * @property {(file: string) => Promise<unknown>} screenshot
 */

/** Small, since drawing is done in software. */
const WINDOW = { width: 400, height: 280 };

/** A display and a home of its own. Neither browser has WebGL without a display. @param {import("node:test").TestContext} test */
const surroundings = async (test) => ({ PATH: process.env.PATH ?? "", HOME: scratchFolder(test), DISPLAY: await startDisplay(test, [800, 600]) });

/** @type {(test: import("node:test").TestContext, preferences?: Record<string, unknown>) => Promise<Engine>} */
export async function startFirefox(test, preferences = {}) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
    headless: false,
    env: await surroundings(test),
    args: ["--width", String(WINDOW.width), "--height", String(WINDOW.height)],
    defaultViewport: null,
    extraPrefsFirefox: preferences,
    timeout: PATIENCE_MS,
  });
  atEnd(test, () => browser.close());
  const [page] = await browser.pages();
  page.setDefaultTimeout(PATIENCE_MS);
  const named = (/** @type {string} */ key) => /** @type {import("puppeteer-core").KeyInput} */ (key);
  return {
    visit: (url) => page.goto(url),
    evaluate: (script, ...args) => page.evaluate(script, ...args),
    down: (key) => page.keyboard.down(named(key)),
    up: (key) => page.keyboard.up(named(key)),
    tap: (key) => page.keyboard.press(named(key)),
    screenshot: async (file) => fs.writeFileSync(file, await page.screenshot()),
  };
}

/** WebDriver names a key by what it types. @type {Record<string, string>} */
const WEBDRIVER_KEYS = {
  ...{ ArrowUp: Key.ARROW_UP, ArrowDown: Key.ARROW_DOWN, ArrowLeft: Key.ARROW_LEFT, ArrowRight: Key.ARROW_RIGHT },
  ...{ Enter: Key.RETURN, Escape: Key.ESCAPE, KeyL: "l", KeyR: "r", KeyZ: "z" },
};

/** WebKit's background compiler can corrupt the wasm that is running: see "A fault in WebKit on Linux" in docs/installing.md. */
const NO_BACKGROUND_COMPILER = { JSC_useConcurrentJIT: "0" };

/** @type {(test: import("node:test").TestContext) => Promise<Engine>} */
export async function startWebKit(test) {
  const env = { ...(await surroundings(test)), ...NO_BACKGROUND_COMPILER };
  const port = await findFreePort("127.0.0.1");
  const options = { port, args: [`--port=${port}`, "--host=127.0.0.1"], hostname: "127.0.0.1", env };
  const service = new DriverService(findProgram("WEBKIT_DRIVER", "WebKitWebDriver"), options);
  atEnd(test, () => service.kill());
  const driver = await new Builder().usingServer(await service.start(PATIENCE_MS)).withCapabilities({ browserName: "MiniBrowser" }).build();
  atEnd(test, () => driver.quit());
  await driver.manage().window().setRect(WINDOW);
  return {
    visit: (url) => driver.get(url),
    evaluate: (script, ...args) => driver.executeScript(script, ...args),
    down: (key) => driver.actions().keyDown(WEBDRIVER_KEYS[key]).perform(),
    up: (key) => driver.actions().keyUp(WEBDRIVER_KEYS[key]).perform(),
    tap: (key) => driver.actions().keyDown(WEBDRIVER_KEYS[key]).keyUp(WEBDRIVER_KEYS[key]).perform(),
    screenshot: async (file) => fs.writeFileSync(file, await driver.takeScreenshot(), "base64"),
  };
}
