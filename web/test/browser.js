// The built page in a real browser, used as a player would. BROWSER=firefox chooses Firefox.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { after, test } from "node:test";
import { chromium, firefox } from "playwright-core";
import { serve } from "../tools/serve.js";

/**
 * @param {string} variable
 * @param {string[]} names
 */
function findBrowser(variable, ...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? paths.find((path) => existsSync(path));
  if (!path) throw new Error(`${names[0]} is not on PATH: install it, or set ${variable} to it`);
  return path;
}

const isFirefox = process.env.BROWSER === "firefox";
const browser = await (isFirefox
  ? firefox.launch({
      channel: "moz-firefox",
      executablePath: findBrowser("FIREFOX", "firefox", "firefox-esr"),
    })
  : chromium.launch({
      executablePath: findBrowser("CHROMIUM", "chromium", "chromium-browser", "google-chrome"),
      args: ["--disable-gpu", "--disable-quic"],
    }));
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
    await this.page.locator("#level-card").evaluate((card) => card.removeAttribute("aria-busy"));
    await (isFirefox ? this.#dropInFirefox(files) : this.#dropInChromium(files));
    await this.settle();
  }

  /** @param {string[]} files */
  async #dropInChromium(files) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await session.send("Input.dispatchDragEvent", { type, x: 300, y: 200, data });
    }
  }

  /**
   * Firefox's driver can neither drag from the desktop nor pick a folder. So the page makes the files,
   * and is sent the event of a drop, or of the folder picker.
   * @param {string[]} paths
   */
  async #dropInFirefox(paths) {
    const files = paths.flatMap((top) => {
      const isFolder = statSync(top).isDirectory();
      const inside = isFolder ? readdirSync(top, { recursive: true, encoding: "utf8" }) : [""];
      return inside
        .filter((path) => statSync(join(top, path)).isFile())
        .map((path) => ({
          name: basename(join(top, path)),
          inFolder: path && join(basename(top), path),
          bytes: [...readFileSync(join(top, path))],
        }));
    });
    await this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const { name, inFolder, bytes } of files) {
        const file = new File([new Uint8Array(bytes)], name);
        Object.defineProperty(file, "webkitRelativePath", { value: inFolder });
        dataTransfer.items.add(file);
      }
      const picker = /** @type {HTMLInputElement} */ (document.getElementById("folder"));
      if (!files[0]?.inFolder) return dispatchEvent(new DragEvent("drop", { dataTransfer }));
      picker.files = dataTransfer.files;
      return picker.dispatchEvent(new Event("change"));
    }, files);
  }

  /**
   * Sets one of the level's options.
   * @param {string} name
   * @param {string} text
   */
  async type(name, text) {
    await this.page.locator("#options details").evaluate((more) => more.setAttribute("open", ""));
    await this.page.locator(`[name=${name}]`).selectText();
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
    await this.settle();
  }

  /** @param {string} name */
  option(name) {
    return this.page.inputValue(`[name=${name}]`);
  }

  /** @param {string} label Of a button in the report. */
  async press(label) {
    await this.page.locator("#report button", { hasText: label }).first().click();
    await this.settle();
  }

  /** The text of the settings file. */
  async save() {
    return this.page.evaluate(async () => {
      /** @type {Promise<Blob>} */
      const saved = new Promise((done) => {
        URL.createObjectURL = (blob) => {
          done(/** @type {Blob} */ (blob));
          return "#";
        };
      });
      HTMLAnchorElement.prototype.click = () => {};
      document.getElementById("save")?.click();
      return (await saved).text();
    });
  }

  /** The same page in another tab. */
  async openTab() {
    const player = new Player(await this.page.context().newPage());
    await player.page.goto(url);
    await player.wait(2);
    return player;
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
    const context = await browser.newContext(device);
    const page = await context.newPage();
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
      await context.close();
    }
    assert.deepEqual(faults, []);
  });
}
