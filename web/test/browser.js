// The built page in a real Chromium, used as a player would.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { serve } from "../tools/serve.js";

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.CHROMIUM ?? paths.find((path) => existsSync(path));
  if (!path) throw new Error("Chromium is not on PATH: install it, or set CHROMIUM to its path");
  return path;
}

const browser = await chromium.launch({
  executablePath: findChromium(),
  args: ["--disable-gpu", "--disable-quic"],
});
const { server, url } = await serve(0);
after(async () => {
  await browser.close();
  server.close();
});

class Player {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string} id */
  async text(id) {
    return (await this.page.locator(`#${id}`).textContent()) ?? "";
  }

  /** Where the hero's feet are. */
  async hero() {
    const [, x, y] = /(-?\d+), (-?\d+)/.exec(await this.text("hero")) ?? [];
    return { x: Number(x), y: Number(y) };
  }

  /**
   * Waits by the game's clock, so that a slow machine changes nothing.
   * @param {number} ticks
   */
  async wait(ticks) {
    const now = Number(await this.page.locator("#hero[data-ticks]").getAttribute("data-ticks"));
    await this.page.waitForFunction(
      (end) => Number(document.getElementById("hero")?.dataset.ticks) >= end,
      now + ticks,
    );
  }

  /**
   * @param {string} key
   * @param {number} ticks
   */
  async hold(key, ticks) {
    await this.page.keyboard.down(key);
    await this.wait(ticks);
    await this.page.keyboard.up(key);
    await this.wait(12);
  }

  /**
   * @param {string} id
   * @param {string | RegExp} hasText
   */
  async see(id, hasText) {
    await this.page.locator(`#${id}`, { hasText }).waitFor();
  }

  /**
   * Drags down the middle of the screen, from top to bottom, in one jump of the mouse.
   * @param {"left" | "right"} button
   */
  async dragDown(button) {
    const box = await this.page.locator("#screen").boundingBox();
    assert(box);
    const { mouse } = this.page;
    await mouse.move(box.x + box.width / 2, box.y + 2);
    await mouse.down({ button });
    await mouse.move(box.x + box.width / 2, box.y + box.height - 2);
    await mouse.up({ button });
  }

  /**
   * Drops files or folders from disk on the page, through the browser's own drag and drop.
   * @param {string[]} files
   */
  async drop(...files) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await session.send("Input.dispatchDragEvent", { type, x: 300, y: 200, data });
    }
  }
}

/**
 * A test on a fresh page. It also fails if the page has a fault, or asks for anything but its own files.
 * @param {string} name
 * @param {(player: Player) => Promise<void>} play
 */
export function playTest(name, play) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    page.on("request", (request) => {
      const own = request.method() === "GET" && /^[\w.]*$/.test(request.url().replace(url, ""));
      if (!own) faults.push(`a request for ${request.url()}`);
    });
    try {
      await page.goto(url);
      const player = new Player(page);
      await player.wait(2);
      await play(player);
    } finally {
      await page.close();
    }
    assert.deepEqual(faults, []);
  });
}
