// The game takes each wheel event for a notch, but a trackpad sends dozens a second, of a few pixels each.

const NOTCH_PIXELS = 50;
/** After this long, any movement is a notch: on macOS, one slow notch of a mouse is only a few pixels. */
const REST_MS = 200;

/** Takes the canvas's wheel events before gl.js does, and passes on whole notches. @param {HTMLElement} canvas */
export function listenForWheel(canvas) {
  let [travel, lastTime] = [0, -Infinity];

  /** @param {WheelEvent} event */
  function turn(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
    const { deltaMode, deltaY, timeStamp } = event;
    if (!deltaY) return;
    const isNotch = deltaMode !== WheelEvent.DOM_DELTA_PIXEL || timeStamp - lastTime > REST_MS;
    lastTime = timeStamp;
    travel += deltaY;
    if (!isNotch && Math.abs(travel) < NOTCH_PIXELS) return;
    wasm_exports.mouse_wheel(0, -Math.sign(deltaY));
    travel = 0;
  }
  canvas.addEventListener("wheel", turn, { capture: true, passive: false });
}
