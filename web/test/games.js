// Several games on one page. Each has its own files, options and paint.

/** @import { Player } from "./browser.js" */
import assert from "node:assert/strict";
import { join } from "node:path";
import { playTest } from "./browser.js";
import { file, folder, gameMaker, picture, tiled } from "./fixtures.js";

const FOREST = { layers: ["Ground", "Leaves"], picture: "forest.png" };
const forest = file("forest/assets/level1.tmx", tiled(FOREST));
const space = file(
  "space/assets/level1.tmx",
  tiled({ layers: ["Floor", "Leaves"], picture: "space.png", width: 9 }),
);

/** @param {string} name Its one tile is a sensor of this name. */
const tileset = (name) =>
  `<tileset tilewidth="8" tileheight="8" tilecount="1"><tile id="0" type="${name}"/></tileset>`;

/** @param {Player} player */
async function correct(player) {
  await player.type("solid", "layer:Leaves; layer:Ground");
  await player.use("Paint");
  await player.clickAt(40, 4);
}

/**
 * @param {Player} player
 * @param {boolean} expected
 */
async function assertCorrected(player, expected) {
  assert(await player.page.isHidden("#error"));
  assert.equal(await player.option("solid"), expected ? "layer:Leaves; layer:Ground" : "");
  assert.equal(await player.page.isEnabled("#undo"), expected);
}

for (const [how, pathOf] of /** @type {const} */ ([
  ["loose", (/** @type {string} */ path) => path],
  ["in folders of one name", (/** @type {string} */ path) => join(path, "..")],
])) {
  playTest(`two maps of one name, dropped ${how}, keep their own work`, async (player) => {
    await player.drop(pathOf(forest));
    await correct(player);
    await player.drop(pathOf(space));
    await assertCorrected(player, false);
    await player.type("scale", "2");
    assert.match((await player.levels()).join(), /level1\.tmx,.*level1\.tmx \(game 2\)$/);
    await player.page.selectOption("#level", { index: 1 });
    await player.settle();
    await assertCorrected(player, true);
    assert.equal(await player.option("scale"), "");

    await player.reload();
    await player.drop(space);
    await assertCorrected(player, false);
    assert.equal(await player.option("scale"), "2");
    await player.drop(forest);
    await assertCorrected(player, true);
  });
}

playTest("an edited map keeps its work, also over a reload", async (player) => {
  await player.drop(join(folder, "forest"));
  await correct(player);
  await player.drop(file("edit/level1.tmx", tiled({ ...FOREST, width: 10 })));
  await assertCorrected(player, true);
  assert.deepEqual(await player.levels(), ["forest/assets/level1.tmx"]);
  await player.reload();
  await player.drop(file("edit/level1.tmx", tiled({ ...FOREST, width: 11 })));
  await assertCorrected(player, true);
});

playTest("options pass to a map of the same game, and to no other", async (player) => {
  await player.drop(forest);
  await player.type("solid", "layer:Leaves");
  await player.type("scale", "2");
  await player.drop(file("other.tmx", tiled({ ...FOREST, picture: "other.png" })));
  assert.deepEqual([await player.option("solid"), await player.option("scale")], ["", ""]);
  await player.drop(file("level2.tmx", tiled({ ...FOREST, width: 12 })));
  assert.deepEqual(
    [await player.option("solid"), await player.option("scale")],
    ["layer:Leaves", "2"],
  );

  file("both/a/one.tmx", tiled({ picture: "a.png" }));
  file("both/b/two.tmx", tiled({ picture: "b.png" }));
  await player.drop(join(folder, "both"));
  await player.type("scale", "3");
  await player.page.selectOption("#level", "both/b/two.tmx");
  await player.see("caption", "two.tmx");
  assert.equal(await player.option("scale"), "");
});

playTest("a settings file's options go to the next map only", async (player) => {
  await player.drop(file("big.toml", "version = 1\n[level]\nscale = 2"));
  await player.drop(forest);
  assert.equal(await player.option("scale"), "2");
  await player.reload();
  await player.drop(space);
  assert.equal(await player.option("scale"), "");
});

playTest("a game uses its own tileset, or says that it has none", async (player) => {
  const map = (/** @type {string} */ name, /** @type {string} */ layer) =>
    file(`${name}/${name}.tmx`, tiled({ layers: ["Ground", layer], tileset: "tiles.tsx" }));
  const own = (/** @type {string} */ name) => file(`${name}/tiles.tsx`, tileset(name));
  await player.drop(map("ladder", "Sky"), own("ladder"));
  await player.drop(map("water", "Sky"), own("water"));
  for (const name of ["ladder", "water"]) {
    await player.page.selectOption("#level", `${name}.tmx`);
    await player.settle();
    await player.type("solid", `class:${name}`);
    assert(await player.page.isHidden("#error"), name);
  }
  map("hazard", "Sky");
  await player.drop(file("bare.tmx", tiled({ layers: ["Floor"], tileset: "tiles.tsx" })));
  await player.see("error", "tiles.tsx: drop that file too");
  await player.drop(join(folder, "water"));
  await player.drop(join(folder, "hazard"));
  await player.see("error", "hazard/tiles.tsx: drop that file too");
});

playTest("a project does not get another's room", async (player) => {
  const other = gameMaker("other", "rooms/rTwo/rTwo.yy");
  await player.drop(gameMaker());
  await player.drop(other);
  await player.page.selectOption("#level", { index: 4 });
  await player.see("error", "other/rooms/rTwo/rTwo.yy: drop that file too");
});

playTest("a mask can have the name of another game's picture", async (player) => {
  const art = file("forest/forest.png", await picture(player, 16, 8));
  await player.drop(forest, art);
  await player.drop(file("mask/forest.png", await picture(player, 80, 40)));
  await player.see("caption", "forest.png");
  assert.deepEqual(await player.levels(), ["level1.tmx", "forest.png"]);
});

playTest("one click mends a wrong guess, either way", async (player) => {
  await player.drop(forest);
  await correct(player);
  await player.drop(file("twin/level1.tmx", tiled({ ...FOREST, width: 20 })));
  await player.press("It is another game");
  await assertCorrected(player, false);
  await player.page.selectOption("#level", { index: 1 });
  await player.see("report", "8 whole tiles");
  await assertCorrected(player, true);

  await player.reload();
  await player.drop(forest);
  await player.drop(file("redone/level1.tmx", tiled({ ...FOREST, picture: "new.png", width: 30 })));
  await assertCorrected(player, false);
  await player.press("It is the same game");
  await player.see("report", "30 whole tiles");
  await assertCorrected(player, true);
});

playTest("what was kept by path alone comes back to the map that it fits", async (player) => {
  await player.page.evaluate(() => {
    const stroke = '[{"points":[[40,4],[40,4]],"radius":6,"erase":false}]';
    const kept = {
      hero: JSON.stringify("version = 1\n\n[feel]\nair_jumps = 2\n"),
      "paint:": stroke,
      "options:assets/level1.tmx": '{"solid":["layer:Leaves","layer:Ground"]}',
      'paint:["assets/level1.tmx","level1.tmx",1]': stroke,
    };
    for (const [key, text] of Object.entries(kept)) localStorage.setItem(`pixelstep:${key}`, text);
  });
  await player.reload();
  assert.equal(await player.page.inputValue("#air_jumps"), "2");
  assert(await player.page.isEnabled("#undo"));
  await player.drop(space);
  await assertCorrected(player, false);
  await player.drop(forest);
  await assertCorrected(player, true);
});
