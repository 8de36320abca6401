// Small windows and touch screens.

/** @import { Player } from "./browser.js" */
import assert from "node:assert/strict";
import { playTest } from "./browser.js";
import { file, room, samples } from "./fixtures.js";

/** @type {(width: number, height: number) => object} */
const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

/**
 * Checks that these elements and the hero are wholly in the window, with no scrolling.
 * @param {Player} player
 * @param {string[]} selectors
 */
async function assertInSight(player, ...selectors) {
  const { page } = player;
  const { width = 0, height = 0 } = page.viewportSize() ?? {};
  assert.equal(await page.evaluate(() => scrollY), 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  for (const selector of selectors) {
    const elements = await page.locator(`${selector}:visible`).all();
    assert(elements.length > 0, selector);
    for (const element of elements) {
      const box = await element.boundingBox();
      assert(box && box.x >= 0 && box.x + box.width <= width, selector);
      assert(box.y >= 0 && box.y + box.height <= height, selector);
    }
  }
  const { x, y } = await player.hero();
  const under = await page.evaluate(
    ({ x, y }) => document.elementFromPoint(x, y)?.id,
    await player.onScreen(x, y),
  );
  assert.equal(under, "screen");
}

/**
 * @param {Player} player
 * @param {string} selector
 */
async function middleOf(player, selector) {
  const box = await player.page.locator(selector).boundingBox();
  assert(box);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

playTest(
  "an upright phone shows whole captions",
  async (player) => {
    await assertInSight(player, ".pad button", ".tools button");
    await player.drop(file("The long way down to the bottom of the well.txt", "@.\n##"));
    await player.see("caption", "the well");
    const isCut = (/** @type {Element} */ text) =>
      text.scrollWidth > text.clientWidth || text.scrollHeight > text.clientHeight;
    assert(!(await player.page.locator("#caption").evaluate(isCut)));
    await assertInSight(player, "#caption");
  },
  phone(390, 844),
);

playTest(
  "a phone on its side shows the hero and every button",
  async (player) => {
    await player.drop(file("all.toml", "version = 1\n[feel]\ndash_ticks = 8\nwall_climb = true"));
    assert.equal(await player.page.locator(".pad button:visible").count(), 8);
    await assertInSight(player, ".pad button", ".tools button", "#stage");
  },
  phone(844, 390),
);

playTest(
  "a laptop shows the keys and the load report",
  async (player) => {
    await player.drop(samples);
    await assertInSight(player, ".keys", ".report", "#report li:first-child", "#options");
  },
  { viewport: { width: 1536, height: 730 } },
);

playTest(
  "a swipe scrolls the page, and paints only once the brush is chosen",
  async (player) => {
    const swipe = async () => {
      const { x, y } = await middleOf(player, "#stage");
      await player.touch(...[0, 15, 30, 45, 60].map((up) => ({ x, y: y + 30 - up })));
      await player.lift();
      await player.wait(5);
    };
    await swipe();
    await player.page.waitForFunction(() => scrollY > 0);
    assert(await player.page.isDisabled("#undo"));
    assert.equal(await player.text("search"), "");
    await player.see("hero", "grounded at 28, 176");
    await player.reload();
    await player.use("Paint");
    await swipe();
    assert(await player.page.isEnabled("#undo"));
  },
  phone(390, 844),
);

playTest(
  "a thumb that slides from one arrow to the other turns the hero",
  async (player) => {
    await player.drop(room);
    await player.touch(await middleOf(player, "[data-button=right]"));
    await player.see("hero", /at ([5-9]\d|1\d\d), /);
    await player.touch(await middleOf(player, "[data-button=left]"));
    await player.see("hero", "at 12, 80");
    await player.lift();
  },
  phone(390, 844),
);
