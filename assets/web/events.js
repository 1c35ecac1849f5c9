// The queue of things to tell the game on its next frame. They are `PageEvent`s of src/platform/host/web.rs.

/**
 * @typedef {"padConnected" | "padDisconnected" | "fragmentChanged" | { notice: string } | { message: unknown }
 *   | { file: { name: string, base64: string } } | { name: string }} PageEvent
 */

/** @type {PageEvent[]} */
const queue = [];

/** @param {PageEvent} event */
export function tellGame(event) {
  queue.push(event);
}

export const takeEvents = () => queue.splice(0);
