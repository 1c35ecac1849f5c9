// Filled in by tools/web.js.
declare const WASM_BYTES: number;
declare const PAGE_TEXTS: Record<string, Record<string, string>>;
/** Every file of the site: those beside index.html, and those in the build's folder. */
declare const SITE_FILES: { top: string[]; build: string[] };

// Globals of miniquad's gl.js.
declare var importObject: { env: WebAssembly.ModuleImports };
declare var wasm_memory: WebAssembly.Memory;
declare var wasm_exports: {
  memory: WebAssembly.Memory;
  main(): void;
  focus(focused: boolean): void;
  key_down(key: number, modifiers: number, repeat: boolean): void;
  key_up(key: number, modifiers: number): void;
  mouse_wheel(x: number, y: number): void;
};
declare function init_webgl(version: number): void;

interface Navigator {
  /** Only Safari has it. */
  audioSession?: { type: string };
}

/** The scenery's quality, if a test has set one, to use in place of measuring frames. */
declare var SQUALL_QUALITY: string | undefined;

/** What tests and the curious may use. */
declare var squall: {
  status(): any;
  send(message: unknown): void;
  sound: ReturnType<typeof import("./sound.js").createSound>;
};

/** assets/web/workshop/index.js, which tools/web.js builds into a file of its own. */
declare module "squall:workshop" {
  export function mount(page: import("./panel.js").Page): void;
}

/** tools/web.js bundles a style sheet as its text. */
declare module "*.css" {
  const text: string;
  export default text;
}
