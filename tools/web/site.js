// Lays out the static site: index.html, offline.js, and one folder, named after its hash, with everything else.
//
// Since that folder's files never change, no cache between the host and the player can mix two versions.

import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import esbuild from "esbuild";
import { ROOT } from "./compile.js";
import { pageTexts } from "./texts.js";

const SOURCE = path.join(ROOT, "assets", "web");
const COPIED = ["icon.svg", "storm.svg", "../art/logo.svg", "manifest.webmanifest"];
/** The oldest browsers that have streams that pipe, and WebAssembly's SIMD and reference types. */
const BROWSERS = ["chrome96", "firefox102", "safari16.4"];
const BUILD_PREFIX = "build-";
/** The workshop fetches these, with the build's folder, to make a site of an author's game. */
const TOP_FILES = ["index.html", "offline.js", "LICENSE.txt", "FONT-LICENSE.txt"];

/** The editor's files, which only the workshop fetches. @param {string} name */
const isEditor = (name) => path.basename(name).startsWith("workshop");

/** @param {string} name */
const source = (name) => fs.readFileSync(path.join(SOURCE, name));

/**
 * Bundles one script and what it imports.
 * @param {string} entry
 * @param {Record<string, unknown>} constants replace the globals of those names
 * @param {import("esbuild").BuildOptions} [options]
 */
function bundle(entry, constants = {}, options = {}) {
  const { outputFiles } = esbuild.buildSync({
    entryPoints: [path.join(SOURCE, entry)],
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    bundle: true,
    minify: true,
    format: "esm",
    target: BROWSERS,
    loader: { ".css": "text" },
    ...options,
    write: false,
  });
  return outputFiles[0].contents;
}

/**
 * The site's files, by path.
 * @param {{ wasm: Uint8Array, glue: Uint8Array }} game
 * @returns {Map<string, Uint8Array>}
 */
export function buildSite({ wasm, glue }) {
  const lazyWorkshop = { alias: { "squall:workshop": "./workshop.js" }, external: ["./workshop.js"] };
  /** @type {Map<string, Uint8Array>} */
  const files = new Map([
    ["squall.wasm", wasm],
    ["gl.js", glue],
    ["main.js", bundle("main.js", { WASM_BYTES: wasm.length, PAGE_TEXTS: pageTexts(SOURCE) }, lazyWorkshop)],
    ["sound-worklet.js", bundle("sound-worklet.js")],
  ]);
  COPIED.forEach((name) => files.set(path.basename(name), source(name)));
  const SITE_FILES = { top: TOP_FILES, build: [...files.keys(), "workshop.js"] };
  files.set("workshop.js", bundle("workshop/index.js", { SITE_FILES }));

  const page = String(source("index.html")).replace("/* {{style}} */", () => String(source("style.css")));
  const hash = createHash("sha256").update(page);
  files.forEach((bytes) => hash.update(bytes));
  const folder = BUILD_PREFIX + hash.digest("hex").slice(0, 12);

  const site = new Map([...files].map(([name, bytes]) => [`${folder}/${name}`, bytes]));
  const offline = { BUILD_FOLDER: folder, GAME_FILES: [...site.keys()].filter((name) => !isEditor(name)) };
  site.set("offline.js", bundle("offline/worker.js", offline, { format: "iife" }));
  site.set("index.html", Buffer.from(page.replaceAll("{{build}}", folder)));
  site.set("LICENSE.txt", fs.readFileSync(path.join(ROOT, "LICENSE")));
  site.set("FONT-LICENSE.txt", source("../art/FONT-LICENSE.txt"));
  return site;
}

/**
 * Writes a site in place of an earlier one, leaving whatever else is in the folder.
 * @type {(site: Map<string, Uint8Array>, folder: string) => void}
 */
export function writeSite(site, folder) {
  fs.mkdirSync(folder, { recursive: true });
  const earlier = fs.readdirSync(folder).filter((name) => new RegExp(`^${BUILD_PREFIX}[0-9a-f]{12}$`).test(name));
  earlier.forEach((name) => fs.rmSync(path.join(folder, name), { recursive: true }));
  for (const [name, bytes] of site) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), bytes);
  }
  // The page always asks for a game to start. An empty one is none, and spares each visit an error in the console.
  fs.appendFileSync(path.join(folder, "game.squall"), "");
}

/** What a player downloads, without the editor. @param {Map<string, Uint8Array>} site */
export const gzippedSize = (site) =>
  [...site].reduce((sum, [name, bytes]) => sum + (isEditor(name) ? 0 : gzipSync(bytes).length), 0);
