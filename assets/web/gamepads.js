// Gamepads as the game reads them, with an event for each one that comes or goes.

import { tellGame } from "./events.js";

/** `PadButton` covers this many buttons of the standard mapping. */
const BUTTONS = 16;

/** @type {number[]} */
let known = [];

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
  const present = pads.map((pad) => pad.index);
  if (known.some((index) => !present.includes(index))) tellGame("padDisconnected");
  if (present.some((index) => !known.includes(index))) tellGame("padConnected");
  known = present;
  return pads.map(({ axes, buttons }) => ({
    stick: [axes[0] || 0, axes[1] || 0],
    buttons: buttons.slice(0, BUTTONS).reduce((bits, button, index) => bits | (Number(button.pressed) << index), 0),
  }));
}
