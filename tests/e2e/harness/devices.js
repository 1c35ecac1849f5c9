// A finger and a gamepad for the page.

import assert from "node:assert/strict";

/** @typedef {import("./browser.js").PageGame} PageGame */

export const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 1.25, isMobile: true, hasTouch: true };

/** Real touch events, through the DevTools protocol. Places are shares of the window. @param {PageGame} game */
export async function fingerOn(game) {
  const session = await game.page.context().newCDPSession(game.page);
  const { width, height } = game.page.viewportSize() ?? assert.fail("the page has no size");
  /** @type {(type: "touchStart" | "touchMove" | "touchEnd", at?: number[]) => Promise<unknown>} */
  const touch = (type, at) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: at ? [{ x: at[0] * width, y: at[1] * height }] : [] });

  /** @param {number[]} at */
  async function tap(at) {
    await touch("touchStart", at);
    await touch("touchEnd");
    return game.frames();
  }

  /** Taps a menu item or a button. @param {string} label */
  async function choose(label) {
    /** @param {import("./game.js").Status} status */
    const place = ({ items, buttons }) => buttons[label] ?? items.find((/** @type {any} */ item) => item.label === label)?.at;
    return tap(place(await game.until(`${label} to show`, place)));
  }
  return { touch, tap, choose };
}

/** Buttons of the standard mapping. */
export const PAD = { a: 0, b: 1, start: 9, up: 12, down: 13, left: 14, right: 15 };

/**
 * Plugs in a gamepad. A browser cannot be given one, so this stands in for `navigator.getGamepads`.
 * @param {PageGame} game
 */
export async function plugInPad(game) {
  const pad = await game.page.evaluateHandle(() => {
    // `polls` is for how many more of the game's looks each button stays down.
    const pad = { connected: true, axes: [0, 0, 0, 0], polls: Array(17).fill(0) };
    navigator.getGamepads = () => {
      const buttons = pad.polls.map((left) => ({ pressed: left > 0, touched: left > 0, value: Number(left > 0) }));
      pad.polls = pad.polls.map((left) => left - 1);
      const seen = { id: "Test pad", index: 1, mapping: "standard", connected: true, axes: pad.axes, buttons };
      return [null, pad.connected ? /** @type {any} */ (seen) : null];
    };
    return pad;
  });
  /** @type {(button: number, polls: number) => Promise<unknown>} */
  const holdFor = (button, polls) => pad.evaluate((pad, [button, polls]) => (pad.polls[button] = polls), [button, polls]);

  /** @param {number} button */
  async function press(button) {
    await holdFor(button, 1);
    return game.frames();
  }

  return {
    press,
    /** @param {number} button */
    hold: (button) => holdFor(button, Infinity),
    /** @param {number} button */
    release: (button) => holdFor(button, 0),
    /** @param {number[]} stick */
    lean: (stick) => pad.evaluate((pad, stick) => (pad.axes = [...stick, 0, 0]), stick),
    /** @param {boolean} connected */
    setConnected: (connected) => pad.evaluate((pad, connected) => (pad.connected = connected), connected),
    /** @param {string | RegExp} label */
    async choose(label) {
      await game.select(label, () => press(PAD.down));
      return press(PAD.a);
    },
  };
}
