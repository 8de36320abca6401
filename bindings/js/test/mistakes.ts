// What the types must refuse. It is checked, and never run.

import type Phaser from "phaser";
import { Controller, Shape, World } from "pixelstep";
import { Level, Stage } from "pixelstep/levels";
import "pixelstep/phaser";

using world = new World();
const id = world.addBody(Shape.rect(1, 1));
// @ts-expect-error
world.addSolid(Shape.rect(1, 1), { rules: {} });
// @ts-expect-error
world.moveBody(id, 0, 1).blockedX.side;
// @ts-expect-error
world.raw;
// @ts-expect-error
new Controller(id, { feel: { jump_height: 3 } });
// @ts-expect-error
new Controller(id).feel.runSpeed = 3;
// @ts-expect-error
new Stage(Level.fromText("@")).tick().find((it) => it.kind === "won");

declare const scene: Phaser.Scene;
declare const layer: Phaser.Tilemaps.TilemapLayer;
const hero = scene.pixelstep.add.sprite(0, 0, "hero").setOrigin(0.5, 1);
hero.setBounce(0.2).setVelocityX(3).setFlipX(true).disableBody(true, true).body.onFloor();
hero.body.setVelocityX(3).control().controller?.jump();
scene.pixelstep.add.overlap(hero, layer, (sprite, tile) => sprite.body.onFloor() && tile.index);
// @ts-expect-error
hero.body.setImmovable();
// @ts-expect-error
scene.pixelstep.add.platform(hero, { kind: "body" });
