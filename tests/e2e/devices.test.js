// Playing the page with one device alone.

import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { createButtonReader } from "../../assets/web/pad-layout.js";
import { openPage } from "./harness/browser.js";
import { PAD, PHONE, fingerOn, plugInPad } from "./harness/devices.js";
import { findTooSmall } from "./harness/in-page.js";
import { press } from "./harness/workshop.js";

test("touch alone works the menus and flies the ship, on a phone", async (t) => {
  const game = await openPage(t, PHONE);
  const finger = await fingerOn(game);
  await game.screenshot("phone title");
  await finger.choose("Options");
  await game.screen("options");
  await finger.choose("back");
  for (const label of ["Play", "Easy", "Kestrel"]) await finger.choose(label);
  await game.screen("play");
  const start = await game.ticks(5);

  // The finger comes down far from the ship, which moves by as much as it does and not to where it is.
  await finger.touch("touchStart", [0.8, 0.3]);
  assert.deepEqual((await game.ticks(5)).player, start.player);
  await finger.touch("touchMove", [0.7, 0.3]);
  const dragged = await game.until("the ship to follow, shooting", ({ player, shots }) => player[0] < start.player[0] - 20 && shots > 0);
  assert.equal(dragged.player[1], start.player[1]);
  await game.until("the score to rise", ({ score }) => score > 0);
  await game.screenshot("phone play");
  await finger.touch("touchEnd");

  const { bombs } = await game.status();
  await finger.choose("bomb");
  await game.until("a bomb", (status) => status.bombs === bombs - 1);
  await finger.choose("pause");
  await game.screen("pause");
  await finger.choose("Resume");
  await game.screen("play");
  const overflows = () => document.documentElement.scrollHeight > innerHeight || document.documentElement.scrollWidth > innerWidth;
  assert.equal(await game.page.evaluate(overflows), false);

  await t.test("and the workshop's panel is large enough to read and to touch, either way up", async () => {
    const { page } = game;
    await page.evaluate((link) => (location.hash = link), fs.readFileSync(new URL("../frozen/rain.link", import.meta.url), "utf8").trim());
    // Whatever is covered still has its size, so everything is opened at once.
    await page.locator(".cm-content", { hasText: "Rain" }).press("(");
    await page.keyboard.press("Control+f");
    await page.locator(".faults .error").first().waitFor();
    for (const name of ["Show or hide the files", "Projects"]) await press(game, name);
    await page.locator(".stored .bare").click();
    for (const viewport of [PHONE.viewport, { width: 667, height: 375 }]) {
      await page.setViewportSize(viewport);
      await game.frames();
      assert.deepEqual(await page.evaluate(findTooSmall), []);
    }
  });
});

test("a gamepad alone works the menus and flies the ship, and unplugging it pauses", async (t) => {
  const game = await openPage(t);
  const pad = await plugInPad(game);
  await game.notice(/Gamepad connected/);
  await pad.choose("Options");
  await game.screen("options");
  await pad.press(PAD.b);
  await pad.choose(/^Play$/);
  await pad.press(PAD.a);
  await pad.press(PAD.a);
  await game.screen("play");
  const start = await game.ticks(5);
  const [x] = start.player;

  await pad.lean([0.15, -0.1]);
  assert.deepEqual((await game.ticks(20)).player, start.player, "a worn stick moved the ship");
  await pad.lean([-1, 0]);
  await game.until("the stick to move the ship", ({ player }) => player[0] < x - 20);
  await pad.lean([0, 0]);
  await pad.hold(PAD.right);
  await game.until("the d-pad to move the ship", ({ player }) => player[0] > x - 20);
  await pad.release(PAD.right);
  await pad.press(PAD.b);
  await game.until("a bomb", ({ bombs }) => bombs === start.bombs - 1);
  await pad.hold(PAD.a);
  await game.until("shots, and a score", ({ shots, score }) => shots > 0 && score > 0);
  await pad.release(PAD.a);

  await pad.press(PAD.start);
  await game.screen("pause");
  await pad.choose("Resume");
  await game.screen("play");
  await pad.setConnected(false);
  await game.screen("pause");
  await pad.setConnected(true);
  await game.frames();
  await pad.choose("Resume");
  await game.screen("play");
});

test("a pad with no mapping has its d-pad and its Start", () => {
  /** Plugs in a pad of `count` buttons. What it gives takes the axes and a button, and lists the standard ones that are down. @param {number} count */
  function unmapped(count) {
    const read = createButtonReader();
    return (/** @type {number[]} */ axes, held = -1) => {
      const buttons = Array.from({ length: count }, (_, index) => ({ pressed: index === held }));
      return read(/** @type {any} */ ({ mapping: "", axes, buttons })).flatMap((isDown, index) => (isDown ? [index] : []));
    };
  }
  const xboxOnLinux = unmapped(11);
  assert.deepEqual(xboxOnLinux([0, 0, -1, 0, 0, -1, 0, 0], 7), [PAD.start]);
  assert.deepEqual(xboxOnLinux([0, 0, -1, 0, 0, -1, -1, 1], 0), [PAD.a, PAD.down, PAD.left]);

  const stickOnWindows = unmapped(13);
  const dial = (/** @type {number} */ value) => [...Array(9).fill(0), value];
  assert.deepEqual(stickOnWindows(dial(0), 9), [PAD.start]);
  assert.deepEqual(stickOnWindows(dial(1.2857), 12), []);
  assert.deepEqual(stickOnWindows(dial(-0.7143)), [PAD.up, PAD.right]);
  assert.deepEqual(stickOnWindows(dial(0.1429)), [PAD.down]);

  // Its last axes are triggers, and its d-pad is buttons.
  const withTriggers = unmapped(17);
  for (const trigger of [-1, 0, 0.4, 1, -1]) assert.deepEqual(withTriggers([0, 0, 0, 0, trigger, trigger], 12), [PAD.up]);
});
