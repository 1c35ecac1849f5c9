// Compiles the game to wasm, getting the target first if need be, and finds miniquad's gl.js.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";

export const ROOT = path.resolve(import.meta.dirname, "../..");

const TARGET = "wasm32-unknown-unknown";
/** The release of Rust that is taken from conda-forge where rustup cannot add the target. */
const CONDA_RUST = "1.96.0";
const CONDA_PREFIX = path.join(ROOT, "target", "conda-rust");
/**
 * The web profile builds for size, and at that level rustc vectorises no loop. The pass over the whole program takes its
 * level from the last crate, so this turns vectors on again, while each function stays marked to be small.
 */
export const LINKING = ["--", "-C", "opt-level=3"];

/** @type {(command: string, args: string[]) => boolean} */
const succeeds = (command, args) => spawnSync(command, args, { cwd: ROOT, stdio: "inherit" }).status === 0;

function hasTarget() {
  const answer = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { cwd: ROOT, encoding: "utf8" });
  if (answer.error) throw new Error("Rust is not installed: see https://rustup.rs");
  return existsSync(answer.stdout.trim());
}

/** The environment in which cargo can build for the browser. */
function toolchain() {
  if (hasTarget() || succeeds("rustup", ["target", "add", TARGET])) return process.env;
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
  const bin = path.join(CONDA_PREFIX, "bin");
  if (!existsSync(bin) && !succeeds("micromamba", ["create", "-y", "-p", CONDA_PREFIX, "-c", "conda-forge", ...packages])) {
    throw new Error(`Rust's ${TARGET} target is missing, and neither rustup nor micromamba could add it.`);
  }
  return { ...process.env, PATH: bin + path.delimiter + process.env.PATH, CARGO_TARGET_DIR: `${CONDA_PREFIX}-build` };
}

/**
 * Runs a cargo command for the browser's target, and gives its standard output.
 * @type {(command: string, args: string[]) => string}
 */
export function cargoForWeb(command, args) {
  return execFileSync("cargo", [command, "--locked", "--target", TARGET, ...args], {
    cwd: ROOT,
    env: toolchain(),
    stdio: ["ignore", "pipe", "inherit"],
    encoding: "utf8",
    maxBuffer: Infinity,
  });
}

/**
 * Gives the paths of the wasm and of the gl.js that belongs with it.
 * @param {string} profile
 */
export function compile(profile) {
  const linking = profile === "web" ? LINKING : [];
  const output = cargoForWeb("rustc", ["--bin", "squall", "--profile", profile, "--message-format", "json-render-diagnostics", ...linking]);
  const messages = output.trim().split("\n").map((line) => JSON.parse(line));
  const miniquad = messages.find((message) => message.target?.name === "miniquad");
  return {
    wasm: /** @type {string} */ (messages.findLast((message) => message.executable).executable),
    glue: path.join(path.dirname(miniquad.manifest_path), "js", "gl.js"),
  };
}
