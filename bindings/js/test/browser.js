// A real Chromium, and a server of files for it.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { preview } from "vite";

export const ROOT = join(import.meta.dirname, "..");

const folders = (process.env.PATH ?? "").split(delimiter);
const executablePath =
  process.env.CHROMIUM ?? folders.map((it) => join(it, "chromium")).find(existsSync);
assert(executablePath, "chromium is not on PATH: install it, or set CHROMIUM to its path");
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-quic", "--enable-unsafe-swiftshader"],
});
const servers = [];
after(() => Promise.all([browser, ...servers].map((it) => it.close())));

/** Serves a folder's files as they are, and gives its URL. */
export async function serve(folder) {
  const config = { configFile: false, logLevel: "silent", appType: "mpa", root: folder };
  const server = await preview({
    ...config,
    build: { outDir: "." },
    preview: { host: "127.0.0.1", port: 0 },
  });
  servers.push(server);
  return server.resolvedUrls.local[0];
}

/** A page whose uncaught errors fail the test. */
export async function newPage(t) {
  const page = await browser.newPage({ viewport: { width: 1000, height: 680 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

/** Opens a Phaser game on a clock that only `until` advances, so a slow machine changes nothing. */
export async function play(t, url) {
  const page = await newPage(t);
  await page.clock.install();
  await page.goto(url);
  await page.waitForFunction(() => window.game?.scene.scenes[0]?.pixelstep?.ticks > 0);
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  // Phaser averages the last frames' lengths, and those were real.
  await page.clock.runFor(400);
  const look = (question) => page.evaluate(`(${question})(game.scene.scenes[0])`);
  /** Holds keys until something is true of the scene. */
  const until = async (keys, isDone) => {
    for (const key of keys) await page.keyboard.down(key);
    for (let frames = 0; !(await look(isDone)); frames += 3) {
      if (frames > 900)
        assert.fail(`never ${isDone}: at ${await look((it) => [it.hero.x, it.hero.y])}`);
      await page.clock.runFor(48);
    }
    for (const key of keys) await page.keyboard.up(key);
    await page.clock.runFor(16);
  };
  const shoot = (name) => page.screenshot({ path: join(ROOT, "screenshots", `${name}.png`) });
  return { page, look, until, shoot };
}
