// Runs each of `phaser-cases.js` in a new scene of a real game.

import { test } from "node:test";
import { newPage, ROOT, serve } from "./browser.js";

test("the Phaser plugin", async (t) => {
  const page = await newPage(t);
  await page.goto(`${await serve(ROOT)}test/phaser.html`);
  const names = await page.evaluate(async () => {
    window.kit = await import("./phaser-kit.js");
    window.cases = (await import("./phaser-cases.js")).cases;
    return Object.keys(cases);
  });
  for (const name of names) {
    await t.test(name, () => page.evaluate((name) => kit.run(cases[name]), name));
  }
});
