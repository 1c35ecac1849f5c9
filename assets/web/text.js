// What src/platform/locale/web.rs asks of the browser: its languages, the letters that the game's font lacks, and a name.

import { tellGame } from "./events.js";

/** No font has this, so it shows how the browser draws a letter that it lacks. */
const UNASSIGNED = "\u0378";
const MEASURED_PIXELS = 100;

/** @type {Map<string, CanvasRenderingContext2D>} */
const pens = new Map();

/**
 * Languages that share a letter draw it differently, and a canvas takes its language from its place in the page.
 * @type {(tag: string, pixels: number) => CanvasRenderingContext2D}
 */
function penFor(tag, pixels) {
  let pen = pens.get(tag);
  if (!pen) {
    const canvas = Object.assign(document.createElement("canvas"), { lang: tag, width: 512, height: 512 });
    canvas.style.display = "none";
    document.body.append(canvas);
    pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
    pens.set(tag, pen);
  }
  pen.font = `bold ${pixels}px sans-serif`;
  return pen;
}

/** @param {TextMetrics} box */
const extent = (box) =>
  [box.width, box.actualBoundingBoxLeft, box.actualBoundingBoxRight, box.actualBoundingBoxAscent, box.actualBoundingBoxDescent].join();

export const textFunctions = {
  languages: () => navigator.languages,

  /** Its width in ems, or null if no font has it. @type {(letter: string, tag: string) => number | null} */
  measureLetter(letter, tag) {
    const pen = penFor(tag, MEASURED_PIXELS);
    const box = pen.measureText(letter);
    return extent(box) === extent(pen.measureText(UNASSIGNED)) ? null : box.width / MEASURED_PIXELS;
  },

  /**
   * Its corner from the left end of its baseline, its width, and each pixel's cover in Base64.
   * @type {(letter: string, tag: string, pixels: number) => [number, number, number, string]}
   */
  drawLetter(letter, tag, pixels) {
    const pen = penFor(tag, pixels);
    const box = pen.measureText(letter);
    const [left, up] = [box.actualBoundingBoxLeft, box.actualBoundingBoxAscent].map((reach) => Math.ceil(reach) + 1);
    const [width, height] = [left + box.actualBoundingBoxRight, up + box.actualBoundingBoxDescent].map((side) =>
      Math.min(Math.max(Math.ceil(side) + 1, 1), pen.canvas.width),
    );
    pen.clearRect(0, 0, width, height);
    pen.fillText(letter, left, up);
    const alphas = pen.getImageData(0, 0, width, height).data.filter((_, index) => index % 4 === 3);
    return [-left, -up, width, btoa(Array.from(alphas, (alpha) => String.fromCharCode(alpha)).join(""))];
  },

  /** @param {string} question */
  askForName(question) {
    // The game is in mid-frame, and the dialog takes the focus.
    setTimeout(() => {
      const name = prompt(question);
      if (name) tellGame({ name });
    });
  },
};
