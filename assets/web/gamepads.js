// Gamepads as the game reads them, with an event for each one that comes or goes.

import { tellGame } from "./events.js";
import { createButtonReader } from "./pad-layout.js";

/** By each pad's index. @type {Map<number, ReturnType<typeof createButtonReader>>} */
const readers = new Map();

function connectedPads() {
  try {
    return [...navigator.getGamepads()].flatMap((pad) => (pad?.connected ? [pad] : []));
  } catch {
    // The API is absent on insecure pages, and an embedding page may forbid it.
    return [];
  }
}

export function pollGamepads() {
  const pads = connectedPads();
  for (const known of readers.keys()) {
    if (pads.some(({ index }) => index === known)) continue;
    readers.delete(known);
    tellGame("padDisconnected");
  }
  return pads.map((pad) => {
    if (!readers.has(pad.index)) tellGame("padConnected");
    const read = readers.get(pad.index) ?? createButtonReader();
    readers.set(pad.index, read);
    return {
      stick: [pad.axes[0] || 0, pad.axes[1] || 0],
      buttons: read(pad).reduce((bits, isDown, index) => bits | (Number(isDown) << index), 0),
    };
  });
}
