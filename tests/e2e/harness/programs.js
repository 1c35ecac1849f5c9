// Finding the browsers that are installed.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

/** The program that an environment variable names, or else the first of `names` on PATH. @type {(variable: string, ...names: string[]) => string} */
export function findProgram(variable, ...names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return process.env[variable] ?? candidates.find((file) => fs.existsSync(file)) ?? assert.fail(`${names[0]} is not on PATH`);
}
