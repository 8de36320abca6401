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

export class Player {
  /** @type {string[]} What the page has asked. */
  questions = [];
  /** What is said to its questions. */
  agrees = true;
  /** @type {import("playwright-core").CDPSession | undefined} */
  #finger;
  #isTouching = false;

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    page.on("dialog", (dialog) => {
      this.questions.push(dialog.message() || dialog.type());
      return this.agrees ? dialog.accept() : dialog.dismiss();
    });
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
    // A phone has no room to show where the hero is.
    const state = id === "hero" ? "attached" : "visible";
    await this.page.locator(`#${id}`, { hasText }).waitFor({ state });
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
    await this.page.locator("#level-card").evaluate((card) => card.removeAttribute("aria-busy"));
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await session.send("Input.dispatchDragEvent", { type, x: 300, y: 200, data });
    }
    await this.settle();
  }

  /** Waits until what has been asked for is loaded and drawn. */
  async settle() {
    await this.page.locator("#level-card[aria-busy=false]").waitFor();
    await this.page.evaluate(() =>
      new Promise((done) => setTimeout(done, 20)).then(() => new Promise(requestAnimationFrame)),
    );
  }

  async reload() {
    await this.page.reload();
    await this.wait(2);
  }

  /** The list of levels, without the built-in one. */
  async levels() {
    return (await this.page.locator("#level option").allTextContents()).slice(1);
  }

  /** @param {string} tool */
  async use(tool) {
    await this.page.locator(".tools").getByText(tool, { exact: true }).click();
  }

  /**
   * Where a pixel of the level is in the window.
   * @param {number} x
   * @param {number} y
   */
  async onScreen(x, y) {
    return this.page.locator("#screen").evaluate(
      (/** @type {HTMLCanvasElement} */ canvas, level) => {
        const [left = 0, top = 0] = String(canvas.dataset.corner).split(",").map(Number);
        const box = canvas.getBoundingClientRect();
        const zoom = box.width / canvas.width / Number(canvas.dataset.shrink);
        return {
          x: box.x + (level.x + 0.5 - left) * zoom,
          y: box.y + (level.y + 0.5 - top) * zoom,
        };
      },
      { x, y },
    );
  }

  /**
   * Clicks on a pixel of the level.
   * @param {number} x
   * @param {number} y
   */
  async clickAt(x, y) {
    const at = await this.onScreen(x, y);
    await this.page.mouse.click(at.x, at.y);
  }

  /**
   * Holds each set of keys for so many ticks, from inside the page so that none comes late.
   * Returns the least `y` that the hero's feet had.
   * @param {[number, ...string[]][]} steps
   */
  async script(...steps) {
    return this.page.evaluate(async (steps) => {
      const hero = document.getElementById("hero");
      let highest = Infinity;
      for (const [ticks, ...codes] of steps) {
        const end = Number(hero?.dataset.ticks) + ticks;
        for (const code of codes) dispatchEvent(new KeyboardEvent("keydown", { code }));
        while (Number(hero?.dataset.ticks) < end) {
          await new Promise(requestAnimationFrame);
          highest = Math.min(highest, Number(hero?.textContent?.split(", ")[1]));
        }
        for (const code of codes) dispatchEvent(new KeyboardEvent("keyup", { code }));
      }
      return highest;
    }, steps);
  }

  /**
   * Puts a finger on the first point and slides it through the others. It stays down until `lift`.
   * @param {{x: number, y: number}[]} points
   */
  async touch(...points) {
    this.#finger ??= await this.page.context().newCDPSession(this.page);
    for (const point of points) {
      const type = this.#isTouching ? "touchMove" : "touchStart";
      await this.#finger.send("Input.dispatchTouchEvent", { type, touchPoints: [point] });
      this.#isTouching = true;
    }
  }

  async lift() {
    await this.#finger?.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    this.#isTouching = false;
  }
}

/**
 * A test on a fresh page. It also fails if the page has a fault, or asks for anything but its own files.
 * @param {string} name
 * @param {(player: Player) => Promise<void>} play
 * @param {import("playwright-core").BrowserContextOptions} device
 */
export function playTest(name, play, device = { viewport: { width: 1280, height: 800 } }) {
  test(name, async () => {
    const page = await browser.newPage(device);
    // A search can be slow on a busy machine.
    page.setDefaultTimeout(120_000);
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
