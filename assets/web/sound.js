// The page's sound: it starts on the first gesture, stops while the tab is hidden, and comes back with it.

import { EFFECT, Mixer, SILENCE, TUNE, idleImports } from "./sound-mixer.js";

/** @typedef {import("./sound-mixer.js").Command} Command */
/** @typedef {import("./sound-mixer.js").Order} Order */
/** @typedef {{ node: AudioNode, obey: (order: Order) => void }} Source */
/** @typedef {{ rate: number, left: Float32Array, right: Float32Array }} Recording */

/** Browsers differ on which of these count as permission to make a sound. */
const GESTURES = ["keydown", "pointerdown", "pointerup", "touchend", "click"];
/** Frames at a time when mixing on the page's own thread, which needs more slack than a worklet. */
const FALLBACK_FRAMES = 2048;

/**
 * Sets up sound for a game. Add `imports` to the `env` of the game's instance.
 * @param {WebAssembly.Module} module The game, compiled.
 */
export function createSound(module) {
  /** @type {AudioContext | undefined} */
  let context;
  /** @type {Source | undefined} */
  let source;
  let unavailable = typeof AudioContext === "undefined";
  /** The tune, volumes, pause and authors' effects sent before there was a mixer. @type {Map<number, Order>} */
  const settings = new Map();

  async function open() {
    try {
      // An iPhone's silent switch mutes any other kind of session.
      if (navigator.audioSession) navigator.audioSession.type = "playback";
      context = new AudioContext({ latencyHint: "interactive" });
      const created = context;
      source = await workletSource(created, module).catch(() => pageSource(created, module));
      settings.forEach(source.obey);
      settings.clear();
      source.node.connect(context.destination);
    } catch (error) {
      unavailable = true;
      console.info(`squall: playing without sound: ${error}`);
    }
  }

  function follow() {
    // A refusal needs no answer: the next gesture tries again.
    (document.hidden ? context?.suspend() : context?.resume())?.catch(() => {});
  }

  function wake() {
    if (unavailable || context?.state === "running") return;
    if (!context) void open();
    follow();
  }

  for (const gesture of GESTURES) window.addEventListener(gesture, wake, { capture: true, passive: true });
  document.addEventListener("visibilitychange", follow);

  /** @param {Command} command */
  function send(...command) {
    const [kind] = command;
    // A gamepad raises no gesture, but a page that has had one before may start on the sound of its first press.
    if (kind === EFFECT && navigator.userActivation?.hasBeenActive) wake();
    if (kind !== EFFECT && !source) settings.set(kind === SILENCE ? TUNE : kind, command);
    // Effects that cannot be heard now would otherwise all sound together later.
    if (kind !== EFFECT || context?.state === "running") source?.obey(command);
  }

  /**
   * Passes on an author's sound, from the game's memory.
   * @param {number} shelf An effect's id, which is above every kind of command, or -1 for the tune.
   * @param {number} body
   * @param {number} length
   * @param {number} label
   * @param {number} labelLength
   */
  function deliver(shelf, body, length, label, labelLength) {
    const bytes = new Uint8Array(length + labelLength);
    bytes.set(new Uint8Array(wasm_memory.buffer, body >>> 0, length));
    bytes.set(new Uint8Array(wasm_memory.buffer, label >>> 0, labelLength), length);
    if (source) source.obey({ bytes, labelLength });
    else settings.set(shelf < 0 ? TUNE : shelf, { bytes, labelLength });
  }

  return {
    imports: { squall_sound_send: send, squall_sound_deliver: deliver },

    /** @returns {"waiting" | "running" | "hidden" | "unavailable"} */
    state() {
      if (unavailable) return "unavailable";
      if (source && context?.state === "running") return "running";
      return source && document.hidden ? "hidden" : "waiting";
    },

    /**
     * Records what is played from now on. It needs a worklet.
     * @param {number} seconds
     * @returns {Promise<Recording>}
     */
    capture(seconds) {
      return source ? record(source.node, seconds) : Promise.reject(new Error("sound has not started"));
    },
  };
}

/**
 * The mixer on the audio thread.
 * @param {AudioContext} context
 * @param {WebAssembly.Module} module
 * @returns {Promise<Source>}
 */
async function workletSource(context, module) {
  await context.audioWorklet.addModule(new URL("./sound-worklet.js", import.meta.url));
  const options = { numberOfInputs: 0, outputChannelCount: [2], processorOptions: { module } };
  const node = new AudioWorkletNode(context, "squall-mixer", options);
  await new Promise((resolve, reject) => {
    node.port.onmessage = resolve;
    node.onprocessorerror = reject;
  });
  return { node, obey: (order) => node.port.postMessage(order, Array.isArray(order) ? [] : [order.bytes.buffer]) };
}

/**
 * The mixer on the page's thread, for where there are no worklets, as on a page served over plain HTTP.
 * @param {AudioContext} context
 * @param {WebAssembly.Module} module
 * @returns {Promise<Source>}
 */
async function pageSource(context, module) {
  const mixer = new Mixer(await WebAssembly.instantiate(module, idleImports(module)), context.sampleRate);
  const node = context.createScriptProcessor(FALLBACK_FRAMES, 0, 2);
  node.onaudioprocess = ({ outputBuffer }) => mixer.fill(outputBuffer.getChannelData(0), outputBuffer.getChannelData(1));
  return { node, obey: (order) => mixer.obey(order) };
}

/**
 * @param {AudioNode} node
 * @param {number} seconds
 * @returns {Promise<Recording>}
 */
async function record(node, seconds) {
  const { context } = node;
  const processorOptions = { frames: Math.ceil(seconds * context.sampleRate) };
  const recorder = new AudioWorkletNode(context, "squall-recorder", { numberOfOutputs: 0, processorOptions });
  node.connect(recorder);
  const { data } = await new Promise((resolve) => (recorder.port.onmessage = resolve));
  node.disconnect(recorder);
  return { rate: context.sampleRate, left: data[0], right: data[1] };
}
