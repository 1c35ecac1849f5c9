// The window among other programs: a window manager, a clipboard, and something to drag files from.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { atEnd, scratchFolder, stop } from "./harness/cleanup.js";
import { BINARY, openWindow } from "./harness/desktop.js";
import { startDisplay } from "./harness/display.js";
import { eventually } from "./harness/game.js";
import { follow } from "./harness/routes.js";

/** @typedef {Awaited<ReturnType<typeof openWindow>>} WindowGame */

/** Runs a program on the game's display until the test ends. @type {(t: import("node:test").TestContext, game: WindowGame, program: string, ...args: string[]) => () => string} */
function startBeside(t, game, program, ...args) {
  const child = spawn(program, args, { env: { ...game.env, LANG: "C.UTF-8" }, stdio: ["ignore", "pipe", "ignore"] });
  atEnd(t, () => stop(child));
  let printed = "";
  child.stdout.on("data", (text) => (printed += text));
  return () => printed;
}

/** As left, top, width and height. @param {WindowGame} game */
async function frameOf(game) {
  const facts = await game.x("xwininfo", "-id", game.window);
  return [/Absolute upper-left X: +(\S+)/, /Absolute upper-left Y: +(\S+)/, /Width: (\d+)/, /Height: (\d+)/].map((fact) => Number(facts.match(fact)?.[1]));
}

/** @type {(game: WindowGame, what: string, wanted: number[]) => Promise<unknown>} */
const hasFrame = (game, what, wanted) => eventually(what, async () => String(await frameOf(game)) === String(wanted));

test("the window has the game's class and icon, and grows with the screen's scale", async (t) => {
  const game = await openWindow(t, { dpi: 192 });
  assert.match(await game.x("xprop", "-id", game.window, "WM_CLASS"), /= "squall", "squall"$/);
  const numbers = await game.x("xprop", "-id", game.window, "-f", "_NET_WM_ICON", "32c", "=$0+", "_NET_WM_ICON");
  const [width, height, ...pixels] = numbers.split("=")[1].split(",").map(Number);
  // A rounded corner, and the night behind the spiral.
  assert.deepEqual([width, height, pixels[0] >>> 28, pixels[16 + 13]], [16, 16, 0, 0xff0d162b]);
  await hasFrame(game, "a larger window", [0, 0, 1920, 1080]);
});

test("leaving fullscreen puts the window back, and the game knows when the window manager switches it", async (t) => {
  const game = await openWindow(t);
  // Its own key for fullscreen is F.
  const settings = path.join(scratchFolder(t), "rc.xml");
  const key = `<keyboard><keybind key="f"><action name="ToggleFullscreen"/></keybind></keyboard>`;
  fs.writeFileSync(settings, `<openbox_config xmlns="http://openbox.org/3.4/rc">${key}</openbox_config>`);
  startBeside(t, game, "openbox", "--config-file", settings);
  await eventually("a title bar", async () => /= \d/.test(await game.x("xprop", "-id", game.window, "_NET_FRAME_EXTENTS")));
  await game.x("xdotool", "windowmove", "--sync", game.window, 200, 150, "windowactivate", "--sync", game.window);
  await game.frames();
  const before = await frameOf(game);

  for (const way of ["F11", "KeyF"]) {
    await game.press(way);
    await game.until("fullscreen", ({ fullscreen }) => fullscreen);
    await hasFrame(game, "the whole screen", [0, 0, 1280, 960]);
    await game.press("F11");
    await game.until("a window", ({ fullscreen }) => !fullscreen);
    await hasFrame(game, "the window as it was", before);
  }
});

test("a game's folder is dropped on the window, twice", async (t) => {
  const folder = path.join(scratchFolder(t), "my game");
  execFileSync(BINARY, ["new", "game", folder], { stdio: "ignore" });
  const game = await openWindow(t);
  const builtIn = (await game.screen("title")).game;
  const printed = startBeside(t, game, "wish", path.join(import.meta.dirname, "harness", "dragger.tcl"), folder);
  await game.x("xdotool", "search", "--sync", "--onlyvisible", "--name", "Dragger");

  for (const drops of [1, 2]) {
    await game.x("xdotool", "mousemove", 950, 150, "mousedown", 1);
    for (const across of [940, 920, 800, 500, 400, 300]) {
      await game.x("xdotool", "mousemove", across, 150);
      await game.frames();
    }
    await game.x("xdotool", "mouseup", 1);
    await game.until("the dropped game", (status) => status.screen === "title" && status.game !== builtIn);
    await eventually("the drag to end", () => printed() === "ended\n".repeat(drops));
    await game.x("xdotool", "windowfocus", "--sync", game.window);
    await game.choose("Leave");
    await game.until("the built-in game", (status) => status.game === builtIn);
  }
});

test("what is copied is offered to other programs", async (t) => {
  const game = await openWindow(t, { args: ["edit"] });
  await game.until("the lab's button", ({ places }) => places?.["Homing lab"]);
  await game.press("KeyL");
  await game.press("KeyR");
  await game.notice(/Copied/);
  // Most programs ask this first, and paste nothing if there is no answer.
  assert.match(await game.x("xclip", "-out", "-selection", "clipboard", "-target", "TARGETS"), /UTF8_STRING/);
  assert.match(await game.x("xclip", "-out", "-selection", "clipboard"), /Pattern\(/);
});

test("a name is pasted", async (t) => {
  const game = await openWindow(t);
  const text = path.join(scratchFolder(t), "name");
  fs.writeFileSync(text, "ÉLAN\n");
  startBeside(t, game, "xclip", "-quiet", "-selection", "clipboard", text);
  await eventually("the copy", () => game.x("xclip", "-out", "-selection", "clipboard").catch(() => ""));
  await follow(game, "Endless", "Name");
  await game.screen("name_entry");
  await game.driver.down("ControlLeft");
  await game.press("KeyV");
  await game.driver.up("ControlLeft");
  await game.press("Enter");
  await game.until("the name to be taken", ({ screen }) => screen !== "name_entry");
  assert.equal(JSON.parse(fs.readFileSync(path.join(game.data, "settings.json"), "utf8")).data.name, "ÉLAN");
});

test("with no OpenGL and no terminal, a dialog says so", async (t) => {
  const [display, folder] = [await startDisplay(t, [640, 480], ["-extension", "GLX"]), scratchFolder(t)];
  // It stands in for the program that shows dialogs.
  fs.writeFileSync(path.join(folder, "zenity"), `#!/bin/sh\necho "$@" >"${folder}/shown"\n`, { mode: 0o755 });
  const env = { PATH: folder, DISPLAY: display, SQUALL_DATA_DIR: folder, __EGL_VENDOR_LIBRARY_FILENAMES: "none" };
  const { status, stderr } = spawnSync(BINARY, { env, encoding: "utf8", timeout: 60_000 });
  assert.equal(status, 1, stderr);
  assert.match(stderr, /cannot open a window with OpenGL/);
  assert.match(fs.readFileSync(path.join(folder, "shown"), "utf8"), /cannot open a window with OpenGL/);
});
