import assert from "node:assert/strict";
import { test } from "node:test";
import { bounce, Controller, Filter, Input, init, memoryBytes, Shape, World } from "pixelstep";

await init();
const same = assert.deepEqual;
const place = ({ x, y }) => [x, y];

/** A floor whose top is at y = 12, and a body that stands on it. */
function room(shape = Shape.rect(8, 12)) {
  const world = new World();
  const ground = world.addSolid(Shape.rect(400, 40), { x: -200, y: 12 });
  return { world, ground, body: world.addBody(shape) };
}

test("every way to make a shape gives the same pixels", () => {
  const ramp = Shape.fromText("..#\n.##\n###");
  const alpha = [0, 127, 128, 0, 255, 255, 255, 255, 255];
  const data = Uint8ClampedArray.from(alpha.flatMap((it) => [9, 9, 9, it]));
  const dot = Shape.rect(1, 1);
  for (const shape of [
    Shape.fromAlpha(3, 3, alpha),
    Shape.fromImageData({ width: 3, height: 3, data }),
    Shape.fromFn(3, 3, (x, y) => x + y >= 2),
    Shape.polygon([[0, 3], { x: 3, y: 0 }, [3, 3]]),
    Shape.fromTiles(3, 3, { width: 1, height: 1 }, (x, y) => (x + y >= 2 ? dot : null)),
    Shape.fromText("###\n##.\n#..").flippedX().flippedY(),
  ]) {
    same(shape.rowSpans(), ramp.rowSpans());
  }
  same(
    [ramp.pixelCount, ramp.contains(0, 0), ramp.contains(2, 0), ramp.outline()[0].length],
    [6, false, true, 8],
  );
  const bar = Shape.rect(10, 2).withOrigin(5, 0).rotated(90);
  same(
    [bar.width, bar.height, bar.origin, bar.bounds],
    [2, 10, { x: 2, y: 5 }, { x: -2, y: -5, width: 2, height: 10 }],
  );
  const copy = ramp.clone();
  same(
    [copy.carve(copy, 0, 0), copy.bounds, copy.fill(dot, 1, 1), ramp.pixelCount],
    [6, null, 1, 6],
  );
});

test("a move is a plain object, with null where there is nothing", () => {
  const { world, ground, body } = room();
  const wall = world.addSolid(Shape.rect(4, 40), { x: 30, y: -28 });
  const coin = world.addSensor(Shape.rect(1, 1), { x: 12, y: 3 });
  const none = { blockedX: null, blockedY: null, atLedge: false, stuck: false, encounters: [] };
  const hits = { blockedX: { id: wall, side: "right" }, blockedY: { id: ground, side: "bottom" } };
  const wanted = { ...none, ...hits, x: 22, y: 0, floor: ground, sensors: [coin] };
  same(world.previewMove(body, 50, 1), wanted);
  same(world.moveBody(body, 50, 1), wanted);
  same(world.moveBody(body, -0.5, -2), { ...none, x: 22, y: -2, floor: null, sensors: [] });
  same(
    [world.exactPosition(body), world.velocity(body)],
    [
      { x: 21.5, y: -2 },
      { x: -0.5, y: -2 },
    ],
  );
  world.teleport(body, 29, 0);
  same(
    [world.moveBody(body, 0, 0).stuck, world.unstick(body, 1), world.unstick(body, 9)],
    [true, null, { x: 34, y: 0 }],
  );
});

