// Sound as it leaves the running game.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { openPage } from "./harness/browser.js";
import { atEnd, scratchFolder } from "./harness/cleanup.js";
import { BINARY, openWindow } from "./harness/desktop.js";
import { eventually } from "./harness/game.js";
import { startRun } from "./harness/routes.js";

/** As a root mean square: about -46 dB, which is a tenth of the music's level. */
const AUDIBLE = 0.005;
/** A fiftieth of a second of stereo at 48 kHz, in 32-bit floats. */
const SIP = { bytes: 7680, everyMs: 20 };

/** @param {number[]} samples */
const loudness = (samples) => Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);

/** Waits for an audible stretch, which must not clip. @type {(what: string, record: () => Promise<number[]>) => Promise<unknown>} */
const hear = (what, record) =>
  eventually(what, async () => {
    const samples = await record();
    assert.ok(samples.every((sample) => Math.abs(sample) < 1), `${what} clips`);
    return loudness(samples) > AUDIBLE;
  });

/**
 * An ALSA device that writes to a pipe. Reading the pipe at the speed of sound is what paces the game's mixer.
 * @param {import("node:test").TestContext} t
 */
function soundCard(t) {
  const pipe = path.join(scratchFolder(t), "sound");
  execFileSync("mkfifo", [pipe]);
  const open = () => fs.openSync(pipe, fs.constants.O_RDWR | fs.constants.O_NONBLOCK);
  /** @type {number | null} */
  let reader = open();
  /** @type {number[]} */
  const heard = [];
  const sip = new Float32Array(SIP.bytes / Float32Array.BYTES_PER_ELEMENT);
  const timer = setInterval(() => {
    if (reader === null) return;
    try {
      heard.push(...sip.subarray(0, fs.readSync(reader, sip) / sip.BYTES_PER_ELEMENT));
    } catch (error) {
      assert.equal(/** @type {NodeJS.ErrnoException} */ (error).code, "EAGAIN");
    }
  }, SIP.everyMs);
  atEnd(t, () => {
    clearInterval(timer);
    if (reader !== null) fs.closeSync(reader);
  });
  const alsa = `pcm.!default { type file; slave.pcm { type null }; file "${pipe}"; format raw }`;
  /** ALSA reads its configuration again when it is another file. @type {(file: string, text: string) => void} */
  const configure = (file, text) => {
    fs.writeFileSync(`${file}.new`, text);
    fs.renameSync(`${file}.new`, file);
  };
  return {
    alsa,
    /** A write to the device now fails, and there is none to open. @param {string} configuration ALSA's file */
    unplug(configuration) {
      configure(configuration, "");
      if (reader !== null) fs.closeSync(reader);
      reader = null;
    },
    /** @param {string} configuration */
    plugIn(configuration) {
      reader ??= open();
      configure(configuration, alsa);
    },
    /** The next half second. */
    async record() {
      heard.length = 0;
      await eventually("samples", () => heard.length >= 48_000);
      return [...heard];
    },
  };
}

test("the window plays the title's tune", async (t) => {
  const card = soundCard(t);
  const game = await openWindow(t, { alsa: card.alsa });
  await hear("the tune", card.record);
  assert.equal(game.errors(), "");
});

test("the window finds a device that comes after it has opened", async (t) => {
  const card = soundCard(t);
  const game = await openWindow(t);
  await eventually("word of the silence", () => game.errors().includes("playing without sound"));
  card.plugIn(game.env.ALSA_CONFIG_PATH);
  await hear("the tune", card.record);
});

test("with the music off, the window is silent until the ship bombs", async (t) => {
  const [card, data] = [soundCard(t), scratchFolder(t)];
  fs.writeFileSync(path.join(data, "settings.json"), JSON.stringify({ version: 1, data: { music: 0 } }));
  const game = await openWindow(t, { alsa: card.alsa, data });
  await eventually("silence", async () => loudness(await card.record()) < AUDIBLE / 10);
  await startRun(game);
  await game.driver.down("KeyZ");
  await Promise.all([hear("the bomb", card.record), game.press("KeyX")]);
});

