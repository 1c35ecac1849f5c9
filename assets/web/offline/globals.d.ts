// Filled in by tools/web.js.
declare const BUILD_FOLDER: string;
declare const GAME_FILES: string[];
