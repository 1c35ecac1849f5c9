// Entering and leaving full screen.

import { tellGame } from "./events.js";
import { withGesture } from "./gesture.js";

const REFUSAL = { notice: "This browser does not allow full screen here." };

export const isFullscreen = () => Boolean(document.fullscreenElement);

/** @param {boolean} wanted */
export function setFullscreen(wanted) {
  if (wanted === isFullscreen()) return;
  if (!wanted) document.exitFullscreen().catch(() => tellGame(REFUSAL));
  else if (!document.fullscreenEnabled) tellGame(REFUSAL);
  else withGesture(() => document.documentElement.requestFullscreen(), { notice: "Press here for full screen" }, REFUSAL);
}
