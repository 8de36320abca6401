import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { playTest } from "./browser.js";

const samples = join(import.meta.dirname, "..", "..", "levels");
const folder = mkdtempSync(join(tmpdir(), "playground-"));
after(() => rmSync(folder, { recursive: true }));

/**
 * @param {string} name
 * @param {string} text
 */
function file(name, text) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

/** A room 192 px wide that fits on the screen, with the hero at 20, 80. */
const room = file(
  "room.txt",
  `${`#${".".repeat(22)}#\n`.repeat(9)}#.@${".".repeat(20)}#\n${"#".repeat(24)}`,
);

/** @param {string} layer */
const map = (
  layer,
) => `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" source="../art/rock.tsx"/>
  <layer name="${layer}" width="2" height="1"><data encoding="csv">1,1</data></layer>
  <layer name="Sky" width="2" height="1"><data encoding="csv">0,1</data></layer>
</map>`;
const cave = file("game/maps/cave.tmx", map("Ground"));
const rock = file(
  "game/art/rock.tsx",
  '<tileset name="rock" tilewidth="8" tileheight="8" tilecount="1"/>',
);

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

playTest("a dropped Tiled map loads and can be played", async (player) => {
  await player.drop(...["tiles.png", "tiles.tsx", "lifts.tmx"].map((name) => join(samples, name)));
  await player.see("report", "moving platform");
  await player.see("caption", "Your level");
  const start = await player.hero();
  await player.hold("d", 10);
  assert((await player.hero()).x > start.x);
});

playTest("a dropped folder loads", async (player) => {
  await player.drop(join(folder, "game"));
  await player.see("report", "Ground");
  assert.equal(await player.page.inputValue("#file"), "game/maps/cave.tmx");
});

playTest("a JSON map is found among JSON tilesets", async (player) => {
  const size = { tilewidth: 8, tileheight: 8, width: 1, height: 1 };
  const layers = [{ type: "tilelayer", name: "Ground", data: [1], ...size }];
  const tilesets = [{ firstgid: 1, source: "a.json" }];
  await player.drop(
    file("a.json", JSON.stringify({ type: "tileset", name: "a", tilecount: 1, ...size })),
    file(
      "b.json",
      JSON.stringify({ type: "map", orientation: "orthogonal", layers, tilesets, ...size }),
    ),
  );
  await player.see("report", "Ground");
  assert.equal(await player.page.inputValue("#file"), "b.json");
});

playTest("a missing tileset is named, and can be dropped afterwards", async (player) => {
  await player.page.setInputFiles("#files", cave);
  await player.see("error", /rock\.tsx: drop that file too/);
  await player.drop(rock);
  await player.see("report", "Ground");
  assert(await player.page.isHidden("#error"));
});

playTest("a bad file shows its error, and the game goes on", async (player) => {
  const [start, caption] = [await player.hero(), await player.text("caption")];
  await player.drop(file("broken.txt", "@.\n#?"));
  await player.see("error", "broken.txt: line 2, column 2");
  assert.equal(await player.text("caption"), caption);
  await player.hold("ArrowRight", 10);
  assert((await player.hero()).x > start.x);
});

playTest("names from a file stay text, and a selector picks the collision", async (player) => {
  const { page } = player;
  await player.drop(file("<img src=x>.tmx", map("&lt;img src=y&gt;")), rock);
  await player.see("error", /<img src=x>\.tmx.*<img src=y>/);
  await page.fill("#solid", "layer:<img src=y>");
  await page.press("#solid", "Enter");
  await player.see("report", "<img src=y>");
  assert.equal(await player.text("file"), "<img src=x>.tmx");
  assert.equal(await page.locator("main img").count(), 0);
});
