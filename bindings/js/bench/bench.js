// pixelstep against rapier.js's character controller, whether memory stays flat, and its size.

import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import RAPIER from "@dimforge/rapier2d-compat";
import { Controller, init, memoryBytes, Shape, World } from "pixelstep";
import { filesOf, gzipped } from "../tools/size.js";

const [BODIES, TICKS, ROUNDS] = [200, 600, 7];
const [WIDTH, HEIGHT, BODY_WIDTH, BODY_HEIGHT] = [4096, 512, 12, 20];

/** @param {number} seed */
function random(seed) {
  return () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
}

/** Hills with slopes of 1:2, 1:1 and 2:1, and a wall at each end, as convex pieces. */
function level() {
  const next = random(1);
  /** @type {[number, number][][]} */
  const pieces = [];
  /** @param {number} left @param {number} from @param {number} right @param {number} to */
  const piece = (left, from, right, to) =>
    pieces.push([
      [left, from],
      [right, to],
      [right, HEIGHT],
      [left, HEIGHT],
    ]);
  piece(0, 0, 32, 0);
  piece(WIDTH - 32, 0, WIDTH, 0);
  for (let x = 32, y = 400; x < WIDTH - 32; x += 32) {
    const rise = [0, 0, 16, 32, 64][Math.floor(next() * 5)] ?? 0;
    const to = y + (next() < (y - 300) / 200 ? -rise : Math.min(rise, 496 - y));
    piece(x, y, x + 32, to);
    y = to;
  }
  return pieces;
}

/**
 * Moves one body, and says where it is and what stopped it.
 * @typedef {(body: number, vx: number, vy: number) => { x: number, wall: boolean, floor: boolean }} Move
 * @typedef {(starts: number[]) => { move: Move, free: () => void }} Contender
 */

function ground() {
  const shape = Shape.empty(WIDTH, HEIGHT);
  for (const corners of level()) {
    const piece = Shape.polygon(corners);
    shape.fill(piece, 0, 0);
    piece.free();
  }
  return shape;
}

/** @type {Contender} */
function pixelstep(starts) {
  const world = new World();
  world.addSolid(ground());
  const shape = Shape.rect(BODY_WIDTH, BODY_HEIGHT);
  const ids = starts.map((x) => world.addBody(shape, { x, y: 100 }));
  return {
    move(body, vx, vy) {
      const moved = world.moveBody(ids[body] ?? 0, vx, vy);
      return { x: moved.x, wall: moved.blockedX !== null, floor: moved.floor !== null };
    },
    free: () => world.free(),
  };
}

/**
 * @param {"convex pieces" | "segments"} scenery
 * @returns {Contender}
 */
const rapier = (scenery) => (starts) => {
  const world = new RAPIER.World({ x: 0, y: 0 });
  for (const [index, corners] of level().entries()) {
    const points = Float32Array.from(corners.flat());
    const [x = 0, y = 0, toX = 0, toY = 0] = points;
    const piece =
      scenery === "segments" && index > 1
        ? RAPIER.ColliderDesc.segment({ x, y }, { x: toX, y: toY })
        : RAPIER.ColliderDesc.convexHull(points);
    if (piece) world.createCollider(piece);
  }
  // The bodies come after its only step, so its queries never have to look at them.
  world.step();
  const controller = world.createCharacterController(0.1);
  controller.setUp({ x: 0, y: -1 });
  controller.enableSnapToGround(8);
  controller.setMaxSlopeClimbAngle((65 * Math.PI) / 180);
  controller.setMinSlopeSlideAngle((65 * Math.PI) / 180);
  const bodies = starts.map((left) => {
    const at = { x: left + BODY_WIDTH / 2, y: 100 + BODY_HEIGHT / 2 };
    const box = RAPIER.ColliderDesc.cuboid(BODY_WIDTH / 2, BODY_HEIGHT / 2);
    return { at, collider: world.createCollider(box.setTranslation(at.x, at.y)) };
  });
  return {
    move(body, vx, vy) {
      const { at, collider } = /** @type {(typeof bodies)[number]} */ (bodies[body]);
      controller.computeColliderMovement(collider, { x: vx, y: vy });
      const { x, y } = controller.computedMovement();
      at.x += x;
      at.y += y;
      collider.setTranslation(at);
      const wall = vx < 0 ? at.x < 33 + BODY_WIDTH / 2 : at.x > WIDTH - 33 - BODY_WIDTH / 2;
      return { x: at.x - BODY_WIDTH / 2, wall, floor: controller.computedGrounded() };
    },
    free: () => world.free(),
  };
};

/**
 * Bodies fall, walk, turn at walls, and jump now and then.
 * @param {Contender} contender
 */
