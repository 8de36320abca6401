// A mistake throws an error that names it, and changes nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { bounce, Controller, init, Shape, World } from "pixelstep";

await init();

const [world, box] = [new World(), Shape.rect(8, 12)];
const ground = world.addSolid(Shape.rect(100, 8), { y: 12 });
const [body, stale] = [world.addBody(box), world.addBody(box)];
world.remove(stale);
const hero = new Controller(body);
const [freedWorld, freedShape, freedHero] = [new World(), Shape.rect(1, 1), new Controller(body)];
for (const it of [freedWorld, freedShape, freedHero, freedWorld]) it.free();
const state = () => [world.checksum(), hero.checksum(), box.pixelCount];

const MISTAKES = [
  [() => world.moveBody(stale, 0, 0), new RegExp(`collider ${stale} is stale`)],
  [() => new World().moveBody(body, 0, 0), /is stale: it was removed, or was never in this world/],
  [() => new Controller(stale).update(world), /is stale/],
  [() => world.moveBody(ground, 0, 0), new RegExp(`collider ${ground} is the wrong kind`)],
  [() => world.moveBody(7, 0, 0), /7 is not an id/],
  [() => world.moveBody(body + 0.5, 0, 0), /`id` must be a collider's id/],
  [() => world.moveBody(body, Number.NaN, 0), /`vx` must be a finite number, not NaN/],
  [() => world.moveBody(body, { x: 1, y: 1 }), /`vx` .* not an instance of Object/],
  [() => world.moveBody(body, 1), /`vy` .* not undefined/],
  [() => world.moveBody(body, 1e300, 0), /over 8192 px a tick/],
  [() => world.movePlatformTo(ground, 1e12, 0), /out of range/],
  [() => world.teleport(body, 1.5, 0), /`x` must be a whole number .* not 1.5/],
  [() => world.teleport(body, 0, 2 ** 32), /`y` must be a whole number/],
  [() => world.addBody(box, { X: 1 }), /unknown key "X": did you mean `x`/],
  [() => world.addBody(box, 50, 100), /`options` must be an object, not 50/],
  [() => world.addSolid(box, { rules: {} }), /unknown key "rules"/],
  [() => world.addBody(box, { rules: { slope_max: 1 } }), /did you mean `slopeMax`/],
  [
    () => world.addBody(box, { rules: { slopeMax: 256 } }),
    /`slopeMax` is out of range: its limit is 255/,
  ],
  [() => world.addBody(box, { rules: { slopeMax: 1.5 } }), /`slopeMax` must be a whole number/],
  [
    () => world.addBody(box, { rules: { style: "top_down" } }),
    /one of "platformer", "classic", "topDown"/,
  ],
  [() => world.addBody(box, { tag: -1n }), /`tag`/],
  [() => world.addBody(Shape.rect(5000, 1)), /at most 4096 px/],
  [() => world.add("wall", box), /`kind` must be one of/],
  [() => world.setShape(body, Shape.rect(8, 20)), new RegExp(`would overlap collider ${ground}`)],
  [() => world.attach(body, body), /cannot be attached to itself/],
  [
    () => world.moveBouncing(body, 0, 1, { bounciness: 2 }),
    /`bounciness` must be a number from 0 to 1/,
  ],
  [() => world.overlaps(body, { kinds: ["solids"] }), /`kinds\[0\]`/],
  [
    () => world.overlaps(body, { excluding: Array.from({ length: 9 }, (_, it) => body + it) }),
    /at most 8/,
  ],
  [() => bounce({ x: 3, y: 4 }, 1, 1, { bounciness: 1 }), /one pixel long/],
  [() => hero.update(world, { jump: 1 }), /`jump` must be true or false, not 1/],
  [() => hero.update(world, { jumps: true }), /unknown key "jumps"/],
  [() => hero.update({ right: true }), /`world` must be a World/],
  [() => hero.setFeel({ runSpeed: -1 }), /`runSpeed` is out of range: its limit is 0/],
  [() => hero.setFeel({ runSpeed: null }), /`runSpeed` must be a finite number, not null/],
  [() => hero.setFeel({ waterDrag: 1.5 }), /`waterDrag` is out of range: its limit is 1/],
  [() => hero.hook(world, ground, 9000, 0), /a rope must be at most/],
  [() => freedWorld.checksum(), /this World has been freed/],
  [() => hero.update(freedWorld), /this World has been freed/],
  [() => world.addSolid(freedShape), /this Shape has been freed/],
  [() => world.save([hero, freedHero]), /this Controller has been freed/],
  [() => World.load(world.save().subarray(0, 30)), /damaged/],
  [() => World.load("pixelstep"), /`bytes` must be a Uint8Array/],
  [() => new World({ gravity: 1 }), /not made by `new World` with those arguments/],
  [() => new Shape(8, 12), /not made by `new Shape`/],
  [() => Shape.rect(0, 1), /`width` must be a whole number from 1 to 65536, not 0/],
  [() => Shape.fromAlpha(2, 2, new Uint8Array(16)), /16 bytes are not 2x2 pixels/],
  [() => Shape.fromAlpha(1, 1, new Float32Array(1)), /not an instance of Float32Array/],
  [() => Shape.fromFn(65_536, 65_536, () => true), /`width \* height`/],
  [() => Shape.fromText("#x"), /line 1, column 2/],
  [
    () =>
      Shape.polygon([
        [0, 0],
        [1.5, 2],
        [0, 2],
      ]),
    /`corners\[1\].x`/,
  ],
  [() => Shape.polygon([]), /size cannot be/],
];

for (const [mistake, message] of MISTAKES) {
  test(String(mistake).slice(6), () => {
    const before = state();
    assert.throws(mistake, (error) => error instanceof Error && message.test(error.message));
    assert.deepEqual(state(), before);
  });
}

test("no method takes nonsense for any argument", () => {
  const calls = [
    [
      world,
      {
        moveBody: [body, 0, 0],
        previewMove: [body, 0, 0],
        moveStraight: [body, 0, 0],
        moveBouncing: [body, 0, 0, { bounciness: 0 }],
        moveAlong: [body, 0],
        moveAlongFloor: [body, 0],
        movePlatform: [ground, 0, 0],
        movePlatformTo: [ground, 0, 12],
        turnPlatformTo: [ground, 0],
        reshapePlatform: [ground, Shape.rect(100, 8)],
        dropThrough: [body],
        unstick: [body, 1],
        teleport: [body, 0, 0],
        setRules: [body, {}],
        setTag: [body, 0],
        setLayers: [body, 1],
        setMask: [body, 1],
        setEnabled: [body, true],
        setDown: [body, "bottom"],
        setSurfaceSpeed: [ground, 0],
        setShape: [body, box],
        fitShape: [body, box],
        carve: [ground, box, 0, 0],
        fill: [ground, box, 0, 0],
        attach: [body, ground],
        fasten: [body, ground],
        detach: [body],
        floorAt: [body, 0, 0],
        placeMeeting: [body, 0, 0],
        overlaps: [body, {}],
        overlapsPoint: [0, 0, {}],
        overlapsRect: [box.frame, {}],
        overlapsShape: [box, 0, 0, {}],
        castRay: [0, 0, 1, 1, {}],
        castRayAll: [0, 0, 1, 1, {}],
        castShape: [box, 0, 0, 1, 1, {}],
        contact: [body, "top"],
        add: ["sensor", box, {}],
        contains: [body],
        save: [[]],
      },
    ],
    [
      hero,
      {
        update: [world, {}],
        drive: [world, 0, 0],
        setFeel: [{}],
        setCrouch: [box],
        setLadders: [1],
        setWater: [1],
        setVelocity: [0, 0],
        addVelocity: [0, 0],
        ignoreButtons: [1],
        setFacing: ["left"],
        hook: [world, ground, 0, 12],
        rope: [world],
      },
    ],
    [
      box,
      {
        contains: [0, 0],
        withOrigin: [0, 0],
        rotated: [0],
        fill: [box, 0, 0],
        rowSpans: [box.frame],
      },
    ],
  ];
  for (const [target, methods] of calls) {
    for (const [name, args] of Object.entries(methods)) {
      target[name](...args);
      const before = state();
      for (const index of args.keys()) {
        for (const nonsense of [
          Number.NaN,
          "1",
          Number.POSITIVE_INFINITY,
          [null],
          () => {},
          Symbol(),
        ]) {
          assert.throws(
            () => target[name](...args.with(index, nonsense)),
            /^\w+Error: `.+` must be/,
            `${name} ${index}`,
          );
        }
      }
      assert.deepEqual(state(), before);
    }
  }
});
