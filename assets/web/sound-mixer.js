// The game's mixer, as a second instance of its wasm module that never runs `main`.

/** @typedef {[kind: number, index: number, first: number, second: number]} Command */

/**
 * @typedef {object} MixerExports
 * @property {WebAssembly.Memory} memory
 * @property {(rate: number) => void} squall_mixer_open
 * @property {(...command: Command) => void} squall_mixer_obey
 * @property {() => number} squall_mixer_render
 */

/** The frames that one call of `squall_mixer_render` gives. */
const QUANTUM = 128;

/**
 * Stand-ins for the module's imports, none of which the mixer calls.
 * @param {WebAssembly.Module} module
 */
export function idleImports(module) {
  /** @type {WebAssembly.Imports} */
  const imports = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    (imports[group] ??= {})[name] = () => 0;
  }
  return imports;
}

export class Mixer {
  /**
   * @param {WebAssembly.Instance} instance
   * @param {number} rate Frames a second.
   */
  constructor(instance, rate) {
    this.wasm = /** @type {MixerExports} */ (/** @type {unknown} */ (instance.exports));
    this.wasm.squall_mixer_open(rate);
    // Views of the rendered quantum, kept so that the audio thread makes no garbage.
    this.left = new Float32Array(0);
    this.right = new Float32Array(0);
  }

  /** @param {Command} command */
  obey(command) {
    this.wasm.squall_mixer_obey(...command);
  }

  /**
   * Fills two channels, whose length is a multiple of the quantum.
   * @param {Float32Array} left
   * @param {Float32Array} right
   */
  fill(left, right) {
    for (let frame = 0; frame < left.length; frame += QUANTUM) {
      const address = this.wasm.squall_mixer_render();
      // A view empties when the memory grows.
      if (this.left.length === 0) {
        this.left = new Float32Array(this.wasm.memory.buffer, address, QUANTUM);
        this.right = new Float32Array(this.wasm.memory.buffer, address + this.left.byteLength, QUANTUM);
      }
      left.set(this.left, frame);
      right.set(this.right, frame);
    }
  }
}