function play(contender) {
  const next = random(2);
  const walkers = Array.from({ length: BODIES }, (_, index) => ({
    x: 64 + Math.floor(next() * (WIDTH - 160)),
    vx: (1 + (index % 4)) * (next() < 0.5 ? -1 : 1),
    vy: 0,
  }));
  const { move, free } = contender(walkers.map((it) => it.x));
  let [distance, grounded] = [0, 0];

  const start = process.cpuUsage();
  for (let tick = 0; tick < TICKS; tick++) {
    walkers.forEach((walker, body) => {
      walker.vy = Math.min(walker.vy + 1, 10);
      const { x, wall, floor } = move(body, walker.vx, walker.vy);
      distance += Math.abs(x - walker.x);
      walker.x = x;
      if (wall) walker.vx = -walker.vx;
      if (floor && walker.vy > 0) {
        grounded++;
        walker.vy = next() < 1 / 48 ? -10 : 0;
      }
    });
  }
  const { user, system } = process.cpuUsage(start);
  const nanoseconds = ((user + system) * 1000) / (BODIES * TICKS);
  free();
  return { nanoseconds, distance: distance / BODIES, grounded: grounded / (BODIES * TICKS) };
}

/** @type {Record<string, Contender>} */
const contenders = {
  pixelstep,
  "rapier.js, convex pieces": rapier("convex pieces"),
  "rapier.js, segments": rapier("segments"),
};

/**
 * In a process of its own, as in a game, the loop is compiled for that contender alone.
 * @param {string} name
 * @returns {ReturnType<typeof play>}
 */
function playApart(name) {
  return JSON.parse(
    execFileSync(process.execPath, [import.meta.filename, name], { encoding: "utf8" }),
  );
}

function race() {
  const rounds = Array.from({ length: ROUNDS }, () => Object.keys(contenders).map(playApart));
  const medians = Object.keys(contenders).map((name, index) => {
    const runs = rounds.flatMap((round) => round[index] ?? []);
    runs.sort((a, b) => a.nanoseconds - b.nanoseconds);
    return { name, .../** @type {(typeof runs)[number]} */ (runs[ROUNDS >> 1]) };
  });
  console.log("| Mover | ns a move | Ratio | Walked, px | On the ground |\n|---|--:|--:|--:|--:|");
  for (const { name, nanoseconds, distance, grounded } of medians) {
    const ratio = nanoseconds / (medians[0]?.nanoseconds ?? 0);
    const cells = [nanoseconds.toFixed(0), ratio.toFixed(1), distance.toFixed(0)];
    console.log(`| ${name} | ${cells.join(" | ")} | ${(100 * grounded).toFixed(0)}% |`);
  }
}

/** Each world has a level of its own, and a hero that makes a thousand moves. */
function memory() {
  console.log("\n| Worlds | Moves | WebAssembly, KB | JavaScript's heap, KB |\n|--:|--:|--:|--:|");
  for (let worlds = 1; worlds <= 1000; worlds++) {
    const [world, level, shape] = [new World(), ground(), Shape.rect(BODY_WIDTH, BODY_HEIGHT)];
    world.addSolid(level);
    const hero = new Controller(world.addBody(shape, { x: 64, y: 100 }));
    for (let tick = 0; tick < 1000; tick++)
      hero.update(world, { right: true, jump: tick % 50 < 20 });
    for (const it of [world, level, shape, hero]) it.free();
    if (worlds % 250 !== 0 && worlds !== 10) continue;
    globalThis.gc?.();
    const sizes = [memoryBytes(), process.memoryUsage().heapUsed].map((it) =>
      (it / 1000).toFixed(0),
    );
    console.log(`| ${worlds} | ${worlds * 1000} | ${sizes.join(" | ")} |`);
  }
}

function sizes() {
  const core = filesOf("index.js");
  const entries = {
    pixelstep: core,
    "pixelstep/phaser, on top of that": filesOf("phaser.js").filter((it) => !core.includes(it)),
    "pixelstep/levels": filesOf("levels.js"),
  };
  console.log("\n| Import from | Gzipped, KB |\n|---|--:|");
  for (const [name, files] of Object.entries(entries)) {
    console.log(`| ${name} | ${(gzipped(files) / 1000).toFixed(0)} |`);
  }
}

await Promise.all([init(), RAPIER.init()]);
const alone = contenders[process.argv[2] ?? ""];
if (alone) {
  // The first two games warm the compiler up.
  console.log(JSON.stringify([alone, alone, alone].map(play).at(-1)));
} else {
  console.log(`Node ${process.version}, rapier.js ${RAPIER.version()}, ${cpus()[0]?.model}\n`);
  race();
  memory();
  sizes();
}
