import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import {
  Controller,
  Follower,
  init,
  Level,
  Route,
  Search,
  Shape,
  Stage,
  World,
} from "pixelstep/levels";

await init();
const same = assert.deepEqual;
const asset = (name) => new URL(`../../../crates/bevy_pixelstep/assets/${name}`, import.meta.url);
const FLAT = "............\n............\n.@..........\n############";

test("a level opens from a path, a URL, a server and a reader", async (t) => {
  const server = createServer((request, response) => {
    const send = readFile(asset(basename(request.url.split("?")[0])));
    send.then(
      (bytes) => response.end(bytes),
      () => response.writeHead(404).end(),
    );
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const site = `http://127.0.0.1:${server.address().port}/my maps/`;
  const levels = await Promise.all([
    Level.open(fileURLToPath(asset("mill.tmx"))),
    Level.open(asset("mill.tmx")),
    Level.open(`${site}mill.tmx?v=2`),
    Level.open("mill.tmx", { read: (path) => readFile(asset(path)) }),
  ]);
  const checksums = levels.map((level) => {
    const world = new World();
    assert(level.addTo(world, 5, 5).platforms.length > 0 && level.solid().pixelCount > 0);
    return world.checksum();
  });
  assert.equal(new Set(checksums).size, 1);
  await assert.rejects(Level.open(`${site}none.tmx`), /none.tmx.*404/);
  await assert.rejects(Level.open("bad.tmx", { read: () => "<map" }), /bad.tmx/);
  await assert.rejects(
    Level.open(asset("mill.tmx"), { settings: { level: { solid: "layer:None" } } }),
    /None/,
  );
});

test("a project is a stage of rooms", async () => {
  const { levels, leftOut } = await Level.openProject(asset("caves.ldtk"));
  const stage = new Stage(levels);
  const { x, y, room } = stage.hero();
  assert(levels.length > 1 && stage.tick().some((it) => it.kind === "roomLoaded"));
  same(
    [
      leftOut,
      stage.roomAt(x, y - 1),
      stage.roomAt(-9999, 0),
      stage.roomNamed(levels[room].info.name),
    ],
    [[], room, null, room],
  );
  same(
    [stage.loadedRooms().includes(room), stage.roomOffset(room)],
    [true, levels[room].info.worldPosition],
  );
});

test("a stage plays, saves and rolls back, and its world and controllers are live", () => {
  const level = Level.fromText(FLAT);
  const stage = new Stage(level, { feel: { runSpeed: 1 }, stage: { respawnTicks: 2 } });
  const coin = stage.add("pickup", "sensor", Shape.rect(4, 4), { x: 30, y: 18 });
  stage.add("hazard", "sensor", Shape.rect(4, 4), { x: 60, y: 18 });
  const lift = stage.addLift(
    Route.backAndForth(
      [
        [80, 0],
        [80, 20],
      ],
      1,
    ),
    "oneWay",
    Shape.rect(8, 2),
  );
  same(
    [stage.identify(coin).role, stage.withRole("pickup"), stage.lifts()],
    ["pickup", [coin], [lift]],
  );
  const [copy, bytes] = [stage.clone(), stage.save()];
  const play = (stage) => Array.from({ length: 60 }, () => stage.tick([{ right: true }])).flat();
  const events = play(stage);
  same(
    events.map((it) => it.kind).filter((it) => /collected|died|respawned/.test(it)),
    ["collected", "died", "respawned"],
  );
  same(
    [stage.hero().pickups, stage.hero().deaths, stage.ticks, stage.world.contains(coin)],
    [1, 1, 60, false],
  );
  same([play(copy), copy.checksum()], [events, stage.checksum()]);
  stage.load(bytes);
  same([stage.world.contains(coin), Stage.levelOfSave(bytes)], [true, level.info.name]);

  const [hero, { world }] = [stage.controller(), stage];
  hero.setFeel({ jumpHeight: 10 });
  hero.setVelocity(0, -2);
  stage.tick();
  assert(stage.hero().y < 24 && hero.stance === "airborne" && hero.feel.jumpHeight === 10);
  hero.hook(world, lift, 80, 1);
  assert.equal(hero.rope(world).length, 1);
  same([stage.addHero(40, 24), stage.heroes()], [1, [0, 1]]);
  const second = stage.controller(1);
  stage.removeHero(1);
  assert.throws(() => second.jump(), /hero 1/);
  stage.free();
  for (const use of [() => world.colliders(), () => hero.jump(), () => stage.world])
    assert.throws(use, /has been freed/);
});

test("settings go by name, and are checked", () => {
  const level = Level.fromText(FLAT);
  const stage = new Stage(level, "version = 1\n[feel]\njump_height = 40");
  stage.set("rules.style", "topDown");
  same([stage.get("jumpHeight"), stage.get("style")], [40, "topDown"]);
  const before = stage.checksum();
  assert.throws(() => stage.set("airJumps", Number.NaN), /`airJumps` must be a finite number/);
  assert.throws(() => stage.set("airJumps", -1), /air_jumps/);
  assert.throws(() => stage.tick([{}, {}]), /hero/);
  assert.throws(() => stage.tick({ right: true }), /`inputs` must be an array/);
  assert.throws(() => stage.load(new Uint8Array(9)), /save/);
  assert.throws(() => stage.add("coin", "sensor", Shape.rect(1, 1)), /no role "coin"/);
  assert.throws(() => new Stage(level, { feel: { jump_height: 3 } }), /did you mean `jumpHeight`/);
  assert.throws(() => new Stage([level, 1]), /`levels\[1\]` must be a Level/);
  assert.equal(stage.checksum(), before);
});

test("the rules, the feel and their types have every setting that the stage has", async () => {
  const stage = new Stage(Level.fromText(FLAT));
  const types = await readFile(new URL("../src/settings.ts", import.meta.url), "utf8");
  const ours = {
    feel: stage.controller().feel,
    rules: stage.world.collider(stage.hero().body).rules,
  };
  for (const [table, values] of Object.entries(ours)) {
    const listsThem = ({ message }) => {
      const names = message.split("it can have ")[1].split(", ").sort();
      same(Object.keys(values).sort(), names);
      same(
        names.filter((name) => !types.includes(`  ${name}?: `)),
        [],
      );
      return true;
    };
    assert.throws(() => new Stage(Level.fromText(FLAT), { [table]: { none: 1 } }), listsThem);
  }
});

test("a route that a search finds replays", () => {
  const stage = new Stage(
    Level.fromText("................\n.............---\n.@..............\n#####...########"),
  );
  const search = Search.onStage(stage, 0, {
    goals: [{ x: 60, y: -200 }],
    exits: [{ x: 120, y: 4 }],
  });
  const { goals, isComplete, ground } = search.run();
  assert(
    isComplete && goals[0].route === null && goals[0].nearest && ground.some((it) => it.isReached),
  );
  for (const input of goals[1].route) stage.tick([input]);
  assert(stage.world.overlapsPoint(120, 4).includes(stage.hero().body));
  for (const progress of search.steps()) assert(progress >= 0 && progress <= 1);
  assert.equal(Search.onStage(stage, 0, { budget: { ticks: 10 } }).run().isComplete, false);
  assert.throws(() => Search.onStage(stage, 0, { goal: [] }), /unknown key "goal"/);
});

test("a follower climbs a ladder to its target", () => {
  const level = Level.fromText(
    [
      "............",
      "............",
      "....T-------",
      ...Array(4).fill("....H......."),
      "############",
    ].join("\n"),
  );
  const world = new World();
  const { parts, platforms } = level.addTo(world);
  world.setTag(parts.find((it) => it.name === "ladder").id, 1);
  const goblin = new Controller(
    world.addBody(Shape.rect(8, 12).withOrigin(4, 12), { x: 8, y: 56 }),
    { ladders: 1 },
  );
  const graph = new Search(world, goblin, { platforms, bounds: level.info.bounds }).graph();
  const [follower, target] = [new Follower(), { x: 80, y: 16 }];
  assert(graph.isComplete && graph.path(8, 56, 80, 16).ticks > 0 && graph.bestStart());
  for (let tick = 0; tick < 200; tick++)
    goblin.update(world, follower.input(graph, world, goblin, target));
  same([world.position(goblin.body), follower.clone().hasArrived], [target, true]);
});
