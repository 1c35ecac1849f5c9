// The page's end of src/storage/page.rs: named calls from the game, with JSON arguments and answers.

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/**
 * The two wasm imports through which the game reaches `functions`. What one of them throws is the game's to handle.
 * @param {Record<string, (...args: any[]) => unknown>} functions
 */
export function bridgeTo(functions) {
  let answer = new Uint8Array();
  /** Addresses arrive as signed numbers. @type {(address: number, length: number) => Uint8Array} */
  const memoryAt = (address, length) => new Uint8Array(wasm_memory.buffer, address >>> 0, length);

  /** @type {(name: string, args: unknown[] | null) => object} */
  function run(name, args) {
    try {
      return { Ok: functions[name](...(args ?? [])) ?? null };
    } catch (thrown) {
      // A DOMException is the browser refusing something. Anything else is a bug.
      if (!(thrown instanceof DOMException)) console.error(name, thrown);
      const error = /** @type {Error} */ (thrown);
      return { Err: { name: error.name, message: error.message } };
    }
  }

  return {
    /** @type {(request: number, length: number) => number} */
    squall_call(request, length) {
      const [name, args] = JSON.parse(decoder.decode(memoryAt(request, length)));
      // Half of a surrogate pair, which a text field can hold, would make the whole answer unreadable.
      const wellFormed = JSON.stringify(run(name, args), (_, value) =>
        typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value,
      );
      answer = encoder.encode(wellFormed);
      return answer.length;
    },
    /** @param {number} buffer */
    squall_answer(buffer) {
      memoryAt(buffer, answer.length).set(answer);
    },
  };
}