test("a collider keeps all that it is given", () => {
  const world = new World();
  const options = {
    x: -3,
    y: 4,
    tag: 2n ** 64n - 1n,
    layers: 2 ** 31,
    mask: 5,
    down: "left",
    surfaceSpeed: 0.5,
    enabled: false,
  };
  const id = world.addSolidBody(Shape.rect(2, 3), {
    ...options,
    rules: { style: "classic", uphillCost: 0.4 },
  });
  const { rules, ...rest } = world.collider(id);
  same(rest, { ...options, kind: "solidBody", frame: { x: -3, y: 4, width: 2, height: 3 } });
  same(
    [rules.style, rules.uphillCost, rules.slideSteep, rules.slopeMax],
    ["classic", 0.4, false, 2],
  );
  world.setRules(id, { ...rules, style: "topDown" });
  world.setTag(id, 2 ** 53 - 1);
  world.setLayers(id, ~1);
  world.setMask(id, 1);
  world.setSurfaceSpeed(id, -1);
  world.setEnabled(id, true);
  const now = world.collider(id);
  same(
    [now.rules.style, world.tag(id), now.layers, now.mask, now.surfaceSpeed, now.enabled],
    ["topDown", 2 ** 53 - 1, 2 ** 32 - 2, 1, -1, true],
  );
  world.remove(id);
  same([world.contains(id), world.colliders()], [false, []]);
});

test("platforms carry, crush, turn, grow and tow", () => {
  const { world, ground, body } = room();
  const coin = world.addSensor(Shape.rect(1, 1), { x: 10, y: 0 });
  const encounters = [{ body, blocked: null, sensors: [coin] }];
  same(world.movePlatform(ground, 12, 0), { x: -188, y: 12, crushed: [], encounters });
  same([world.floor(body), world.floorVelocity(body)], [ground, { x: 12, y: 0 }]);
  const press = world.addSolid(Shape.rect(40, 4), { y: -4 });
  same(world.movePlatformTo(press, 0, -2.75).crushed, [body]);

  const seeSaw = world.addSolid(Shape.rect(120, 6).withOrigin(60, 0), { y: -200 });
  world.teleport(body, 40, -212);
  for (let tick = 1; tick <= 20; tick++) {
    world.turnPlatformTo(seeSaw, -tick);
    assert.equal(world.moveBody(body, 0, 1).floor, seeSaw);
  }
  assert(
    world.position(body).y < -225 &&
      world.floorSlope(body).rise !== 0 &&
      world.floorTangent(body).y < 0,
  );
  same([(world.angle(seeSaw) + 360) % 360, world.originalShape(seeSaw).height], [340, 6]);

  world.teleport(body, 100, 0);
  world.reshapePlatform(ground, Shape.rect(400, 42).withOrigin(0, 2));
  same(place(world.position(body)), [100, -2]);
  for (const hold of ["attach", "fasten"]) {
    world[hold](body, coin);
    world.movePlatform(coin, 0, -10);
    assert.equal(world.attachedTo(body), coin);
    world.detach(body);
  }
  same([world.position(body).y, world.attachedTo(body)], [-22, null]);
});

test("layers and masks choose what meets, and crates are pushed", () => {
  const { world, body } = room();
  world.addSolid(Shape.rect(1, 12), { x: 20, layers: 0b10 });
  const crate = world.addPushableBody(Shape.rect(8, 8), { x: 40, y: 4 });
  assert.equal(world.previewMove(body, 40, 0).x, 12);
  world.setMask(body, 0b01);
  same([world.moveBody(body, 40, 0).x, world.position(crate).x], [40, 48]);
});

