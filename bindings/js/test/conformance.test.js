// The results that Rust gives, from both modules.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Controller, init, Shape, World } from "pixelstep";
import * as levels from "pixelstep/levels";

const file = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url));
const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const shape = (rows) =>
  Shape.fromAlpha(
    rows[0].length,
    rows.length,
    Uint8Array.from(rows.join(""), (it) => (it === "#" ? 255 : 0)),
  );

async function replay(halfWay) {
  const scene = JSON.parse(file("bindings/replay/scene.json"));
  let world = new World();
  const ids = {};
  for (const { name, kind, rows, at } of scene.colliders) {
    ids[name] = world.add(camel(kind), shape(rows), { x: at[0], y: at[1] });
  }
  const feel = Object.fromEntries(
    Object.entries(scene.feel).map(([name, it]) => [camel(name), it]),
  );
  let hero = new Controller(ids.hero, { feel });
  for (const step of scene.steps) {
    const brush = step.carve && shape(step.carve);
    if (brush) {
      await halfWay?.();
      assert(world.carve(ids.ground, brush, ...step.at) > 0);
    }
    if (step.reload)
      ({
        world,
        controllers: [hero],
      } = World.load(world.save([hero])));
    for (let tick = 0; tick < step.ticks; tick++) {
      world.movePlatform(ids.lift, ...step.lift);
      hero.update(world, step.buttons);
      world.moveBody(ids.crate, ...scene.crate_velocity);
    }
    assert.deepEqual(
      [Object.values(world.position(ids.hero)), world.checksum()],
      [step.hero, step.checksum],
    );
  }
}

function classicTraces() {
  let count = 0;
  for (const line of String(file("crates/pixelstep/tests/data/classic.jsonl")).trim().split("\n")) {
    const { name, terrain, origin, body, start, slope_max, moves, expect } = JSON.parse(line);
    const world = new World();
    world.addSolid(shape(terrain), { x: origin[0], y: origin[1] });
    const rules = { style: "classic", slopeMax: slope_max };
    const hero = world.addBody(shape(body), { x: start[0], y: start[1], rules });
    const got = moves.map(([vx, vy]) => {
      const { x, y, blockedX, blockedY } = world.moveBody(hero, vx, vy);
      return [x, y, blockedX ? 0 : vx, blockedY ? 0 : vy];
    });
    assert.deepEqual(got, expect, name);
    count += got.length;
  }
  assert.equal(count, 120 * 60);
}

test("before `init`, a call says so", () => {
  assert.throws(() => new World(), /call `await init\(\)` first/);
  assert.throws(() => levels.Level.fromText("@"), /`init\(\)` of "pixelstep\/levels"/);
});

test("`init` refuses the wrong module, and can be tried again", async () => {
  const wasm = (name) => new URL(import.meta.resolve(`pixelstep/${name}.wasm`));
  await assert.rejects(init(wasm("levels")), /not pixelstep's core.wasm/);
  await assert.rejects(init(new Uint8Array(8)), /magic word/);
  await assert.rejects(init(new Response("", { status: 404 })), /answered 404/);
  await assert.rejects(init("no-such.wasm"), /no such file/);
  await Promise.all([init(await WebAssembly.compile(readFileSync(wasm("core")))), init()]);
});

test("the core module gives the replay's checksums", () => replay());
test("the core module gives the classic traces", classicTraces);

test("a save of version 1 opens", () => {
  const { world, controllers } = World.load(file("bindings/common/tests/save-v1.bin"));
  assert.deepEqual(world.colliders(), [controllers[0].body]);
  assert.deepEqual(
    world.save(controllers).subarray(0, 17),
    new TextEncoder().encode("pixelstep world\n\x01"),
  );
});

test("the replay goes on when the second module starts in the middle of it", () =>
  replay(levels.init));
test("the second module gives the replay's checksums", () => replay());
test("the second module gives the classic traces", classicTraces);
