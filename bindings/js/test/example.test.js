// Builds the example game with Vite, and plays it by keyboard.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "vite";
import { play, ROOT, serve } from "./browser.js";

const [RIGHT, UP, DOWN, JUMP] = ["ArrowRight", "ArrowUp", "ArrowDown", "Space"];

await build({ root: join(ROOT, "example"), logLevel: "error", build: { minify: false } });
const url = await serve(join(ROOT, "example/dist"));

test("the example can be finished", async (t) => {
  const { page, look, until, shoot } = await play(t, url);
  const status = () => page.locator("#status").textContent();
  const isStill = ({ hero }) => hero.body.onFloor() && hero.body.velocity.x === 0;

  await until([RIGHT], ({ hero }) => hero.x > 120);
  assert.equal(await look(({ hero }) => hero.y), 112, "it has walked up the hill");
  await until([JUMP], ({ coins }) => coins > 0);
  await shoot("hill");

  await until([], isStill);
  await until(
    [RIGHT],
    ({ children }) => children.list.find((it) => it.texture?.key === "crate").y === 152,
  );
  // The hero may follow the crate into its hole, or run over it.
  await until([], isStill);
  await until([RIGHT, JUMP], ({ hero }) => hero.x > 280);
  await until([], isStill);
  await until([RIGHT], ({ hero }) => hero.x > 316);
  await until([UP], ({ hero }) => hero.y === 64 && hero.body.onFloor());
  await page.keyboard.press("d");
  await until([RIGHT], ({ hero }) => hero.x > 366);
  await until([], isStill);
  assert.equal(await status(), "The gate is open.");
  await shoot("debug");
  await page.keyboard.press("d");
  await until([DOWN, JUMP], ({ hero }) => hero.y === 144);

  await until([RIGHT], ({ hero }) => hero.x > 520);
  const liftAt = (test) =>
    `({ children }) => ${test}(children.list.find((it) => it.texture?.key === "lift").x)`;
  await until([], liftAt("((x) => x > 600)"));
  await until([], liftAt("((x) => x < 570)"));
  await until([RIGHT], ({ hero }) => hero.x > 556);
  await until([], ({ hero }) => hero.x > 620);
  assert.equal(await look(({ hero }) => hero.body.floor.gameObject.texture.key), "lift");
  await shoot("lift");
  await until([], liftAt("((x) => x > 678)"));
  await until([RIGHT], ({ pixelstep }) => pixelstep.isPaused);
  assert.match(await status(), /^You made it, with [1-7] of 7 coins\.$/);
  await shoot("finish");
});
