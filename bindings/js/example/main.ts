import Phaser from "phaser";
import { init } from "pixelstep";
import { type BodySprite, pixelstep } from "pixelstep/phaser";
import { drawTextures, TILES } from "./art.js";
import { LEVEL } from "./level.js";

const LADDER = 1;
const index = (character: string) => Object.keys(TILES).indexOf(character);

/** The middle of each cell with that character. */
function places(character: string) {
  return LEVEL.flatMap((line, row) =>
    [...line].flatMap((it, column) =>
      it === character ? [{ x: 16 * column + 8, y: 16 * row + 8 }] : [],
    ),
  );
}

function say(text: string) {
  (document.getElementById("status") as HTMLElement).textContent = text;
}

class Hills extends Phaser.Scene {
  hero!: BodySprite;
  coins = 0;

  create() {
    drawTextures(this.textures);
    const layer = this.addGround();
    this.addHero();
    this.addMovers();
    this.addGoals(layer);
    this.cameras.main.setBounds(0, 0, layer.width, layer.height).startFollow(this.hero, true);
    this.input.keyboard?.on("keydown-D", () => {
      this.pixelstep.debug = !this.pixelstep.debug;
    });
  }

  addGround() {
    const data = LEVEL.map((line) => [...line].map(index));
    const map = this.make.tilemap({ data, tileWidth: 16, tileHeight: 16 });
    const layer = map.createLayer(0, map.addTilesetImage("tiles") ?? []);
    const ladders = [index("H"), index("T")];
    // These are Phaser's own collision flags. A plank collides only from above.
    layer.setCollisionByExclusion([-1, ...ladders]);
    layer.forEachTile(
      (tile) => tile.index === index("-") && tile.setCollision(false, false, true, false),
    );

    this.pixelstep.add.tilemap(map, { shape: "alpha" });
    this.pixelstep.add.tiles(layer, {
      kind: "sensor",
      tag: LADDER,
      where: (tile) => ladders.includes(tile.index),
    });
    for (const { x, y } of places("T")) {
      this.pixelstep.add.platform(this.add.zone(x, y - 6, 16, 4), { kind: "oneWay" });
    }
    this.pixelstep.setBounds(0, -64, layer.width, layer.height + 128, true, true, false, false);
    return layer;
  }

  addHero() {
    this.hero = this.pixelstep.add.sprite(0, 0, "hero").setOrigin(0.5, 1).setDepth(1);
    this.hero.body.control({
      keys: this.input.keyboard?.createCursorKeys(),
      feel: { runSpeed: 1.75, jumpHeight: 36, ticksToApex: 17, wallJump: false },
      ladders: LADDER,
    });
    this.hero.body.on("crushed", () => this.respawn());
    this.respawn();
  }

  addMovers() {
    const { add } = this.pixelstep;
    for (const { x, y } of places("c")) add.sprite(x, y, "crate", 0, { kind: "pushableBody" });
    for (const { x, y } of places("b")) {
      const ball = add.sprite(x, y, "ball", 0, { shape: "ellipse", motion: "bounce" });
      ball.body.setBounce(0.7).setFriction(0.02);
    }
    const swing = { yoyo: true, repeat: -1, ease: "Sine.inOut" };
    for (const { x, y } of places("l")) {
      const lift = add.platform(this.add.image(x, y - 5, "lift"));
      this.tweens.add({
        targets: lift,
        x: x + 112,
        duration: 2000,
        hold: 500,
        repeatDelay: 500,
        ...swing,
      });
    }
    for (const { x, y } of places("w")) {
      const seeSaw = add.platform(this.add.image(x, y, "lift").setAngle(-20));
      this.tweens.add({ targets: seeSaw, angle: 20, duration: 1500, ...swing });
    }
    for (const { x, y } of places("s")) this.addSlime(x, y);
  }

  addSlime(x: number, y: number) {
    const slime = this.pixelstep.add.sprite(x, y, "slime", 0, { shape: "alpha" });
    const { body } = slime;
    body.setVelocityX(30);
    this.pixelstep.events.on("worldstep", () => {
      if (body.onWall()) body.setVelocityX(body.blocked.left ? 30 : -30);
    });
    this.pixelstep.add.overlap(this.hero, slime, (hero) => {
      if (hero.body.velocity.y <= 0) return this.respawn();
      slime.destroy();
      hero.body.controller?.jump();
    });
  }

  addGoals(layer: Phaser.Tilemaps.TilemapLayer | Phaser.Tilemaps.TilemapGPULayer) {
    const { add } = this.pixelstep;
    const things = (character: string, texture: string) =>
      places(character).map(({ x, y }) => add.sensor(this.add.image(x, y, texture)));
    const coins = things("o", "coin");
    say("Find the key, and reach the flag.");
    add.overlap(this.hero, coins, (_, coin) => {
      coin.destroy();
      say(`${++this.coins} of ${coins.length} coins`);
    });
    add.overlap(this.hero, things("k", "key"), (_, key) => {
      key.destroy();
      layer.forEachTile((tile) => tile.index === index("G") && layer.removeTileAt(tile.x, tile.y));
      say("The gate is open.");
    });
    const flags = things("f", "flag").map((flag) => flag.setOrigin(0.5, 0.75));
    add.overlap(this.hero, flags, () => {
      this.pixelstep.pause();
      say(`You made it, with ${this.coins} of ${coins.length} coins.`);
    });
  }

  respawn() {
    for (const { x, y } of places("@")) this.hero.body.reset(x, y + 8);
  }

  override update() {
    const { velocity } = this.hero.body;
    if (velocity.x !== 0) this.hero.setFlipX(velocity.x < 0);
    if (this.hero.y > 16 * LEVEL.length + 32) this.respawn();
  }
}

await init();
const game = new Phaser.Game({
  parent: "game",
  width: 320,
  height: 192,
  zoom: 3,
  pixelArt: true,
  backgroundColor: "#8fd3ff",
  scene: Hills,
  plugins: { scene: [pixelstep({ gravity: { y: 900 } })] },
});
// For the browser's console, and the tests.
Object.assign(window, { game });