test("the page's sound starts on the first key, stops in a hidden tab, and returns", async (t) => {
  const game = await openPage(t);
  const state = () => game.page.evaluate(() => squall.sound.state());
  /** @param {string} wanted */
  const becomes = (wanted) => eventually(`sound to be ${wanted}`, async () => (await state()) === wanted);
  const record = () => game.page.evaluate(async () => [...(await squall.sound.capture(0.5)).left]);

  assert.equal(await state(), "waiting");
  await game.page.evaluate(() => Object.defineProperty(navigator, "audioSession", { value: { type: "auto" } }));
  await game.press("ShiftLeft");
  await becomes("running");
  assert.equal(await game.page.evaluate(() => navigator.audioSession?.type), "playback", "an iPhone's silent switch would mute it");
  await hear("the tune", record);
  await game.setHidden(true);
  await becomes("hidden");
  await game.setHidden(false);
  await becomes("running");
  await hear("the tune again", record);
});

/** The share of a sound's power that is at one frequency. @type {(samples: number[], hertz: number, rate: number) => number} */
function shareAt(samples, hertz, rate) {
  const sums = [Math.sin, Math.cos].map((wave) => samples.reduce((sum, sample, at) => sum + sample * wave((2 * Math.PI * hertz * at) / rate), 0));
  return (2 * (Math.hypot(...sums) / samples.length) ** 2) / loudness(samples) ** 2;
}

/**
 * A game with a large green enemy, and half a second of 440 Hz for its music. Gives its folder.
 * @param {import("node:test").TestContext} t
 */
function authorsGame(t) {
  const folder = scratchFolder(t);
  execFileSync("convert", ["-size", "32x32", "xc:#00ff00", path.join(folder, "witch.png")]);
  fs.copyFileSync(new URL("../sounds/mono.ogg", import.meta.url), path.join(folder, "theme.ogg"));
  const media = `looks: {"witch": (art: "witch.png", radius: 50)}, sounds: {"theme": "theme.ogg"}`;
  fs.writeFileSync(path.join(folder, "game.ron"), `Game(name: "Hum", stages: ["stage.ron"], title: (logo: "witch", music: "theme"), ${media})`);
  const script = `Scene(music: "theme"), Spawn(actor: "witch", at: (0, 100)), Wait(99999)`;
  fs.writeFileSync(path.join(folder, "stage.ron"), `Stage(actors: {"witch": (look: "witch")}, script: [${script}])`);
  return folder;
}

/** Waits for the green picture. @type {(t: import("node:test").TestContext, game: import("./harness/game.js").Game) => Promise<unknown>} */
const seeGreen = (t, game) =>
  eventually("the author's picture", async () => {
    const file = path.join(scratchFolder(t), "screen.png");
    await game.driver.screenshot(file);
    const share = ["-fill", "black", "+opaque", "#00ff00", "-fill", "white", "-opaque", "#00ff00", "-format", "%[fx:mean]", "info:"];
    return Number(execFileSync("convert", [file, "-alpha", "off", ...share], { encoding: "utf8" })) > 0.005;
  });

test("the window shows an author's picture and plays an author's tune", async (t) => {
  const card = soundCard(t);
  const game = await openWindow(t, { alsa: card.alsa, args: ["play", authorsGame(t), "--difficulty", "easy"] });
  await seeGreen(t, game);
  const left = async () => (await card.record()).filter((_, at) => at % 2 === 0);
  await eventually("the author's tune", async () => shareAt(await left(), 440, 48_000) > 0.8);
  assert.equal(game.errors(), "");
});

test("an author's tune returns after the device goes and comes back", async (t) => {
  const card = soundCard(t);
  const game = await openWindow(t, { alsa: card.alsa, args: ["play", authorsGame(t), "--difficulty", "easy"] });
  const isTheTune = async () => shareAt((await card.record()).filter((_, at) => at % 2 === 0), 440, 48_000) > 0.8;
  await eventually("the author's tune", isTheTune);
  card.unplug(game.env.ALSA_CONFIG_PATH);
  await eventually("word of the silence", () => game.errors().includes("playing without sound"));
  await game.ticks(10);
  card.plugIn(game.env.ALSA_CONFIG_PATH);
  await eventually("the author's tune again", isTheTune);
});

test("the page shows an author's picture and plays an author's tune", async (t) => {
  const packed = path.join(scratchFolder(t), "hum.squall");
  execFileSync(BINARY, ["pack", authorsGame(t), "-o", packed]);
  const game = await openPage(t);
  await game.drop("hum.squall", fs.readFileSync(packed));
  await seeGreen(t, game);
  await game.press("ShiftLeft");
  await eventually("sound", () => game.page.evaluate(() => squall.sound.state() === "running"));
  const record = () => game.page.evaluate(() => squall.sound.capture(0.5).then(({ left, rate }) => ({ left: [...left], rate })));
  await eventually("the author's tune", () => record().then(({ left, rate }) => shareAt(left, 440, rate) > 0.8));
});
