// Runs the mixer on the browser's audio thread, where a slow frame of the game cannot starve it.

import { Mixer, idleImports } from "./sound-mixer.js";

/**
 * The globals of an audio worklet, which TypeScript's libraries do not describe.
 * @typedef {object} WorkletScope
 * @property {number} sampleRate
 * @property {new () => { port: MessagePort }} AudioWorkletProcessor
 * @property {(name: string, processor: unknown) => void} registerProcessor
 */
const scope = /** @type {WorkletScope} */ (/** @type {unknown} */ (globalThis));

class MixerProcessor extends scope.AudioWorkletProcessor {
  /** @param {{ processorOptions: { module: WebAssembly.Module } }} options */
  constructor({ processorOptions: { module } }) {
    super();
    this.mixer = new Mixer(new WebAssembly.Instance(module, idleImports(module)), scope.sampleRate);
    this.port.onmessage = ({ data }) => this.mixer.obey(data);
    this.port.postMessage("ready");
  }

  /**
   * @param {Float32Array[][]} _inputs
   * @param {[[Float32Array, Float32Array]]} outputs
   */
  process(_inputs, outputs) {
    this.mixer.fill(outputs[0][0], outputs[0][1]);
    return true;
  }
}

/** Keeps a number of frames of its input, and then posts the two channels. */
class RecorderProcessor extends scope.AudioWorkletProcessor {
  /** @param {{ processorOptions: { frames: number } }} options */
  constructor({ processorOptions: { frames } }) {
    super();
    this.channels = [new Float32Array(frames), new Float32Array(frames)];
    this.wanted = frames;
  }

  /** @param {[Float32Array[]]} inputs */
  process([input]) {
    const count = Math.min(input[0]?.length ?? 0, this.wanted);
    this.channels.forEach((channel, side) => channel.set(input[side]?.subarray(0, count) ?? [], channel.length - this.wanted));
    this.wanted -= count;
    if (this.wanted === 0) this.port.postMessage(this.channels);
    return this.wanted > 0;
  }
}

scope.registerProcessor("squall-mixer", MixerProcessor);
scope.registerProcessor("squall-recorder", RecorderProcessor);
