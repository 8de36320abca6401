import * as Phaser from "phaser";
import * as check from "../check.js";
import { Body, type BodyOptions } from "./body.js";
import type { Placed } from "./fit.js";
import { COLLIDER_OPTIONS, MEMBER_OPTIONS } from "./member.js";
import { Platform, type PlatformOptions } from "./platform.js";
import { type BodySprite, SHORTCUTS } from "./shortcuts.js";
import type { Space } from "./space.js";
import { type TileLayer, Tiles, type TilesOptions } from "./tiles.js";
import { type Met, type Target, Watch } from "./watch.js";

/** A game object with its `body`. */
export type WithBody<T extends Placed> = { body: Body<T> } & T;
export type WithPlatform<T extends Placed> = { body: Platform<T> } & T;

const BODY_OPTIONS = [...MEMBER_OPTIONS, "motion", "rules"];

function placed<T extends Placed>(object: T): T {
  if (!(object instanceof Phaser.GameObjects.GameObject && typeof object.originX === "number")) {
    check.refuse("object", "a game object with a position and a size", object);
  }
  if (object.isDestroyed) throw new TypeError(`this ${object.type} has been destroyed`);
  if (object.parentContainer) {
    throw new TypeError(`this ${object.type} is in a container: give the container the body`);
  }
  return object;
}

function bodiless<T extends Placed>(object: T): T {
  if (placed(object).body) throw new TypeError(`this ${object.type} already has a body`);
  return object;
}

/** `this.pixelstep.add`. */
export class Factory {
  #scene: Phaser.Scene;
  #space: Space;
  #watches: Set<Watch>;

  /** @internal */
  constructor(scene: Phaser.Scene, space: Space, watches: Set<Watch>) {
    [this.#scene, this.#space, this.#watches] = [scene, space, watches];
  }

  /** Makes scenery of each layer of a map that has been created, by its tiles' collision flags. */
  tilemap(map: Phaser.Tilemaps.Tilemap, options: TilesOptions = {}): Tiles[] {
    if (!(map instanceof Phaser.Tilemaps.Tilemap)) check.refuse("map", "a Tilemap", map);
    const layers = map.layers.flatMap((layer) => layer.tilemapLayer ?? []);
    if (layers.length === 0) throw new Error("the map has no layer yet: call `createLayer` first");
    return layers.map((layer) => this.tiles(layer, options));
  }

  /** The same for one layer. A layer can be added again with `where`, as for its ladders or its ice. */
  tiles(layer: TileLayer, options: TilesOptions = {}): Tiles {
    if (!placed(layer).tilemap) check.refuse("layer", "a tilemap's layer", layer);
    return new Tiles(
      this.#space,
      layer,
      check.options(options, "options", [...COLLIDER_OPTIONS, "shape", "where"]),
    );
  }

  /** Gives a game object a body, which moves it. */
  existing<T extends Placed>(object: T, options: BodyOptions = {}): WithBody<T> {
    check.options(options, "options", BODY_OPTIONS);
    return new Body(this.#space, bodiless(object), options).gameObject as WithBody<T>;
  }

  /** Adds a sprite with a body. */
  sprite(
    x: number,
    y: number,
    texture: string | Phaser.Textures.Texture,
    frame?: string | number,
    options: BodyOptions = {},
  ): BodySprite {
    if (typeof frame === "object")
      check.refuse("frame", "a name or a number, before the options", frame);
    const sprite = this.#scene.add.sprite(x, y, texture, frame);
    try {
      return Object.assign(this.existing(sprite, options), SHORTCUTS) as BodySprite;
    } catch (error) {
      sprite.destroy();
      throw error;
    }
  }

  /** Makes a game object solid, or a one-way. Tween it, turn it or give it a velocity for a lift. */
  platform<T extends Placed>(object: T, options: PlatformOptions = {}): WithPlatform<T> {
    check.options(options, "options", MEMBER_OPTIONS);
    return new Platform(this.#space, bodiless(object), options).gameObject as WithPlatform<T>;
  }

  /** Makes a game object a coin, a hazard or a ladder, which blocks nothing. */
  sensor<T extends Placed>(
    object: T,
    options: Omit<PlatformOptions, "kind"> = {},
  ): WithPlatform<T> {
    check.options(
      options,
      "options",
      MEMBER_OPTIONS.filter((it) => it !== "kind"),
    );
    return this.platform(object, { ...options, kind: "sensor" });
  }

  /** A group that gives each child a body, if it has none. */
  group(options: BodyOptions = {}): Phaser.GameObjects.Group {
    check.options(options, "options", BODY_OPTIONS);
    return this.#group((child) => this.existing(child, options));
  }

  /** A group that makes each child a platform, or with `kind: "sensor"` a coin. */
  staticGroup(options: PlatformOptions = {}): Phaser.GameObjects.Group {
    check.options(options, "options", MEMBER_OPTIONS);
    return this.#group((child) => this.platform(child, options));
  }

  #group(embody: (child: Placed) => Placed): Phaser.GameObjects.Group {
    const group = this.#scene.add.group();
    // Not `createCallback`, which is the game's, and which `createMultiple` can replace.
    Object.assign(group, {
      internalCreateCallback: (child: Placed) =>
        child.body ?? Object.assign(embody(child), SHORTCUTS),
    });
    return group;
  }

  /** Calls back on each tick on which two targets overlap. No body is too fast for a sensor. */
  overlap<A extends Target, B extends Target>(
    a: A,
    b: B,
    callback: (a: Met<A>, b: Met<B>) => void,
  ): Watch {
    return new Watch(this.#space, this.#watches, true, [a, b], callback);
  }

  /** Calls back on each tick on which one stops or bears the other, or two plain bodies overlap. */
  collider<A extends Target, B extends Target>(
    a: A,
    b: B,
    callback: (a: Met<A>, b: Met<B>) => void,
  ): Watch {
    return new Watch(this.#space, this.#watches, false, [a, b], callback);
  }
}
