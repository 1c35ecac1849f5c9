// Functions that tools/bench-page.js sends to the page. They run there, so they can use nothing from here.

/** Leaves in `titleShown` a promise of the time by which the driver has drawn the game's first frame. */
export function watchForTitle() {
  const request = requestAnimationFrame;
  const shown = new Promise((resolve) => {
    window.requestAnimationFrame = (frame) =>
      request((time) => {
        frame(time);
        const gl = document.querySelector("canvas")?.getContext("webgl");
        gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        resolve(performance.now());
      });
  });
  Object.assign(window, { titleShown: shown });
}

/** Leaves in `runFrame` a function that runs one frame, a sixtieth of a second on, and gives its time without the driver's. */
export function takeOverFrames() {
  const now = performance.now.bind(performance);
  let [next, clock, inDriver] = [/** @type {FrameRequestCallback | null} */ (null), 0, 0];
  window.requestAnimationFrame = (frame) => ((next = frame), 0);
  performance.now = () => clock;
  crypto.getRandomValues = (numbers) => numbers;
  // Sound is mixed on a thread of its own, which would be swamped at this pace, and then take this one's core.
  Object.assign(window, { SQUALL_QUALITY: "high", AudioContext: undefined });

  // Software drawing would take hours over a campaign. So nothing is drawn, and what must be answered is timed apart.
  const gl = /** @type {Record<string, any>} */ (WebGLRenderingContext.prototype);
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(gl))) {
    if (typeof value !== "function") continue;
    const isNeeded = /^(get|create|delete|check|shaderSource|compileShader|attachShader|linkProgram)/.test(name);
    /** @this {WebGLRenderingContext} @param {unknown[]} args */
    function timed(...args) {
      const began = now();
      const answer = value.apply(this, args);
      inDriver += now() - began;
      return args[0] === "ANGLE_instanced_arrays" ? new Proxy({}, { get: () => () => {} }) : answer;
    }
    gl[name] = isNeeded ? timed : () => {};
  }

  function runFrame() {
    [clock, inDriver] = [clock + 1000 / 60, 0];
    const began = now();
    next?.(clock);
    return now() - began - inDriver;
  }
  Object.assign(window, { runFrame });
}

/**
 * From the title to the ending, with a ship that sweeps, shoots and always continues. Gives each frame's time, and where
 * the slow ones were. It makes little garbage, since collecting that would count against the game.
 * @param {number} slow in ms
 */
export async function playCampaign(slow) {
  const [MENU_FRAMES, MOST_FRAMES] = [90, 400_000];
  /** @type {() => number} */
  const runFrame = Reflect.get(window, "runFrame");
  const held = new Set();
  /** @type {(code: string, isDown: boolean) => void} */
  function hold(code, isDown) {
    if (held.has(code) === isDown) return;
    held[isDown ? "add" : "delete"](code);
    document.querySelector("canvas")?.dispatchEvent(new KeyboardEvent(isDown ? "keydown" : "keyup", { code }));
  }
  const { port1, port2 } = new MessageChannel();
  const breathe = () => new Promise((resolve) => ((port1.onmessage = resolve), port2.postMessage(null)));
  const [times, places] = [new Float32Array(MOST_FRAMES), /** @type {Record<number, string>} */ ({})];
  let [frame, count, screen] = [0, 0, ""];
  window.squall.status();
  while (screen !== "ending") {
    if (++frame === MOST_FRAMES) throw new Error(`it is stuck at ${screen}`);
    const isRight = (frame + 30) % 120 < 60;
    hold("KeyZ", screen === "play");
    hold("ArrowRight", screen === "play" && isRight);
    hold("ArrowLeft", screen === "play" && !isRight);
    hold("ArrowDown", screen === "game_over" && frame % MENU_FRAMES === MENU_FRAMES - 2);
    hold("Enter", screen !== "play" && frame % MENU_FRAMES === 0);
    const time = runFrame();
    const status = /** @type {{ screen: string, stage?: number, tick?: number }} */ (window.squall.status());
    screen = status.screen;
    if (count > 0 || screen === "play") {
      if (time > slow) places[count] = status.stage ? `${screen}, stage ${status.stage}, tick ${status.tick}` : screen;
      times[count++] = time;
    }
    // The menus take as long as a player's would, in which the browser compiles.
    if (count === 0) await new Promise((resolve) => setTimeout(resolve, 16));
    else if (frame % 8 === 0) await breathe();
  }
  return { times: [...times.subarray(0, count)], places, bytes: wasm_memory.buffer.byteLength };
}
