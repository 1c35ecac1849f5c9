// The real page in Firefox or WebKit. Any error that it logs or throws fails the test.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { serve } from "../../../tools/web/server.js";
import { SITE } from "./browser.js";
import { atEnd, scratchFolder } from "./cleanup.js";
import { Game } from "./game.js";
import { dropFile, readStatus } from "./in-page.js";

/** WebKit's driver can neither run a script before a page's own nor read its console, so a copy of the site has this. */
function prelude() {
  globalThis.SQUALL_QUALITY = "low";
  /** @param {unknown[]} details */
  const fail = (...details) => (document.documentElement.dataset.error ??= details.join(" "));
  console.error = window.alert = fail;
  addEventListener("error", ({ message }) => fail(message));
  addEventListener("unhandledrejection", ({ reason }) => fail(reason));
}

/** @param {import("node:test").TestContext} test @param {import("./engines.js").Engine} engine */
export async function openPageIn(test, engine) {
  const site = scratchFolder(test);
  fs.cpSync(SITE, site, { recursive: true });
  const page = path.join(site, "index.html");
  fs.writeFileSync(page, fs.readFileSync(page, "utf8").replace("<title>", `<script>(${prelude})()</script><title>`));
  const server = await serve(site, { base: "/games/squall/" });
  atEnd(test, server.close);

  const game = new Game({
    ...engine,
    async status() {
      assert.equal(await engine.evaluate(() => document.documentElement.dataset.error ?? null), null, "the page reported an error");
      return engine.evaluate(readStatus);
    },
  });

  /** Loads the page afresh, and waits for its first frame. */
  async function load(fragment = "") {
    // A change of the fragment alone would load nothing.
    await engine.visit("about:blank");
    await engine.visit(server.url + fragment);
    return game.status();
  }
  await load();

  /** @param {string} file */
  const drop = (file) => engine.evaluate(dropFile, [path.basename(file), fs.readFileSync(file, "base64")]);
  return Object.assign(game, { load, drop, evaluate: engine.evaluate });
}
