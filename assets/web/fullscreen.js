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

/** The browser keeps the Esc that leaves full screen to itself, so this is the only sign of it. @param {() => void} listener */
export function onLeavingFullscreen(listener) {
  document.addEventListener("fullscreenchange", () => isFullscreen() || listener());
  if (window.parent === window) return;
  // A frame that its portal has made full screen, as itch.io does, gets no such event. It only sees itself shrink.
  let area = innerWidth * innerHeight;
  addEventListener("resize", () => {
    if (innerWidth * innerHeight < area) listener();
    area = innerWidth * innerHeight;
  });
}
