import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Controller, init, memoryBytes, Shape, World } from "pixelstep";

await init();

/** Plays in a new world, and gives all that it made. */
function play(moves) {
  const [world, level, shape] = [new World(), Shape.ellipse(2000, 400), Shape.rect(8, 12)];
  world.addSolid(level);
  const hero = new Controller(world.addBody(shape, { x: 900, y: -20 }));
  for (let tick = 0; tick < moves; tick++) hero.update(world, tick % 200 < 100 ? 2 : 17);
  assert.throws(() => world.addBody(shape, { rules: { slopeMax: 999 } }));
  const { world: loaded, controllers } = World.load(world.save([hero]));
  return [world, level, shape, hero, world.clone(), loaded, ...controllers];
}

test("memory is flat over a million moves in a thousand worlds", () => {
  const sizes = Array.from({ length: 1000 }, () => {
    for (const it of play(1000)) it.free();
    return memoryBytes();
  });
  assert.equal(sizes.at(-1), sizes[10]);
});

test("the garbage collector frees what a game does not", async () => {
  setFlagsFromString("--expose-gc");
  const [collect, sizes] = [runInNewContext("gc"), []];
  for (let round = 0; round < 20; round++) {
    for (let worlds = 0; worlds < 10; worlds++) play(1);
    collect();
    for (let turn = 0; turn < 10; turn++) await setImmediate();
    sizes.push(memoryBytes());
  }
  assert(sizes.at(-1) < 1.5 * sizes[4], String(sizes));
});
