import { Shape } from "pixelstep";
import { pixelstep as entry } from "pixelstep/phaser";
import { frames, same, throws, tiled } from "./phaser-kit.js";

const at = ({ x, y }) => [x, y];
const isSolid = (world, x, y) => world.overlapsPoint(x, y, { kinds: ["solid"] }).length > 0;

/** How many pixels differ between what collides and what Phaser draws. */
function wrongPixels(scene) {
  frames(1);
  const { data } = scene.game.context.getImageData(0, 0, 320, 200);
  let wrong = 0;
  for (let index = 0; index < 320 * 200; index++) {
    const isDrawn = data[4 * index] < 128;
    wrong += isDrawn !== isSolid(scene.pixelstep.world, index % 320, Math.floor(index / 320));
  }
  return wrong;
}

export const cases = {
  "outlines and alpha collide as they are drawn, however flipped, turned, scaled and placed"({
    scene,
    add,
  }) {
    scene.cameras.main.setBackgroundColor("#ffffff");
    scene.game.context.imageSmoothingEnabled = false;
    scene.textures.get("tiles").setFilter(1);
    for (const [shape, scale] of [
      ["outline", 1],
      ["alpha", 1],
      ["alpha", 2],
    ]) {
      const layer = tiled(scene, ["/\\7Fr_#", "#._./.."]).setPosition(5, 7).setScale(scale);
      add.tiles(layer, { shape });
      same(wrongPixels(scene), 0);
      layer.destroy();
    }
    add.platform(scene.add.image(50, 50, "tiles", "ramp").setFlipX(true).setScale(3, -2), {
      shape: "alpha",
    });
    same(wrongPixels(scene), 0);
  },

  "a tile's shape can be its cell, an ellipse or a turned box"({ scene, add, pixelstep }) {
    const count = (object, shape) => {
      const tiles = add.tiles(tiled(scene, ["_"], [object]), { shape });
      return pixelstep.world.shape(tiles.id).bounds;
    };
    same(count({ width: 4, height: 4 }, "cell"), { x: 0, y: 0, width: 16, height: 16 });
    same(count({ x: 2, y: 4, width: 12, height: 8, ellipse: true }), {
      x: 2,
      y: 4,
      width: 12,
      height: 8,
    });
    same(count({ x: 8, width: 10, height: 3, rotation: 90 }), { x: 5, y: 0, width: 3, height: 10 });
    const before = pixelstep.world.colliders();
    throws(
      () =>
        count({
          polyline: [
            { x: 0, y: 0 },
            { x: 9, y: 9 },
          ],
        }),
      /tile 2 of the tileset "tiles" has an open line/,
    );
    same(pixelstep.world.colliders(), before);
  },

  "a body walks over a hill without leaving the ground"({ scene, add, hero }) {
    add.tilemap(tiled(scene, [".......", "../#\\..", "#######"]).tilemap);
    const { body, ...sprite } = hero(8, 32);
    frames(2);
    body.setVelocityX(60);
    const heights = new Set();
    for (let tick = 0; tick < 90; tick++) {
      frames(1);
      same([body.onFloor(), body.blocked.down], [true, true]);
      heights.add(body.gameObject.y);
    }
    same(
      [sprite.x, ...at(body.gameObject), Math.min(...heights), heights.size],
      [8, 98, 32, 16, 17],
    );
  },

  "a ramp that collides only upwards is a one-way, and a side makes a gate"({ scene, add, hero }) {
    const layer = tiled(scene, ["......", "../#.#", "######"]);
    add.tiles(layer);
    for (const column of [2, 3]) layer.getTileAt(column, 1).setCollision(false, false, true, false);
    layer.getTileAt(5, 1).setCollision(true, false, false, false);
    const oval = hero(8, 32, { shape: "ellipse" });
    oval.body.setVelocityX(60);
    frames(48);
    same(at(oval), [56, 16]);
    oval.body.setVelocityX(0);
    same(oval.body.dropThrough(), true);
    frames(30);
    oval.body.setVelocityX(120);
    frames(11);
    same([...at(oval), oval.body.blocked.right], [76, 32, true]);
  },

  "changed tiles count, in a small map and a large one"({ scene, add, hero, pixelstep }) {
    for (const [width, height] of [
      [4, 4],
      [300, 300],
    ]) {
      const rows = Array.from({ length: height }, (_, row) =>
        (row > height - 3 ? "#" : ".").repeat(width),
      );
      const layer = tiled(scene, rows);
      const tiles = add.tiles(layer);
      const sprite = hero(8, 16 * (height - 2));
      frames(3);
      layer.removeTileAt(0, height - 2);
      frames(1);
      same(sprite.body.onFloor(), false);
      frames(30);
      same(sprite.y, 16 * (height - 1));
      layer.putTileAt(1, 3, 0);
      tiles.refresh();
      same(isSolid(pixelstep.world, 50, 5), true);
      layer.setCollision(1, false);
      frames(6);
      same(isSolid(pixelstep.world, 50, 5), false);
      for (const it of [layer, sprite]) it.destroy();
    }
    same(pixelstep.world.colliders(), []);
  },

  "a moving layer carries its riders, on its one-ways too"({ scene, add, hero }) {
    const layer = tiled(scene, ["...", "#.#"]);
    layer.getTileAt(2, 1).setCollision(false, false, true, false);
    add.tiles(layer).setVelocity(60, -30);
    const riders = [hero(8, 16), hero(40, 16)];
    frames(20);
    layer.removeTileAt(0, 1);
    same(
      [at(layer), ...riders.map(at)],
      [
        [20, -10],
        [28, 6],
        [60, 6],
      ],
    );
    frames(1);
    same(
      riders.map((it) => it.body.onFloor()),
      [false, true],
    );
  },

  "a game plays the same at any frame rate"({ add, box, hero }) {
    const ends = [30, 60, 144].map((rate) => {
      const [lift, sprite] = [add.platform(box(0, 100, 200, 8)), hero(20, 60)];
      sprite.body.setVelocityX(30);
      for (let frame = 1; frame <= rate; frame++) {
        lift.y = 100 - (30 * frame) / rate;
        frames(1, 1000 / rate + 1e-9);
      }
      const end = [...at(sprite), sprite.body.floor === lift.body];
      for (const it of [lift, sprite]) it.destroy();
      return end;
    });
    same(ends, Array(3).fill([50, 70, true]));
  },

  "drawing is between ticks, and the game never sees that"({ scene, hero, pixelstep }) {
    const sprite = hero(0, 50);
    sprite.body.setAllowGravity(false).setVelocityX(240);
    frames(1);
    const drawn = [];
    const render = sprite.renderCanvas;
    sprite.renderCanvas = (...args) =>
      drawn.push(Math.round(sprite.x * 100) / 100) && render.apply(sprite, args);
    const seen = new Set();
    scene.events.on("update", () => seen.add(sprite.x));
    frames(8, 1000 / 240 + 1e-9);
    same(
      [drawn, [...seen]],
      [
        [1, 2, 3, 4, 5, 6, 7, 8],
        [4, 8],
      ],
    );
    pixelstep.smooth = false;
    frames(1, 4);
    same(drawn.at(-1), 12);
  },

  "platforms turn, are belts, crush, and jump when they are put far away"({
    scene,
    add,
    box,
    floor,
    hero,
  }) {
    const seeSaw = add.platform(scene.add.rectangle(200, 40, 120, 6).setOrigin(0.5, 0));
    const rider = hero(250, 40);
    seeSaw.body.setAngularVelocity(-60);
    floor({ surfaceSpeed: 60 });
    const [victim, press] = [hero(20, 100), add.platform(box(0, 60, 100, 8))];
    const crushers = new Set();
    victim.body.on("crushed", (by) => crushers.add(by.gameObject));
    frames(20);
    same(
      [Math.round(seeSaw.angle), rider.y < 25, rider.body.floor === seeSaw.body, victim.x],
      [-20, true, true, 40],
    );
    press.y = 300;
    frames(1);
    same([crushers.size, victim.y], [0, 100]);
    press.body.reset(0, 70).setVelocityY(120);
    frames(10);
    same(
      [...crushers].map((it) => it === press),
      [true],
    );
  },

  "overlaps and colliders call back with objects and tiles, and miss nothing"({
    scene,
    add,
    box,
    hero,
  }) {
    const layer = tiled(scene, ["........", "..._...#", "########"]);
    add.tiles(layer, { where: (tile) => tile.index === 1 });
    const spikes = add.tiles(layer, { kind: "sensor", where: (tile) => tile.index === 3 });
    const [sprite, coins, log] = [hero(8, 32), scene.add.group(), []];
    add.overlap(coins, sprite, (coin, who) => {
      log.push(`coin ${coin.x} ${who === sprite}`);
      coin.destroy();
    });
    add.overlap(sprite, spikes, (_, tile) => log.push(`spike ${tile.x}`));
    add.collider(
      sprite,
      layer,
      (_, tile) => tile.y === 1 && tile.index === 1 && log.push(`wall ${tile.x}`),
    );
    for (const name of ["landed", "entered", "left"])
      sprite.body.on(name, (it) => (it === spikes || name === "landed") && log.push(name));
    coins.add(add.sensor(box(30, 24, 1, 4)));
    sprite.body.setVelocityX(9000);
    frames(1);
    same(log.splice(0), ["landed", "entered", "coin 30 true", "spike 3", "wall 7"]);
    coins.destroy();
    frames(1);
    same(log.slice(0, 1), ["left"]);
  },

  "a collider's callback also hears of bodies that pass through each other"({ add, box, hero }) {
    const [wall, plank] = [
      add.platform(box(50, 0, 9, 9)),
      add.platform(box(0, 95, 99, 2), { kind: "oneWay" }),
    ];
    const [sprite, bomb, met] = [hero(20, 100), hero(22, 100), []];
    const bullet = add.existing(box(52, 2, 2, 2), { motion: "straight" });
    add.collider([sprite, bullet], [bomb, plank, wall], (_, other) => met.push(other.x));
    frames(1);
    same([met, bullet.x], [[22, 50], 52]);
    throws(() => add.collider(sprite, bomb), /collide without/);
  },

  "a crouching body takes a new scale when it stands"({ floor, hero }) {
    floor();
    const { body } = hero(20, 100).body.control({ crouchHeight: 6 }).gameObject;
    const sizes = [true, true, false, true].map((down, turn) => {
      body.input = { down };
      if (turn === 1) body.gameObject.setScale(2);
      frames(4);
      return [body.bounds.width, body.bounds.height];
    });
    same(sizes, [
      [8, 6],
      [8, 6],
      [16, 24],
      [16, 6],
    ]);
  },

  "a game in Arcade's manner: groups, and setters on the sprite"({ add }) {
    const ledges = add.staticGroup();
    ledges.create(100, 106, "hero").setScale(20, 1).refreshBody();
    const stars = add.group();
    stars.createMultiple({ key: "hero", repeat: 2, setXY: { x: 60, y: 20, stepX: 30 } });
    const player = add.sprite(30, 50, "hero").setBounce(0.2);
    add.overlap(player, stars, (_, star) => star.disableBody(true, true));
    frames(90);
    same(
      [player.y, player.body.touching.down, stars.getChildren().map(at)],
      [
        94,
        true,
        [
          [60, 94],
          [90, 94],
          [120, 94],
        ],
      ],
    );
    player.setVelocityX(60);
    frames(70);
    same(stars.countActive(), 1);
    const star = stars.getFirstDead().enableBody(true, 40, 0, true, true);
    frames(60);
    same([...at(star), star.visible], [40, 94, true]);
    throws(() => ledges.getFirstAlive().setBounce(1), /only a body that moves by itself/);
  },

  "a container and a text can have bodies"({ scene, add, floor }) {
    floor();
    const things = [scene.add.container(20, 20).setSize(10, 20), scene.add.text(60, 20, "ab")];
    for (const thing of things) add.existing(thing);
    frames(60);
    same(
      things.map((it) => it.y + it.height * (1 - it.originY)),
      [100, 100],
    );
  },

  "a platform that is placed just after it is added pushes nothing"({ add, box, floor, hero }) {
    floor();
    const [sprite, wall] = [hero(30, 100), add.platform(box(0, 80, 8, 20)).setX(50)];
    frames(2);
    same([sprite.x, wall.body.bounds.x], [30, 50]);
  },

  "two of one group meet once a tick"({ add, floor, hero }) {
    floor();
    const [all, met] = [[hero(20, 100), hero(22, 100), hero(90, 100)], []];
    const watch = add.overlap(all, all, (a, b) => met.push([a.x, b.x]));
    frames(1);
    watch.destroy();
    frames(1);
    same(met, [[20, 22]]);
  },

  "a controlled body climbs, crouches upside down, is thrown, and sees a quick tap"({
    scene,
    add,
    box,
    floor,
    hero,
  }) {
    floor();
    add.platform(box(0, 0, 320, 10));
    add.sensor(box(16, 50, 8, 50), { tag: 7 });
    const [sprite, keys, log] = [hero(20, 100), scene.input.keyboard.createCursorKeys(), []];
    const { body } = sprite.body.control({
      keys,
      ladders: 7,
      crouchHeight: 6,
      feel: { jumpHeight: 20 },
    }).gameObject;
    for (const name of ["jumped", "grabbed"]) body.on(name, () => log.push(name));
    frames(2);
    keys.space.onDown({});
    keys.space.onUp({});
    frames(40);
    body.input = { up: true };
    frames(20);
    same([log, body.controller.stance, sprite.y], [["jumped", "grabbed"], "climbing", 80]);
    body.input = {};
    body.reset(100, 100).setVelocityY(-300);
    frames(10);
    same(sprite.y < 70, true);
    body.setDown("top");
    frames(60);
    body.input = { down: true };
    frames(2);
    same(
      [body.bounds, body.onFloor(), body.blocked.up],
      [{ x: 96, y: 10, width: 8, height: 6 }, true, true],
    );
    throws(() => body.setBounce(1), /controlled body/);
  },

  "crates are pushed, balls settle, and bullets stop"({ add, box, floor, hero, pixelstep }) {
    floor();
    pixelstep.setBounds(0, 0, 200, 200);
    const [sprite, crate] = [
      hero(20, 100),
      add.existing(box(30, 90, 10, 10), { kind: "pushableBody" }),
    ];
    const balls = ["walk", "bounce"].map((motion) =>
      hero(150, 30, { motion, shape: "ellipse" }).body.setBounce(0.6),
    );
    const bullet = add.existing(box(100, 20, 2, 2), { motion: "straight" });
    bullet.body.setAllowGravity(false).setVelocity(6000, 0);
    sprite.body.setVelocityX(60);
    frames(30);
    same([crate.x, bullet.x, ...balls.map((it) => it.velocity.y < 0)], [54, 198, true, true]);
    sprite.body.setDragX(600);
    frames(200);
    same(
      [sprite.body.velocity.x, ...balls.map((it) => [it.gameObject.y, it.velocity.y])],
      [0, [100, 0], [100, 0]],
    );
  },

  "a body follows its object's size, origin and scale, on whole pixels"({ scene, add, floor }) {
    floor();
    const odd = add.existing(scene.add.rectangle(50.2, 20, 7, 5));
    frames(40);
    same([at(odd), odd.body.bounds], [[50.5, 97.5], { x: 47, y: 95, width: 7, height: 5 }]);
    odd.setScale(2).setOrigin(0.5, 1);
    frames(20);
    same([odd.y, odd.body.bounds.width, odd.body.bounds.y], [100, 14, 90]);
    odd.body.setSize(3, 2).setOffset(1, 3);
    frames(1);
    same(odd.body.bounds, { x: odd.x - 5, y: 96, width: 6, height: 4 });
    odd.setPosition(200, 105);
    frames(2);
    same(at(odd), [200, 100]);
    const own = add.existing(scene.add.zone(10, 10, 1, 1), {
      shape: Shape.rect(4, 4).withOrigin(2, 4),
    });
    same(own.body.bounds, { x: 8, y: 6, width: 4, height: 4 });
  },

  "it pauses, steps, switches bodies off, and starts anew with its scene"({
    scene,
    hero,
    pixelstep,
  }) {
    const [sprite, { world }] = [hero(0, 0), pixelstep];
    sprite.body.setAllowGravity(false).setVelocityX(60);
    pixelstep.pause();
    frames(5);
    pixelstep.step();
    same([sprite.x, pixelstep.ticks, pixelstep.find(sprite.body.id) === sprite.body], [1, 1, true]);
    pixelstep.resume().timeScale = 0.5;
    frames(10);
    sprite.body.enable = false;
    frames(10);
    same(sprite.x, 6);
    pixelstep.debug = true;
    pixelstep.events.on("step", () => scene.scene.restart());
    frames(4);
    same(
      [world.isFreed, pixelstep.world.colliders(), pixelstep.debug, pixelstep.timeScale],
      [true, [], false, 1],
    );
    const again = pixelstep.add.sprite(0, 0, "hero");
    frames(10);
    same(again.y > 0, true);
  },

  "mistakes throw, and leave nothing behind"({ scene, add, box, hero, pixelstep }) {
    const [sprite, layer] = [hero(0, 0), tiled(scene, ["#"])];
    const inside = box(0, 0, 4, 4);
    scene.add.container(0, 0, [inside]);
    const [before, children] = [pixelstep.world.checksum(), scene.children.length];
    throws(() => entry({ gravty: {} }), /unknown key "gravty"/);
    throws(() => hero(0, 0, { Shape: "box" }), /did you mean `shape`/);
    throws(() => hero(0, 0, { rules: { slopeMax: -1 } }), /slopeMax/);
    throws(() => hero(Number.NaN, 0), /gameObject.x.*NaN/);
    throws(() => hero(0, 0, { kind: "solid" }), /`kind` must be one of "body"/);
    throws(() => add.existing(sprite), /already has a body/);
    throws(() => add.existing(inside), /in a container/);
    throws(() => add.existing({ x: 0, y: 0 }), /a game object/);
    throws(() => add.tiles(layer.setScale(1.1)), /"ground" must be .* whole pixels/);
    throws(() => add.overlap(sprite, inside, () => {}), /has no pixelstep body/);
    throws(() => sprite.body.setVelocityX("3"), /must be a finite number, not "3"/);
    throws(() => sprite.body.setSize(0, 4), /`width`/);
    throws(() => sprite.body.control({ keys: { left: "A" } }), /keys.left/);
    throws(() => sprite.body.control({ feel: { jump: 3 } }), /unknown key "jump"/);
    same(
      [pixelstep.world.checksum(), scene.children.length, sprite.body.controller],
      [before, children, null],
    );
  },
};
