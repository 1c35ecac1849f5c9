// The page in Japanese: the browser's wish, letters that the browser draws, and a name from a field of its own.

import assert from "node:assert/strict";
import test from "node:test";
import { openBrowser } from "./harness/browser.js";

test("a Japanese browser gets the game and the page in Japanese, and keeps a Japanese name", async (t) => {
  const { context, openTab } = await openBrowser(t, { locale: "ja-JP", viewport: { width: 667, height: 375 } });
  await context.addInitScript(() => void (window.prompt = () => "あらし한Ω"));
  const game = await openTab();
  await game.choose("エンドレス");
  await game.choose("名前");
  await game.press("ArrowLeft");
  await game.press("ArrowLeft");
  await game.press("Enter");
  await game.until("the name", ({ name }) => name === "あらし한Ω");
  await game.screenshot("a name in Japanese");
  await game.press("Escape");

  await game.page.reload();
  await game.choose("エンドレス");
  await game.choose("名前");
  await game.until("the name", ({ name }) => name === "あらし한Ω");

  await game.page.evaluate(() => document.getElementById("glcanvas")?.dispatchEvent(new Event("webglcontextlost")));
  assert.match(await game.page.locator("#curtain.failed").innerText(), /再読み込み/);
});
