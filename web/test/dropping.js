// The designer's own files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { playTest } from "./browser.js";
import {
  cave,
  file,
  folder,
  gameMaker,
  ldtk,
  map,
  picture,
  ROCK,
  rock,
  samples,
  studio1,
  tiled,
} from "./fixtures.js";

const LIFTS = ["lifts.tmx", "tiles.tsx", "tiles.png"];

for (const order of ["012", "021", "102", "120", "201", "210"]) {
  const names = Array.from(order, (index) => LIFTS[Number(index)] ?? "");
  playTest(`a map loads from ${names.join(", then ")}`, async (player) => {
    for (const name of names) await player.drop(join(samples, name));
    await player.see("caption", "lifts.tmx");
    await player.see("report", "moving platform");
    assert(await player.page.isHidden("#error"));
    assert.deepEqual(await player.levels(), ["lifts.tmx"]);
    await player.hold("d", 10);
    assert((await player.hero()).x > 56);
  });
}

playTest("an edited map and a repaired tileset can be dropped again", async (player) => {
  const tileset = file("edited/art/rock.tsx", ROCK.slice(0, -9));
  const level = file("edited/maps/cave.tmx", map("Ground"));
  await player.drop(join(folder, "edited"));
  await player.see("error", "rock.tsx");
  await player.drop(file("edited/art/rock.tsx", ROCK));
  await player.see("report", "Ground");
  file("edited/art/rock.tsx", "A change that has not been dropped.");
  await player.drop(file("edited/maps/cave.tmx", map("Terrain")));
  await player.see("report", "Terrain");
  assert.deepEqual(await player.levels(), ["edited/maps/cave.tmx"]);
  await player.drop(tileset, level);
  await player.see("error", "rock.tsx");
});

playTest("LDtk level files can come before and after their project", async (player) => {
  const { project, parts } = ldtk();
  const [hill = "", lake = ""] = parts;
  await player.drop(lake);
  await player.see("notice", "Lake.ldtkl is kept");
  await player.drop(project);
  await player.see("caption", "world.ldtk: Lake");
  await player.see("report", "Hill.ldtkl: drop that file too");
  await player.drop(hill);
  await player.see("report", "HillRock");
  await player.drop(lake);
  await player.see("report", "LakeRock");
  await player.page.check("[name=whole_world]");
  await player.see("caption", "world.ldtk: the whole world");
});

playTest("a bad file leaves the list of levels", async (player) => {
  const { project, parts } = ldtk();
  await player.drop(project, ...parts);
  for (const name of ["bad.tmx", "bad.txt", "bad.zip", "world.ldtk"]) {
    await player.drop(file(`bad/${name}`, "?"));
    await player.see("error", name);
    assert.deepEqual((await player.levels()).slice(0, 2), ["Hill", "Lake"]);
  }
  await player.drop(project);
  await player.page.selectOption("#level", "Lake");
  await player.see("caption", "world.ldtk: Lake");
});

playTest("a folder lists all its levels and nothing else", async (player) => {
  const mask = await picture(player, 80, 40);
  file("masks/README.txt", "These are the levels.");
  file("masks/hill.png", mask);
  await player.drop(join(folder, "masks"));
  await player.see("caption", "hill.png");

  for (const name of LIFTS) file(`mixed/${name}`, readFileSync(join(samples, name)));
  file("mixed/README.txt", "These are the levels.");
  file("mixed/package.json", { name: "game" });
  file("mixed/Cargo.toml", '[package]\nversion = "1.0.0"');
  file("mixed/screenshot.png", readFileSync(join(samples, "../docs/images/playground.png")));
  file("mixed/more/dale.png", mask);
  file("mixed/more/yard.txt", "@.\n##");
  await player.drop(join(folder, "mixed"));
  await player.see("caption", "lifts.tmx");
  const levels = [
    "mixed/lifts.tmx",
    "mixed/more/yard.txt",
    "masks/hill.png",
    "mixed/more/dale.png",
  ];
  assert.deepEqual(await player.levels(), levels);
});

playTest("GameMaker projects load, with their rooms", async (player) => {
  await player.drop(gameMaker());
  await player.see("hero", "grounded at 8, 48");
  assert.deepEqual(await player.levels(), ["rOne", "rTwo"]);
  await player.page.selectOption("#level", "rTwo");
  await player.see("hero", "grounded at 40, 48");
  await player.drop(studio1());
  await player.see("caption", "Old.project.gmx");
  await player.see("hero", /grounded at [123]\d, 48/);
});

playTest("a Tiled world finds its maps by a pattern, in any order", async (player) => {
  const patterns = [{ regexp: "m(\\d)_(\\d)\\.tmx", multiplierX: 16, multiplierY: 8 }];
  await player.drop(file("tiled/all.world", { type: "world", patterns }));
  await player.drop(file("tiled/m0_0.tmx", map("Ground")), file("tiled/m1_0.tmx", map("Terrain")));
  await player.drop(rock);
  await player.see("caption", "all.world: m0_0.tmx");
  await player.page.check("[name=whole_world]");
  await player.see("caption", "all.world: the whole world");
});

playTest("a Tiled project gives a map its classes", async (player) => {
  const members = [{ name: "solid", type: "bool", value: true }];
  const propertyTypes = [{ name: "Stuff", type: "class", members }];
  await player.drop(file("classy.tmx", map('Odd" class="Stuff')), rock);
  assert(!(await player.text("report")).includes('solid: 2 whole tiles in layer "Odd"'));
  await player.drop(file("game.tiled-project", { propertyTypes }));
  await player.see("report", 'solid: 2 whole tiles in layer "Odd"');
});

