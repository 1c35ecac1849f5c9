// Times a tick of straight bullets in wasm, under Node's V8, beside a native one of the same vector width; and the
// worst frames of a whole campaign, as benches/frames.rs does natively. With the argument `frames`, only those.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { LINKING, ROOT, cargoForWeb } from "./web/compile.js";

/** As many as the native benchmark's comparison of widths has. */
const BULLETS = 100_000;
const TURNS = 2000;
const TICKS_A_TURN = 4;
const BAKING_MS = 2;
const COLD_FRAMES = 3000;

/** @typedef {Record<string, (argument: number) => number>} Exports */

function load() {
  const messages = cargoForWeb("rustc", ["--profile", "web", "--features", "probes", "--example", "wasm_tick", "--message-format", "json", ...LINKING]);
  const built = messages.split("\n").filter((line) => line.includes("wasm_tick.wasm"));
  const module = new WebAssembly.Module(fs.readFileSync(JSON.parse(built[0]).filenames[0]));
  // The library's window and sound come along in the module, and are never called.
  const env = Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, () => 0]));
  return /** @type {Exports} */ (new WebAssembly.Instance(module, { env }).exports);
}

/** Times at most so many frames of a new campaign. @type {(exports: Exports, most: number) => string} */
function timeFrames({ start_campaign: start, draw_frame: draw, bake }, most) {
  const [drawing, frames] = [start(0), /** @type {number[]} */ ([])];
  for (let [began, used] = [performance.now(), process.cpuUsage()]; frames.length < most && draw(drawing); [began, used] = [performance.now(), process.cpuUsage()]) {
    const drawn = performance.now();
    while (performance.now() - drawn < BAKING_MS && bake(drawing));
    // The clock counts the host's other work, and the CPU time V8's other threads. The frame's own is under both.
    const { user, system } = process.cpuUsage(used);
    frames.push(Math.min(performance.now() - began, (user + system) / 1000));
  }
  frames.sort((a, b) => b - a);
  const [median, slow, worst] = [frames[frames.length >> 1], frames.filter((ms) => ms > 8).length, frames.slice(0, 8)];
  return `${frames.length} frames: median ${median.toFixed(2)} ms, ${slow} over 8 ms; the worst ${worst.map((ms) => ms.toFixed(1)).join(", ")}`;
}

/** The best turn, in ns for each bullet and tick. @type {(exports: Exports) => number} */
function timeWasm({ start, step }) {
  const sim = start(BULLETS);
  let best = Infinity;
  for (let turn = 0; turn < TURNS; turn++) {
    const began = performance.now();
    for (let tick = 0; tick < TICKS_A_TURN; tick++) step(sim);
    best = Math.min(best, performance.now() - began);
  }
  return (best * 1e6) / TICKS_A_TURN / BULLETS;
}

/** @returns {number} the 128-bit column of the native benchmark */
function timeNative() {
  const command = ["bench", "--manifest-path", path.join(ROOT, "Cargo.toml"), "--features", "probes", "--bench", "tick"];
  const table = execFileSync("cargo", command, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  return Number(/^Straight +\S+ +(\S+)/m.exec(table)?.[1]);
}

const exports = load();
// V8 compiles a function when it is first called, and again once it is hot. In a page some of that is done at the title.
console.log(`while V8 compiles, ${timeFrames(exports, COLD_FRAMES)}`);
console.log(`after that, ${timeFrames(exports, Infinity)}`);
if (process.argv[2] === "frames") process.exit();
const [wasm, native] = [timeWasm(exports), timeNative()];
console.log(`ns for each of ${BULLETS} straight bullets and tick, with 128-bit vectors`);
console.log(`native ${native.toFixed(2)}, wasm ${wasm.toFixed(2)}: ${(wasm / native).toFixed(2)} times`);