test("queries, casts and contacts", () => {
  const { world, ground, body } = room();
  const hill = world.addSolid(
    Shape.polygon([
      [0, 60],
      [60, 0],
      [60, 60],
    ]),
    { x: 40, y: -48 },
  );
  const mist = world.addSensor(Shape.rect(20, 20), { layers: 2 });
  same(world.overlaps(body), [mist]);
  same(world.overlapsPoint(1, 1, { excluding: [mist] }), [body]);
  same(world.overlapsRect({ x: 0, y: 0, width: 9, height: 13 }, { layers: 1 }), [ground, body]);
  same(world.overlapsShape(Shape.rect(2, 2), 0, 11, Filter.BODIES), [body]);
  same(
    [world.placeMeeting(body, 0, 1), world.placeMeeting(body, 0, 0), world.floorAt(body, 900, 0)],
    [ground, null, null],
  );
  same(
    world
      .castRayAll(1, -5, 1, 50)
      .map((it) => it.id)
      .sort(),
    [ground, body, mist],
  );
  assert.equal(world.castRay(0, -90, 9, -90), null);

  const hit = world.castRay(70, -90, 70, 0, Filter.SOLIDS);
  same(hit, { id: hill, x: 70, y: -19, face: "top" });
  const { normal } = world.rayContact(hit);
  assert(normal.x === normal.y && Math.abs(normal.x + Math.SQRT1_2) < 1e-4);
  same(
    place(bounce(normal, 0, 4, { bounciness: 1 }))
      .map(Math.round)
      .map(Math.abs),
    [4, 0],
  );
  const box = Shape.rect(4, 4);
  const landing = world.castShape(box, -50, -50, -50, 50, Filter.SOLIDS);
  same(landing, { id: ground, x: -50, y: 8, face: "top" });
  same(world.shapeContact(box, landing).area, { x: -50, y: 12, width: 4, height: 1 });
  same(world.contact(body, "bottom").normal, { x: 0, y: -1 });
  same(world.moveStraight(body, -12, 0).x, -12);
});

test("a ball settles in a crater, which can be filled again", () => {
  const { world, ground, body } = room(Shape.ellipse(5, 5));
  const brush = Shape.ellipse(60, 60);
  const dug = world.carve(ground, brush, -8, -18);
  let ball = { velocity: { x: 0, y: 0 } };
  for (let tick = 0; tick < 2000 && !ball.atRest; tick++) {
    ball = world.moveBouncing(body, ball.velocity.x, ball.velocity.y + 0.25, {
      bounciness: 0.5,
      friction: 0.1,
    });
  }
  same([ball.atRest, ball.y, world.fill(ground, brush, -8, -18)], [true, 37, dug]);
});

test("a move along the ground turns up a wall, unless it keeps to the floor", () => {
  const world = new World();
  const bowl = world.addSolid(Shape.rect(140, 140), { x: -70, y: -70 });
  world.carve(bowl, Shape.ellipse(120, 120), -60, -60);
  const body = world.addBody(Shape.ellipse(8, 8), { x: -4 });
  world.moveBody(body, 0, 99);
  const other = world.clone();
  for (let tick = 0; tick < 20; tick++) other.moveAlongFloor(body, 4);
  for (let tick = 0; tick < 20; tick++) world.moveAlong(body, 4);
  const { tangent, floor } = world.moveAlong(body, 4);
  same(
    [world.collider(body).down, other.collider(body).down, floor, tangent.y < -0.9],
    ["right", "bottom", bowl, true],
  );
});

for (const [down, sign] of [
  ["bottom", 1],
  ["top", -1],
]) {
  test(`an oval hero takes a slope, a one-way ramp, a ladder and a lift, with its down at the ${down}`, () => {
    const world = new World();
    const turned = (shape) =>
      sign > 0 ? shape : shape.withOrigin(shape.origin.x, shape.origin.y).flippedY();
    const add = (kind, shape, x, y, more) =>
      world.add(kind, turned(shape), { x, y: sign * y, down, ...more });
    const ramp = Shape.polygon([
      [0, 0],
      [32, -16],
      [48, -16],
      [48, 0],
    ]);
    add("solid", Shape.rect(200, 8), 0, 0);
    const slope = add("solid", ramp, 20, 0);
    const plank = add("oneWay", ramp, 68, -16);
    add("sensor", Shape.rect(8, 44), 104, -76, { tag: 1 });
    const lift = add("oneWay", Shape.rect(40, 2), 90, -76);
    const body = add("body", Shape.ellipse(8, 12).withOrigin(4, 12), 8, 0);
    const hero = new Controller(body, { ladders: 1, feel: { runSpeed: 1 } });

    const play = (world, hero, input, ticks) =>
      new Set(Array.from({ length: ticks }, () => hero.update(world, input).floor));
    const floors = play(world, hero, { right: true }, 100);
    assert(floors.has(slope) && floors.has(plank) && !floors.has(null));
    play(world, hero, { up: true }, 10);
    assert.equal(hero.stance, "climbing");

    const saved = World.load(world.save([hero]));
    const ends = [
      [world.clone(), hero.clone()],
      [saved.world, saved.controllers[0]],
      [world, hero],
    ].map(([world, hero]) => {
      play(world, hero, { up: true }, 50);
      for (let tick = 0; tick < 20; tick++) {
        world.movePlatform(lift, 0.5, -sign);
        assert.equal(hero.update(world).floor, lift);
      }
      return [world.position(body).y, hero.down, world.checksum(), hero.checksum()];
    });
    same(ends[0].slice(0, 2), [-96 * sign, down]);
    same(ends, Array(3).fill(ends[0]));
  });
}

