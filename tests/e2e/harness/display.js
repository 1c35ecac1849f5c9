// An X server of a test's own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { atEnd, stop } from "./cleanup.js";

/** Gives the value for `DISPLAY`. @type {(test: import("node:test").TestContext, size: number[], more?: string[]) => Promise<string>} */
export async function startDisplay(test, size, more = []) {
  const options = ["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", `${size.join("x")}x24`];
  const server = spawn("Xvfb", [...options, ...more], { stdio: ["ignore", "pipe", "ignore"] });
  const failed = once(server, "exit").then(() => Promise.reject(new Error("Xvfb did not start")));
  const [number] = await Promise.race([once(server.stdout, "data"), failed]);
  atEnd(test, () => stop(server));
  return `:${String(number).trim()}`;
}
