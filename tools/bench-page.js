// Times the built site in Chromium: how soon its title shows, and each frame of a whole campaign.

import path from "node:path";
import { chromium } from "playwright-core";
import { SOFTWARE_WEBGL } from "../tests/e2e/harness/browser.js";
import { findProgram } from "../tests/e2e/harness/programs.js";
import { playCampaign, takeOverFrames, watchForTitle } from "./bench-page/in-page.js";
import { ROOT } from "./web/compile.js";
import { serve } from "./web/server.js";

const USAGE = "Usage: node tools/bench-page.js title|frames [SITE...]";
const VISITS = 7;
const PLAYS = 2;
const SLOW_MS = 8;

/**
 * Visits a site for the first time, in a browser that has finished starting.
 * @template T
 * @param {string} site
 * @param {() => void} prepare runs in the page before the site's own scripts
 * @param {(page: import("playwright-core").Page) => Promise<T>} measure
 */
async function visit(site, prepare, measure) {
  const server = await serve(site);
  const executablePath = findProgram("CHROMIUM", "chromium", "chromium-browser", "google-chrome");
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic", ...SOFTWARE_WEBGL] });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, locale: "en-GB" });
    await page.waitForTimeout(1500);
    await page.addInitScript(prepare);
    await page.goto(server.url, { waitUntil: "commit" });
    return await measure(page);
  } finally {
    await browser.close();
    server.close();
  }
}

/** @param {number[]} numbers */
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** The sites take turns, so that a busy machine slows them alike. @param {string[]} sites */
async function timeTitles(sites) {
  const times = sites.map(() => /** @type {number[]} */ ([]));
  for (let turn = 0; turn < VISITS; turn++) {
    for (const [place, site] of sites.entries()) {
      times[place].push(await visit(site, watchForTitle, (page) => page.evaluate(() => Reflect.get(window, "titleShown"))));
    }
  }
  for (const [place, site] of sites.entries()) {
    const share = median(times[place]) / median(times[0]);
    console.log(`${site}: ${median(times[place]).toFixed(0)} ms, ${share.toFixed(2)} of the first; all: ${times[place].map(Math.round)}`);
  }
}

/** Each play is the same, in a new browser, and a frame keeps its best time: other programs only ever add to it. @param {string} site */
async function timeFrames(site) {
  /** @type {Awaited<ReturnType<typeof playCampaign>>[]} */
  const plays = [];
  while (plays.length < PLAYS) {
    plays.push(await visit(site, takeOverFrames, async (page) => {
      await page.waitForFunction(() => window.squall, null, { polling: 50 });
      return page.evaluate(playCampaign, SLOW_MS);
    }));
  }
  const [{ places, bytes }] = plays;
  const times = plays[0].times.map((_, frame) => Math.min(...plays.map((play) => play.times[frame] ?? Infinity)));
  const slow = (/** @type {number[]} */ times) => times.filter((ms) => ms > SLOW_MS).length;
  console.log(`${times.length} frames: median ${median(times).toFixed(2)} ms, ${slow(times)} over ${SLOW_MS} ms`);
  console.log(`each play alone has ${plays.map((play) => slow(play.times)).join(" and ")} over; wasm memory peaks at ${bytes >> 20} MB`);
  times.forEach((ms, frame) => ms > SLOW_MS && console.log(`${ms.toFixed(1).padStart(7)} ms  ${places[frame]}`));
}

const [part, ...named] = process.argv.slice(2);
const sites = named.length ? named : [path.join(ROOT, "dist")];
if (part === "title") await timeTitles(sites);
else if (part === "frames") await timeFrames(sites[0]);
else {
  console.error(USAGE);
  process.exit(2);
}
