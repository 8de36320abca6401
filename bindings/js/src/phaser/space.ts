import type * as Phaser from "phaser";
import type { Encounter, Id, Point } from "../types.js";
import { World } from "../world.js";
import type { Member } from "./member.js";

/** Who met whom in this tick, in both directions. */
export class Meetings extends Map<Member, Set<Member>> {
  note(one: Member | undefined, other: Member | undefined): void {
    if (!one || !other) return;
    this.set(one, (this.get(one) ?? new Set()).add(other));
    this.set(other, (this.get(other) ?? new Set()).add(one));
  }
}

/** What the members of one run of a scene share. */
export class Space {
  readonly world = new World();
  /** In the order of adding. */
  readonly members = new Set<Member>();
  readonly byId = new Map<Id, Member>();
  readonly byObject = new WeakMap<Phaser.GameObjects.GameObject, Set<Member>>();
  readonly touches = new Meetings();
  readonly blocks = new Meetings();
  /** Events wait for the end of the tick, when a listener can safely change anything. */
  readonly events: [Member, string, ...unknown[]][] = [];

  constructor(
    readonly fps: number,
    readonly gravity: Point,
  ) {}

  find(id: Id | null | undefined): Member | undefined {
    return this.byId.get(id ?? 0);
  }

  /** Notes what bodies met while they were carried or pushed. */
  meet(encounters: Encounter[]): void {
    for (const { body, blocked, sensors } of encounters) {
      this.blocks.note(this.find(body), this.find(blocked?.id));
      for (const sensor of sensors) this.touches.note(this.find(body), this.find(sensor));
    }
  }
}
