// Undoing what a test started, however the test ends.

import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** @type {WeakMap<object, (() => unknown)[]>} */
const duties = new WeakMap();

/**
 * Unlike `test.after`, this runs the last duty first, and goes on after one that throws.
 * @type {(test: import("node:test").TestContext, duty: () => unknown) => void}
 */
export function atEnd(test, duty) {
  const known = duties.get(test);
  if (known) return void known.unshift(duty);
  const list = [duty];
  duties.set(test, list);
  test.after(async () => {
    /** @type {unknown[]} */
    const failures = [];
    for (const next of list) await Promise.resolve().then(next).catch((error) => failures.push(error));
    if (failures.length > 0) throw failures[0];
  });
}

/** A folder that is removed when the test ends. @param {import("node:test").TestContext} test */
export function scratchFolder(test) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "squall-"));
  atEnd(test, () => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** @param {import("node:child_process").ChildProcess} child @param {NodeJS.Signals} [signal] */
export async function stop(child, signal) {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill(signal);
  await once(child, "exit");
}