test("the controller's abilities, stances and events", () => {
  const { world, ground, body } = room();
  const crouch = Shape.rect(8, 6).withOrigin(0, -6);
  const hero = new Controller(body, { feel: { airJumps: 1, dashTicks: 4 }, crouch, water: 9 });
  const press = (input, ticks = 1) => {
    for (let tick = 0; tick < ticks; tick++) hero.update(world, input);
    return hero.stance;
  };
  same(
    [press({}), press({ down: true }), hero.isCrouching, press({ jump: true }), hero.events.jumped],
    ["grounded", "crouching", true, "airborne", "floor"],
  );
  press({});
  press({ jump: true });
  same([hero.events.jumped, hero.airJumpsLeft], ["air", 0]);
  hero.setFacing("left");
  same(
    [press({ dash: true }), hero.events.dashed, hero.velocity, hero.canDash],
    ["dashing", true, { x: -4, y: 0 }, false],
  );
  hero.refill();
  assert.equal(hero.airJumpsLeft, 1);
  press({}, 60);
  hero.jump();
  press({});
  assert.equal(hero.events.jumped, "forced");
  assert.equal(hero.drive(world, 0, 50).floor, ground);

  const beam = world.addSolid(Shape.rect(400, 4), { x: -200, y: -200 });
  world.teleport(body, 0, -150);
  hero.hook(world, beam, 40, -197);
  same(
    [press({}, 20), hero.rope(world), Math.round(hero.ropeLength)],
    ["swinging", [{ x: 40, y: -197 }], 64],
  );
  hero.unhook();
  world.addSensor(Shape.rect(400, 300), { x: -200, y: -190, tag: 9 });
  same([press({}, 5), hero.ropeLength, hero.water, hero.ladders], ["swimming", null, 9, null]);
  hero.setWater(null);
  hero.setVelocity(1, 2);
  hero.addVelocity(1, 0);
  hero.setFeel({ ...hero.feel, ticksToStop: 3, waterDrag: 0.3 });
  const { airJumps, ticksToStop, ticksToTurn, waterDrag, wallJump } = hero.feel;
  same(
    [hero.velocity, airJumps, ticksToStop, ticksToTurn, waterDrag, wallJump],
    [{ x: 2, y: 2 }, 1, 3, null, 0.3, true],
  );
});

test("an input goes to bits and back", () => {
  const input = {
    left: true,
    right: false,
    up: false,
    down: true,
    jump: true,
    dash: false,
    grab: true,
    stick: -0.5,
    stickY: 1,
  };
  same(Input.fromBits(Input.toBits(input)), input);
  same([Input.toBits({ right: true }), Input.toBits({ jump: true, down: true })], [2, 24]);
});

test("results are right after the memory has grown", () => {
  const { world, body } = room();
  const before = memoryBytes();
  world.moveBody(body, 1, 0);
  Shape.fromAlpha(3000, 3000, new Uint8Array(9e6)).free();
  assert(memoryBytes() > before);
  assert.equal(world.moveBody(body, 1, 0).x, 2);
});
