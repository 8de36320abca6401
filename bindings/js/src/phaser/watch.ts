import * as Phaser from "phaser";
import * as check from "../check.js";
import type { Rect } from "../types.js";
import { Member } from "./member.js";
import type { Space } from "./space.js";
import { type TileLayer, Tiles } from "./tiles.js";

type GameObject = Phaser.GameObjects.GameObject;
type One = GameObject | Member | Phaser.GameObjects.Group;

/** A game object or its body, a group, or an array of those. A group or an array can change later. */
export type Target = One | readonly One[];

/** What a callback is given for a target: its game object, or for a layer each tile. */
export type Met<T> = T extends readonly (infer Item)[]
  ? Met<Item>
  : T extends Tiles | TileLayer
    ? Phaser.Tilemaps.Tile
    : T extends Member<infer Object>
      ? Object
      : T extends Phaser.GameObjects.Group
        ? GameObject
        : T;

function membersOf(space: Space, target: Target): Member[] {
  if (target instanceof Member) return target.isDestroyed ? [] : [target];
  if (target instanceof Phaser.GameObjects.GameObject)
    return [...(space.byObject.get(target) ?? [])];
  const items =
    target instanceof Phaser.GameObjects.Group
      ? target.children
        ? target.getChildren()
        : []
      : target;
  if (!Array.isArray(items)) check.refuse("target", "a game object, a group or an array", target);
  return items.flatMap((item) => membersOf(space, item));
}

/** A callback for each tick on which two targets meet. */
export class Watch {
  /** Set it to false to pause it. */
  active = true;
  #space: Space;
  #targets: [Target, Target];
  #isOverlap: boolean;
  #callback: (a: unknown, b: unknown) => void;
  #all: Set<Watch>;

  /** @internal */
  constructor(
    space: Space,
    all: Set<Watch>,
    isOverlap: boolean,
    targets: [Target, Target],
    callback: (a: never, b: never) => void,
  ) {
    for (const target of targets) {
      if (
        membersOf(space, target).length === 0 &&
        target instanceof Phaser.GameObjects.GameObject
      ) {
        throw new TypeError(`this ${target.type} has no pixelstep body: add it first`);
      }
    }
    if (!isOverlap && callback === undefined) {
      throw new TypeError(
        "`collider` needs a callback: things collide without it, by their `kind`",
      );
    }
    [this.#space, this.#isOverlap, this.#targets] = [space, isOverlap, targets];
    this.#callback = check.callback(callback, "callback") as (a: unknown, b: unknown) => void;
    this.#all = all.add(this);
  }

  /** @internal */
  check(): void {
    const space = this.#space;
    const [firsts, seconds] = this.#targets.map((it) => new Set(membersOf(space, it))) as [
      Set<Member>,
      Set<Member>,
    ];
    const isSwapped = seconds.size < firsts.size;
    const [few, many] = isSwapped ? [seconds, firsts] : [firsts, seconds];
    const done = new Set<Member>();
    for (const one of few) {
      for (const other of this.#metBy(one)) {
        // Two of one group meet once, and not once each way.
        if (!many.has(other) || (done.has(other) && many.has(one))) continue;
        this.#tell(...((isSwapped ? [other, one] : [one, other]) as [Member, Member]));
      }
      done.add(one);
    }
  }

  #metBy(member: Member): Set<Member> {
    const space = this.#space;
    if (!isLive(member)) return new Set();
    const here = member.ids
      .flatMap((id) => space.world.overlaps(id))
      .flatMap((id) => space.find(id) ?? []);
    const overlaps = [...(space.touches.get(member) ?? []), ...here];
    if (this.#isOverlap) return new Set(overlaps);
    // What would have collided in Arcade passes through here, such as two plain bodies.
    const passing = overlaps.filter(
      (other) => ![member.kind, other.kind].some((it) => it === "solid" || it === "oneWay"),
    );
    return new Set([...(space.blocks.get(member) ?? []), ...passing]);
  }

  #tell(first: Member, second: Member): void {
    const canTell = () => this.active && isLive(first) && isLive(second);
    if (!canTell()) return;
    const parts = (member: Member, other: Member) =>
      member instanceof Tiles ? member.tilesIn(this.#areaOf(other)) : [member.gameObject];
    const seconds = parts(second, first);
    for (const a of parts(first, second)) {
      for (const b of seconds) if (canTell()) this.#callback(a, b);
    }
  }

  /** Where a member has been in this tick, or else the pixels beside it. */
  #areaOf(member: Member): Rect {
    const { x, y, width, height } = member.bounds;
    if (!this.#isOverlap) return { x: x - 1, y: y - 1, width: width + 2, height: height + 2 };
    const back = member.lag(0);
    return {
      x: x + Math.min(back.x, 0),
      y: y + Math.min(back.y, 0),
      width: width + Math.abs(back.x),
      height: height + Math.abs(back.y),
    };
  }

  destroy(): void {
    this.active = false;
    this.#all.delete(this);
  }
}

/** An earlier callback may have destroyed it, or switched it off. */
function isLive(member: Member): boolean {
  return !member.isDestroyed && member.enable;
}
