// The real binary: in a window on an X server of its own, or headless.

import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { ROOT } from "../../../tools/web/compile.js";
import { atEnd, scratchFolder, stop } from "./cleanup.js";
import { startDisplay } from "./display.js";
import { Game } from "./game.js";

export const BINARY = process.env.SQUALL_BINARY ?? path.join(ROOT, "target", "debug", "squall");

/** X's codes name a key by its place, whatever the layout prints on it. @type {Record<string, number>} */
const KEYCODES = {
  ...Object.fromEntries([..."QWERTYUIOP"].map((letter, index) => [`Key${letter}`, 24 + index])),
  ...Object.fromEntries([..."ASDFGHJKL"].map((letter, index) => [`Key${letter}`, 38 + index])),
  ...Object.fromEntries([..."ZXCVBNM"].map((letter, index) => [`Key${letter}`, 52 + index])),
  ...{ ControlLeft: 37, F11: 95, Digit1: 10, Backspace: 22, Tab: 23, Enter: 36, ShiftLeft: 50, Space: 65 },
  ...{ ArrowUp: 111, ArrowLeft: 113, ArrowRight: 114, ArrowDown: 116 },
};

/** Runs a headless command, and gives the JSON on its last line. @param {string[]} args */
export function squall(...args) {
  const lines = execFileSync(BINARY, args, { encoding: "utf8" }).trim().split("\n");
  return JSON.parse(lines[lines.length - 1]);
}

/**
 * Opens the game's window, and closes it when the test ends. A panic or an exit fails the test.
 * @param {import("node:test").TestContext} test
 * @param {object} [options]
 * @param {string} [options.binary]
 * @param {string[]} [options.args]
 * @param {string} [options.data] the data folder; by default a new one
 * @param {string} [options.layout] the keyboard's, as setxkbmap names it
 * @param {string} [options.alsa] ALSA's whole configuration; by default there is no sound device
 * @param {number[]} [options.size] of the window; small by default, since drawing is done in software
 * @param {number} [options.pace] how many times faster than real time the game's clock runs
 * @param {string} [options.quality] of the scenery, while the setting is automatic
 * @param {number} [options.dpi] of a larger screen, on which the window is left at the size that it opens at
 */
export async function openWindow(test, { binary = BINARY, args = [], data, layout = "us", alsa = "", size = [640, 480], pace, quality = "low", dpi } = {}) {
  const display = await startDisplay(test, dpi ? [2560, 1440] : [Math.max(size[0], 1280), Math.max(size[1], 960)]);
  const home = scratchFolder(test);
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    DISPLAY: display,
    LANGUAGE: "en",
    ALSA_CONFIG_PATH: path.join(home, "alsa.conf"),
    SQUALL_DATA_DIR: data ?? path.join(home, "data"),
    SQUALL_QUALITY: quality,
    SQUALL_STATUS_FILE: path.join(home, "status.json"),
  };
  /** @type {(tool: string, ...args: (string | number)[]) => Promise<string>} */
  const x = async (tool, ...args) => (await promisify(execFile)(tool, args.map(String), { env })).stdout.trim();
  fs.writeFileSync(env.ALSA_CONFIG_PATH, alsa);
  await x("setxkbmap", layout);
  if (dpi) await x("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", `Xft.dpi: ${dpi}`);

  const clock = pace ? { LD_PRELOAD: await x("faketime", "-m", "-f", "+0", "printenv", "LD_PRELOAD"), FAKETIME: `+0 x${pace}` } : {};
  const child = spawn(binary, args, { cwd: home, env: { ...env, ...clock }, stdio: ["ignore", "ignore", "pipe"] });
  const close = () => stop(child);
  atEnd(test, close);
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));

  /** xdotool would read Escape's code as the digit 9. @type {(action: string) => (key: string) => Promise<string>} */
  const keyAction = (action) => (key) => x("xdotool", action, key === "Escape" ? key : KEYCODES[key]);
  const game = new Game({
    async status() {
      assert.ok(child.exitCode === null && child.signalCode === null && !errors.includes("panicked"), `the game died:\n${errors}`);
      return fs.existsSync(env.SQUALL_STATUS_FILE) ? JSON.parse(fs.readFileSync(env.SQUALL_STATUS_FILE, "utf8")) : null;
    },
    down: keyAction("keydown"),
    up: keyAction("keyup"),
    tap: keyAction("key"),
    screenshot: (file) => x("import", "-window", window, file),
  });

  let window = "root";
  await game.status();
  window = await x("xdotool", "search", "--sync", "--onlyvisible", "--name", "Squall");
  // There is no window manager to do this.
  await x("xdotool", "windowmove", window, 0, 0, ...(dpi ? [] : ["windowsize", window, ...size]), "windowfocus", "--sync", window);
  await game.frames();
  return Object.assign(game, { data: env.SQUALL_DATA_DIR, env, window, x, close, kill: () => stop(child, "SIGKILL"), errors: () => errors });
}
