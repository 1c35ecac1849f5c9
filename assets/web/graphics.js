// What the game needs of WebGL, which is less than gl.js asks for.

/** miniquad draws everything through these. */
const EXTENSIONS = ["OES_vertex_array_object", "ANGLE_instanced_arrays"];

/** Makes the canvas's context, which gl.js then gets too. Sprites bring their own soft edges, and nothing has a depth. */
export function openWebGL() {
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("glcanvas"));
  const context = canvas.getContext("webgl", { antialias: false, depth: false });
  return context !== null && EXTENSIONS.every((name) => context.getExtension(name));
}

export const graphicsImports = {
  /** gl.js stops with an alert where there are no depth textures, as in WebKit on Mesa. The game uses none. @param {number} version */
  init_webgl(version) {
    const { alert } = window;
    window.alert = console.info;
    try {
      window.init_webgl(version);
    } finally {
      window.alert = alert;
    }
  },
};
