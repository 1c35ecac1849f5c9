// Starts the game: checks the browser, fetches the wasm, and joins it to miniquad's gl.js and to our own functions.

import { bridgeTo } from "./bridge.js";
import { showBug, showFailure, showProgress } from "./curtain.js";
import { base64Of } from "./gathering.js";
import { graphicsImports, openWebGL } from "./graphics.js";
import { hostFunctions, listenForGame, status } from "./host.js";
import { openJournals } from "./journals.js";
import { phrase } from "./language.js";
import { send } from "./panel.js";
import { createSound } from "./sound.js";
import { openStorage } from "./storage.js";
import { textFunctions } from "./text.js";

async function fetchWasm() {
  const response = await fetch(new URL("squall.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`${response.status} for ${response.url}`);
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      // Content-Length would be the compressed size, so the build tells us the real one.
      showProgress((received += chunk.length) / WASM_BYTES);
      stream.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  if (bytes.byteLength !== WASM_BYTES) throw new Error(`${response.url} is not the size it should be`);
  return bytes;
}

/** The game that lies beside the page, in Base64, if one does. The site comes with an empty file in its place. */
async function fetchBundledGame() {
  const response = await fetch("game.squall", { cache: "no-cache" });
  if (response.status >= 500) throw new Error(`${response.status} for ${response.url}`);
  // Some hosts answer for a missing file with a page.
  if (!response.ok || response.headers.get("Content-Type")?.startsWith("text/html")) return null;
  return (await base64Of(await response.blob())) || null;
}

/**
 * @param {[ArrayBuffer, string | null]} fetched the wasm, and the bundled game
 * @param {import("./storage.js").Storage} storage
 * @param {import("./journals.js").Journals} journals
 */
async function run(fetched, storage, journals) {
  const module = await WebAssembly.compile(fetched[0]);
  const takeBundledGame = () => fetched.pop();
  const sound = createSound(module);
  const bridge = bridgeTo({ takeBundledGame, ...storage, ...journals, ...textFunctions, ...hostFunctions(storage, journals) });
  Object.assign(importObject.env, graphicsImports, sound.imports, bridge);
  // Unlike gl.js's own loader, this fails if an import is missing.
  const { exports } = await WebAssembly.instantiate(module, importObject);
  window.wasm_exports = /** @type {typeof wasm_exports} */ (exports);
  window.wasm_memory = wasm_exports.memory;
  window.squall = { status, send, sound };
  // Running out of memory or stack stops the game without a panic.
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) showBug(String(error));
  });
  wasm_exports.main();
  listenForGame();
}

async function workOffline() {
  try {
    await navigator.serviceWorker.register("offline.js");
  } catch {
    // Insecure pages, private windows and some frames have no service workers. The game then needs the network.
  }
}

/** @param {unknown} error */
const showOldBrowser = (error) =>
  showFailure(
    phrase("This browser cannot run Squall"),
    phrase("It needs Chrome 96, Firefox 102, Safari 16.4, or later, with WebAssembly turned on."),
    String(error),
  );

async function start() {
  if (!window.WebAssembly) return showOldBrowser("WebAssembly is missing or turned off.");
  if (!window.TransformStream) return showOldBrowser("TransformStream is missing.");
  // The download goes on while the graphics start.
  const fetching = Promise.all([fetchWasm(), fetchBundledGame()]).catch((error) =>
    showFailure(phrase("Squall could not load"), phrase("Check your connection, then reload the page."), String(error)),
  );
  if (!openWebGL()) {
    return showFailure(
      phrase("Squall needs WebGL"),
      phrase("This browser has it turned off, or cannot use the graphics card. Turn on hardware acceleration in its settings, or try another browser."),
    );
  }
  const [storage, journals] = [openStorage(), openJournals()];
  const fetched = await fetching;
  if (!fetched) return;
  try {
    await run(fetched, await storage, await journals);
  } catch (error) {
    if (error instanceof WebAssembly.CompileError) return showOldBrowser(error);
    showBug(String(error));
    throw error;
  }
  await workOffline();
}

start();
