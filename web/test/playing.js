// The controls, the sliders and the brush.

import assert from "node:assert/strict";
import { playTest } from "./browser.js";
import { file, room } from "./fixtures.js";

playTest("keys move the hero, and the picture with it", async (player) => {
  const { page } = player;
  const picture = () => page.locator("#screen").screenshot();
  const [start, before] = [await player.hero(), await picture()];
  await player.hold("ArrowRight", 20);
  assert((await player.hero()).x >= start.x + 20);
  assert(!before.equals(await picture()));
  await page.keyboard.press("r");
  await player.see("hero", `grounded at ${start.x}, ${start.y}`);
  await page.keyboard.down("Space");
  await player.see("hero", "airborne");
});

playTest("a gamepad moves the hero", async (player) => {
  const start = await player.hero();
  await player.page.evaluate(() =>
    Object.assign(navigator, { getGamepads: () => [null, { axes: [1, 0], buttons: [] }] }),
  );
  await player.wait(20);
  assert((await player.hero()).x >= start.x + 20);
});

playTest("a painted wall stops the hero until it is erased", async (player) => {
  await player.drop(room);
  await player.see("hero", "grounded at 20, 80");
  await player.use("Paint");
  await player.dragDown("left");
  await player.hold("ArrowRight", 130);
  const { x, y } = await player.hero();
  assert(x > 80 && x < 92 && y === 80, `it stopped at ${x}, ${y}`);
  await player.page.fill("#radius", "8");
  await player.dragDown("right");
  await player.page.keyboard.down("ArrowRight");
  await player.see("hero", /at (9[5-9]|1\d\d), /);
});

playTest(
  "sliders change the movement and the Rust, and leave the keys to the game",
  async (player) => {
    const { page } = player;
    await player.drop(room);
    await player.see("hero", "grounded at 20, 80");
    await page.fill("#jump_height", "60");
    await page.click("#wall_jump");
    await player.see("code", /with_jump_height\(60\)\s+\.with_wall_jump\(false\)/);
    await player.wait(2);
    await page.keyboard.down("Space");
    await player.see("hero", /airborne at 20, 2\d$/);
    await page.click("#reset");
    await player.see("code", /^(?!.*with_(jump_height|wall_jump))/s);
    await page.press("#uphill_cost", "End");
    await page.press("#uphill_cost", "ArrowLeft");
    await player.see("code", ".with_uphill_cost(1.95)");
  },
);

playTest("the classic switch keeps slope_max, and the other rules for later", async (player) => {
  const { page } = player;
  await page.fill("#step_max", "7");
  await page.fill("#slope_max", "3");
  await page.getByText("Classic", { exact: true }).click();
  await player.see("code", "let rules = Rules::classic(3);");
  assert(await page.isDisabled("#step_max"));
  await page.getByText("Default", { exact: true }).click();
  await player.see("code", /with_slope_max\(3\)\s+\.with_step_max\(7\)/);
});

playTest("the tour plays until a key is pressed", async (player) => {
  await player.page.click("#demo");
  await player.see("hero", /at 1\d\d, /);
  await player.page.keyboard.press("ArrowLeft");
  await player.see("demo", "Watch it play");
});

playTest("air jumps, the dash and wall climbing can be switched on and played", async (player) => {
  const { page } = player;
  await player.drop(room);
  assert(await page.locator(".keys li", { hasText: "dash" }).isHidden());
  await page.fill("#dash_ticks", "10");
  await page.fill("#air_jumps", "1");
  await page.check("#wall_climb");
  await player.see("code", /air_jumps\(1\).*dash_ticks\(10\).*wall_climb\(true\)/s);
  assert(await page.locator(".keys li", { hasText: "dash" }).isVisible());
  await page.press("#screen", "Shift");
  await player.see("hero", /grounded at 6\d, 80/);

  // A jump alone is 28 px high.
  assert((await player.script([15, "Space"], [1], [15, "Space"])) < 80 - 40);

  await player.script([60, "ArrowLeft"]);
  await page.keyboard.down("v");
  await page.keyboard.down("ArrowUp");
  await player.see("hero", /wall-climbing at 12, [1-4]\d/);
});

playTest("a buried spawn gets a warning", async (player) => {
  await player.drop(
    file("buried.txt", `.......\n.......\n#######\n#######\n###@###\n${"#######\n".repeat(5)}`),
  );
  await player.see("spawn", "the spawn at 28, 40 is inside a wall, so the hero starts at 28, 16");
  await player.drop(room);
  assert.equal(await player.text("spawn"), "");
});

playTest("paint on the spawn does not trap the hero after a death", async (player) => {
  const { page } = player;
  await player.drop(
    file("pit.txt", `${"..............\n".repeat(8)}...@..........\n##########....`),
  );
  await player.use("Place");
  await player.clickAt(70, 70);
  await player.use("Paint");
  await page.fill("#radius", "14");
  await player.clickAt(28, 70);
  await player.use("Place");
  await player.clickAt(100, 70);
  await player.see("notice", "Paint covers the start");
  await player.see("hero", /grounded at 28, 5\d/);
  await player.hold("ArrowRight", 20);
  assert((await player.hero()).x > 45);
});
