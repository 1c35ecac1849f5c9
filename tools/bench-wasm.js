// Times a tick of straight bullets in wasm, under Node's V8, beside a native one of the same vector width.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { LINKING, ROOT, cargoForWeb } from "./web/compile.js";

/** As many as the native benchmark's comparison of widths has. */
const BULLETS = 100_000;
const TURNS = 2000;
const TICKS_A_TURN = 4;

/** @typedef {Record<string, (argument: number) => number>} Exports */

function load() {
  const messages = cargoForWeb("rustc", ["--profile", "web", "--example", "wasm_tick", "--message-format", "json", ...LINKING]);
  const built = messages.split("\n").filter((line) => line.includes("wasm_tick.wasm"));
  const module = new WebAssembly.Module(fs.readFileSync(JSON.parse(built[0]).filenames[0]));
  // The library's window and sound come along in the module, and are never called.
  const env = Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, () => 0]));
  return /** @type {Exports} */ (new WebAssembly.Instance(module, { env }).exports);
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

const [wasm, native] = [timeWasm(load()), timeNative()];
console.log(`ns for each of ${BULLETS} straight bullets and tick, with 128-bit vectors`);
console.log(`native ${native.toFixed(2)}, wasm ${wasm.toFixed(2)}: ${(wasm / native).toFixed(2)} times`);
