// A pad's buttons in the order of the standard mapping. For a pad that it does not know, a browser passes on the
// system's own order, so these are the commonest ones, told apart by their numbers of buttons and axes.

const STANDARD_BUTTONS = 16;
const FIRST_OF_DPAD = 12;
/** Linux gives an Xbox pad 11 buttons, with its triggers as axes. This is where each standard one is among them. */
const XBOX_ON_LINUX = { buttons: 11, places: [0, 1, 2, 3, 4, 5, -1, -1, 6, 7, 9, 10] };
/** On Windows and macOS the d-pad is the last of ten axes, and goes clockwise from up in eight steps from -1 to 1. */
const DIAL_AXIS = 9;
const DIAL = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];
/** On Linux it is the last two axes, if there are more than two sticks need. */
const STICK_AXES = 4;

/** At rest it is above 1, or 0 before its first report. @param {number} value */
function dialDirection(value) {
  const step = ((value + 1) / 2) * (DIAL.length - 1);
  return (Math.abs(step - Math.round(step)) < 0.1 && DIAL[Math.round(step)]) || [0, 0];
}

/** Gives a function that says which standard buttons are down. Each pad needs its own. */
export function createButtonReader() {
  // The last two axes may be triggers instead, which rest at -1 and pass through fractions.
  let [hasRested, isAnalogue] = [false, false];

  /** @param {readonly number[]} axes */
  function dpadDirection(axes) {
    if (axes.length === DIAL_AXIS + 1) return dialDirection(axes[DIAL_AXIS]);
    const pair = axes.slice(-2);
    hasRested ||= pair.every((value) => value === 0);
    isAnalogue ||= !pair.every(Number.isInteger);
    return axes.length >= STICK_AXES + 2 && hasRested && !isAnalogue ? pair : [0, 0];
  }

  /** @param {Gamepad} pad */
  return ({ mapping, axes, buttons }) => {
    const down = buttons.slice(0, STANDARD_BUTTONS).map(({ pressed }) => pressed);
    if (mapping === "standard") return down;
    const isXbox = buttons.length === XBOX_ON_LINUX.buttons && axes.length === 8;
    const others = Array.from({ length: FIRST_OF_DPAD }, (_, index) => down[isXbox ? XBOX_ON_LINUX.places[index] : index] ?? false);
    const [x, y] = dpadDirection(axes);
    // With fewer buttons than the standard's, a thirteenth is Home, and not Up.
    const asButtons = down.length === STANDARD_BUTTONS ? down.slice(FIRST_OF_DPAD) : [];
    return [...others, ...[y < 0, y > 0, x < 0, x > 0].map((isDown, way) => isDown || Boolean(asButtons[way]))];
  };
}