playTest("the options reach the loader, and stay with their file", async (player) => {
  const { page } = player;
  await player.drop(cave, rock);
  await page.getByText("More options").click();
  await page.check("[name=keep_defaults]");
  await player.type("sensor", "water=layer:Sky");
  await player.see("report", /solid.*"Ground".*sensor "water"|sensor "water".*solid.*"Ground"/);
  await player.drop(...LIFTS.map((name) => join(samples, name)));
  await player.see("caption", "lifts.tmx");
  assert.equal(await page.inputValue("[name=sensor]"), "");
  await page.selectOption("#level", "cave.tmx");
  await player.see("report", 'sensor "water"');
  assert.equal(await page.inputValue("[name=sensor]"), "water=layer:Sky");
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
  assert.deepEqual(await player.levels(), ["b.json"]);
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
  await player.type("solid", "layer:<img src=y>");
  await player.see("report", "<img src=y>");
  assert.deepEqual(await player.levels(), ["<img src=x>.tmx"]);
  assert.equal(await page.locator("main img").count(), 0);
});

playTest("a picture of the map that is playing asks for nothing more", async (player) => {
  await player.drop(file("plain/plain.tmx", tiled({ picture: "art.png" })));
  await player.drop(file("plain/art.png", await picture(player, 16, 8)));
  await player.see("caption", "plain.tmx");
  assert.equal(await player.text("notice"), "");
});

playTest("a damaged JSON map is named, and its picture is no mask", async (player) => {
  const layers = [{ type: "tilelayer", name: "Ground", data: [1, 1, 1] }];
  const whole = JSON.stringify({ height: 1, layers, tilesets: [{ image: "art.png" }] });
  const art = file("cut/art.png", await picture(player, 80, 80));
  const caption = await player.text("caption");
  for (const length of [60, 8, 0]) {
    await player.drop(file(`cut/cut${length}.json`, whole.slice(0, length)), art);
    await player.see("error", `cut${length}.json`);
    assert.equal(await player.text("caption"), caption);
  }
  assert(!(await player.levels()).includes("art.png"));
});

for (const [broken, content] of /** @type {const} */ ([
  ["b.tmx", tiled().slice(0, -30)],
  ["b.json", '{"layers": [{'],
  ["b.tsx", ROCK.slice(0, -9)],
])) {
  playTest(`a folder with a damaged ${broken} plays, and names it`, async (player) => {
    file(`${broken}s/a.tmx`, tiled());
    file(`${broken}s/c.tmx`, tiled({ tileset: "b.tsx" }));
    file(`${broken}s/b.tsx`, ROCK);
    file(`${broken}s/${broken}`, content);
    await player.drop(join(folder, `${broken}s`));
    await player.see("error", `${broken}s/${broken}`);
    await player.see("caption", "a.tmx");
  });
}

playTest("a map that was passed over is named", async (player) => {
  await player.drop(file("a.tmx", tiled({ layers: ["Sky", "Far"] })), file("b.tmx", tiled()));
  await player.see("caption", "b.tmx");
  await player.see("report", "passed over: a.tmx");
});

playTest("a damaged copy leaves the good one, with its options", async (player) => {
  const [good, tileset] = [tiled({ tileset: "rock.tsx" }), file("good/rock.tsx", ROCK)];
  await player.drop(file("good/a.tmx", good), tileset);
  await player.type("solid", "layer:Sky");
  const saved = await player.save();
  assert.match(saved, /layer:Sky/);
  for (const [name, content] of /** @type {const} */ ([
    ["a.tmx", good.slice(0, -30)],
    ["a.tmx", good.replace("1,1", "1,x")],
    ["a.tmx", ""],
    ["rock.tsx", "<tileset"],
    ["a copy.tmx", good.slice(0, -30)],
  ])) {
    await player.drop(file(`copy/${name}`, content));
    await player.see("error", name);
    assert.equal(await player.option("solid"), "layer:Sky");
    assert.equal(await player.save(), saved);
    await player.page.selectOption("#level", { index: 0 });
    await player.page.selectOption("#level", "a.tmx");
    await player.settle();
    await player.see("caption", "a.tmx");
    assert(await player.page.isHidden("#error"));
  }
});

playTest("a level that is picked in a whole world gets the hero", async (player) => {
  const { project, parts } = ldtk();
  await player.drop(project, ...parts);
  await player.page.check("[name=whole_world]");
  for (const [name, left] of /** @type {const} */ ([
    ["Lake", 32],
    ["Hill", 0],
  ])) {
    await player.page.selectOption("#level", name);
    await player.settle();
    await player.wait(2);
    const { x } = await player.hero();
    assert(x >= left && x < left + 32, `${name}: ${x}`);
  }
});

playTest("a renamed level leaves the list", async (player) => {
  const { project, parts } = ldtk();
  await player.drop(project, ...parts);
  await player.page.selectOption("#level", "Lake");
  await player.settle();
  const renamed = readFileSync(project, "utf8").replace('"Lake"', '"Pond"');
  await player.drop(file("renamed/world.ldtk", renamed));
  assert(await player.page.isHidden("#error"));
  assert.deepEqual(await player.levels(), ["Hill", "Pond"]);
});

playTest("the report's advice is a button that settles it", async (player) => {
  await player.drop(file("advice.tmx", tiled({ layers: ["Ground", "Bridge"] })));
  await player.see("report", "Bridge");
  assert(!(await player.text("report")).includes("--"));
  await player.press("One way: layer:Bridge");
  assert.equal(await player.option("one_way"), "layer:Bridge");
  assert(await player.page.isChecked("[name=keep_defaults]"));
  await player.see(
    "report",
    /solid.*"Ground".*one-way.*"Bridge"|one-way.*"Bridge".*solid.*"Ground"/,
  );
  assert.equal(await player.page.locator("#report .warning").count(), 0);
});
