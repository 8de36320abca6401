// A game in the browser whose frames the tests play by hand.

import * as Phaser from "phaser";
import { init } from "pixelstep";
import { pixelstep } from "pixelstep/phaser";

export function same(got, wanted) {
  const [a, b] = [got, wanted].map((it) => JSON.stringify(it));
  if (a !== b) throw new Error(`${a} is not ${b}`);
}

export function throws(act, pattern) {
  try {
    act();
  } catch (error) {
    if (pattern.test(error.message)) return;
    throw error;
  }
  throw new Error(`${act} did not throw`);
}

await init();
const game = await new Promise((postBoot) => {
  const plugins = { scene: [pixelstep({ gravity: { y: 900 } })] };
  new Phaser.Game({
    type: Phaser.CANVAS,
    width: 320,
    height: 200,
    plugins,
    callbacks: { postBoot },
  });
});
await new Promise(requestAnimationFrame);
game.loop.stop();

/** The tiles are a block, a ramp that rises to the right, and a low slab. */
const picture = game.textures.createCanvas("tiles", 48, 16);
picture.context.fillRect(0, 0, 16, 16);
for (let x = 0; x < 16; x++) picture.context.fillRect(16 + x, 15 - x, 1, x + 1);
picture.context.fillRect(32, 10, 16, 6);
picture.add("ramp", 0, 16, 0, 16, 16);
game.textures.createCanvas("hero", 8, 12);

export function frames(count, milliseconds = 1000 / 60 + 1e-9) {
  for (let frame = 0; frame < count; frame++) game.step(0, milliseconds);
}

const outline = (id, object) => ({ id, objectgroup: { objects: [{ x: 0, y: 0, ...object }] } });
const GIDS = {
  ".": 0,
  "#": 1,
  "/": 2,
  _: 3,
  "\\": 0x80000002,
  7: 0x40000002,
  F: 0xc0000002,
  r: 0xa0000002,
};

/** A map as Tiled saves it, in which every tile collides. */
export function tiled(scene, rows, more = []) {
  const size = { width: rows[0].length, height: rows.length };
  const cell = { tilewidth: 16, tileheight: 16 };
  const tiles = [
    outline(1, {
      y: 16,
      polygon: [
        { x: 0, y: 0 },
        { x: 16, y: -16 },
        { x: 16, y: 0 },
      ],
    }),
    outline(2, more[0] ?? { y: 10, width: 16, height: 6 }),
  ];
  const image = { image: "tiles.png", imagewidth: 48, imageheight: 16, margin: 0, spacing: 0 };
  const layer = {
    type: "tilelayer",
    name: "ground",
    x: 0,
    y: 0,
    opacity: 1,
    visible: true,
    ...size,
  };
  const data = {
    ...size,
    ...cell,
    orientation: "orthogonal",
    version: "1.10",
    layers: [{ ...layer, data: [...rows.join("")].map((it) => GIDS[it]) }],
    tilesets: [{ firstgid: 1, name: "tiles", ...cell, ...image, tiles }],
  };
  scene.cache.tilemap.add("map", { format: Phaser.Tilemaps.Formats.TILED_JSON, data });
  const map = scene.make.tilemap({ key: "map" });
  return map.createLayer("ground", map.addTilesetImage("tiles")).setCollisionByExclusion([-1]);
}

export function run(play) {
  const scene = game.scene.add("test", {}, true);
  frames(1);
  try {
    const { pixelstep } = scene;
    const box = (x, y, width, height) => scene.add.rectangle(x, y, width, height).setOrigin(0);
    play({
      scene,
      pixelstep,
      add: pixelstep.add,
      box,
      floor: (options) => pixelstep.add.platform(box(0, 100, 320, 16), options),
      /** Its position is between its feet. */
      hero: (x, y, options) =>
        pixelstep.add.sprite(x, y, "hero", undefined, options).setOrigin(0.5, 1),
    });
  } finally {
    game.scene.isProcessing = false;
    game.scene.remove("test");
  }
}
