// Nothing that a designer has done is lost without asking.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { playTest } from "./browser.js";
import { cave, file, rock, room, tiled } from "./fixtures.js";

/**
 * Whether there is ground in the sky of the built-in level, at `x`, 100.
 * @param {import("./browser.js").Player} player
 */
async function isPainted(player, x = 60) {
  await player.use("Place");
  await player.clickAt(x, 100);
  await player.wait(8);
  return (await player.text("notice")).includes("does not fit");
}

playTest(
  "the demo, a restart, another level and a reload keep sliders and paint",
  async (player) => {
    const { page } = player;
    await page.fill("#jump_height", "61");
    await player.use("Paint");
    await player.clickAt(60, 96);
    const changes = [
      async () => {
        await page.click("#demo");
        await player.see("demo", "Take over");
        await player.wait(2);
        await page.click("#demo");
      },
      () => page.click("#restart"),
      async () => {
        await player.drop(room);
        assert.equal(await page.inputValue("#jump_height"), "61");
        assert(await page.isDisabled("#undo"));
        await page.selectOption("#level", { index: 0 });
        await player.settle();
      },
      () => player.reload(),
    ];
    for (const change of changes) {
      await change();
      await player.wait(20);
      assert.equal(await page.inputValue("#jump_height"), "61");
      assert(await isPainted(player), String(change));
    }
    assert.deepEqual(player.questions, []);
    await page.keyboard.press("Control+z");
    assert(!(await isPainted(player)));
  },
);

playTest("clearing the paint and resetting the sliders ask first", async (player) => {
  const { page } = player;
  await page.fill("#jump_height", "61");
  await page.fill("#air_jumps", "2");
  await page.click("#unset-air_jumps");
  assert.equal(await page.inputValue("#air_jumps"), "0");
  await player.use("Paint");
  await player.clickAt(60, 96);
  for (const agrees of [false, true]) {
    player.agrees = agrees;
    await page.click("#clear");
    await page.click("#reset");
    assert.equal(await page.inputValue("#jump_height"), agrees ? "28" : "61");
    assert.equal(await isPainted(player), !agrees);
  }
  assert.equal(player.questions.length, 4);
});

playTest("where the browser keeps nothing, a reload asks first", async (player) => {
  await player.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new Error("full");
    };
  });
  await player.page.click("#wall_climb");
  await player.reload();
  assert.deepEqual(player.questions, ["beforeunload"]);
});

playTest("typing goes on in One-way while Solid is loaded", async (player) => {
  const { page } = player;
  await player.drop(cave, rock);
  await page.click("[name=solid]");
  await page.keyboard.type("layer:Ground");
  await page.keyboard.press("Tab");
  await page.keyboard.type("layer:");
  await player.see("report", "layer:Ground");
  await page.keyboard.type("Sky");
  assert.equal(await page.inputValue("[name=one_way]"), "layer:Sky");
  await page.keyboard.press("Enter");
  await player.see("report", /one-way.*Sky/);
  assert.equal(await page.evaluate(() => document.activeElement?.id), "screen");
});

playTest("the settings file is saved and opened, with the level's options", async (player) => {
  const { page } = player;
  await player.drop(cave, rock);
  await page.fill("[name=solid]", "layer:Ground; layer:Sky");
  await page.press("[name=solid]", "Enter");
  await page.fill("#run_speed", "2.35");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const saved = readFileSync(await download.path(), "utf8");
  const level = '[level]\nsolid = ["layer:Ground", "layer:Sky"]';
  assert.equal(saved, `version = 1\n\n${level}\n\n[feel]\nrun_speed = 2.35\n`);

  // As Notepad saves it.
  const other = "\ufeffversion = 1\r\n[hero]\r\nsize = [6, 9]\r\n[feel]\r\nair_jumps = 3\r\n";
  await player.drop(file("other.toml", Buffer.from(other, "utf16le")));
  await player.see("code", "with_air_jumps(3)");
  await player.see("code", /Shape::rect\(6, 9\)\?\s+\.with_origin\(\(3, 9\)\)/);
  assert.equal(await page.inputValue("#height"), "9");
  assert.equal(await page.inputValue("[name=solid]"), "");
  assert.deepEqual(player.questions, []);

  await page.fill("#air_jumps", "1");
  await player.drop(file("typo.toml", "version = 1\n[feel]\nair_jump = 2"));
  await player.see("error", /typo\.toml: line 3: .*did you mean air_jumps/);
  player.agrees = false;
  await player.drop(file("saved.toml", saved));
  assert.equal(await page.inputValue("#air_jumps"), "1");
  player.agrees = true;
  await page.setInputFiles("#settings", file("saved.toml", saved));
  await player.see("code", "with_run_speed(2.35)");
  assert.equal(await page.inputValue("[name=solid]"), "layer:Ground; layer:Sky");
  assert.equal(player.questions.length, 2);
});

playTest("two tabs keep each other's paint, sliders and options", async (first) => {
  const second = await first.openTab();
  for (const [player, slider, value, x] of /** @type {const} */ ([
    [first, "#jump_height", "61", 60],
    [second, "#air_jumps", "3", 120],
  ])) {
    await player.page.bringToFront();
    await player.page.fill(slider, value);
    await player.use("Paint");
    await player.clickAt(x, 96);
  }
  await first.page.bringToFront();
  await first.reload();
  assert.equal(await first.page.inputValue("#jump_height"), "61");
  assert.equal(await first.page.inputValue("#air_jumps"), "3");
  assert((await isPainted(first)) && (await isPainted(first, 120)));

  for (const player of [first, second]) await player.drop(cave, rock);
  await first.type("solid", "layer:Sky");
  await second.see("report", "layer:Sky");
  await second.type("scale", "2");
  await first.page.waitForFunction(() => document.forms[0]?.scale.value === "2");
  assert.equal(await first.option("solid"), "layer:Sky");
  assert.deepEqual([...first.questions, ...second.questions], []);
});

playTest("undoing a stroke changes nothing else", async (player) => {
  const coin =
    '<objectgroup><object type="coin" x="60" y="16" width="8" height="8"/></objectgroup>';
  await player.drop(file("coin.tmx", tiled({ width: 16 }).replace("</map>", `${coin}</map>`)));
  await player.use("Place");
  await player.clickAt(64, 20);
  await player.see("coins", "1/1");
  await player.clickAt(100, 20);
  await player.use("Erase");
  await player.clickAt(20, 28);
  await player.page.click("#undo");
  await player.use("Place");
  await player.clickAt(20, 20);
  await player.wait(30);
  await player.see("hero", "grounded at 20, 24");
  assert.equal(await player.text("coins"), "● 1/1");
});
