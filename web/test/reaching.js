// Click-to-go, and the overlay of reachable ground.

import assert from "node:assert/strict";
import { playTest } from "./browser.js";
import { file } from "./fixtures.js";

/** The hero jumps 28 px. The plank on the left is 24 px up, and the one on the right 56 px. */
const shelves = file(
  "shelves.txt",
  `${"........................\n".repeat(3)}................------..
${"........................\n".repeat(3)}....---.................
........................
.@......................
########################`,
);

const [REACHED, UNREACHED] = ["93,242,255", "255,79,154"];

/**
 * Waits for the search, and gives the picture's colour just above the high plank.
 * @param {import("./browser.js").Player} player
 */
async function markOnHighPlank(player) {
  await player.wait(2);
  await player.see("search", "of the ground from");
  return player.page.locator("#screen").evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
    const [left = 0, top = 0] = String(canvas.dataset.corner).split(",").map(Number);
    return canvas
      .getContext("2d")
      ?.getImageData(150 - left, 23 - top, 1, 1)
      .data.slice(0, 3)
      .join();
  });
}

playTest("a click sends the hero there, or as near as it can get", async (player) => {
  await player.drop(shelves);
  await player.clickAt(44, 40);
  await player.see("hero", "grounded at 44, 56");
  await player.clickAt(150, 15);
  await player.see("notice", "No route found");
  await player.page.fill("#jump_height", "60");
  await player.clickAt(150, 15);
  await player.see("hero", "grounded at 150, 24");
  assert.equal(await player.text("notice"), "");
});

playTest("a route waits for a lift, and rides it over a gap too wide to jump", async (player) => {
  const ferry = `<map orientation="orthogonal" width="40" height="12" tilewidth="8" tileheight="8">
  <objectgroup name="Collision">
    <object id="1" x="0" y="64" width="40" height="32"/>
    <object id="2" x="240" y="64" width="80" height="32"/>
  </objectgroup>
  <objectgroup name="Things">
    <object id="3" name="player" x="20" y="64"><point/></object>
    <object id="4" x="48" y="64"><polyline points="0,0 160,0"/></object>
    <object id="5" class="moving_platform" x="48" y="64" width="24" height="4"><properties>
      <property name="path" type="object" value="4"/><property name="speed" type="float" value="2"/>
    </properties></object>
  </objectgroup>
</map>`;
  await player.drop(file("ferry.tmx", ferry));
  await player.see("hero", "grounded at 20, 64");
  await player.clickAt(290, 50);
  await player.see("hero", "grounded at 290, 64");
});

playTest("the overlay follows the sliders and the paint", async (player) => {
  const { page } = player;
  await player.drop(shelves);
  await page.check("#reach");
  assert.equal(await markOnHighPlank(player), UNREACHED);
  await page.fill("#air_jumps", "2");
  assert.equal(await markOnHighPlank(player), REACHED);
  await player.see("search", "100% of the ground from the start");
  await page.click("#unset-air_jumps");
  assert.equal(await markOnHighPlank(player), UNREACHED);
  await player.use("Paint");
  await player.clickAt(90, 50);
  assert.equal(await markOnHighPlank(player), REACHED);
  await page.click("#undo");
  assert.equal(await markOnHighPlank(player), UNREACHED);
});

playTest("the hero explores the designer's level by itself", async (player) => {
  await player.drop(shelves);
  await player.page.click("#demo");
  await player.see("hero", /grounded at \d+, 56/);
  await player.see("demo", "Take over");
});

playTest("the game can be played during a long search, and a new level ends it", async (player) => {
  const floors = ["....", "....", "--..", "....", "....", "..--"].map((row) => row.repeat(500));
  const rows = [...Array(30).fill(floors).flat(), "", "", ".@", "#".repeat(2000)];
  await player.drop(file("huge.txt", rows.join("\n")));
  await player.page.check("#reach");
  await player.see("search", /Searching: \d/);
  const start = await player.hero();
  await player.script([30, "ArrowRight"]);
  assert((await player.hero()).x > start.x + 30);
  assert.match(await player.text("search"), /Searching/);
  await player.drop(shelves);
  assert.equal(await markOnHighPlank(player), UNREACHED);
});
