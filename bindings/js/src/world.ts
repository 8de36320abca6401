import * as check from "./check.js";
import {
  type BodyOptions,
  type Collider,
  type ColliderOptions,
  draft,
  readCollider,
} from "./collider.js";
import { Controller } from "./controller.js";
import { type Engine, engine } from "./engine.js";
import type { World as Raw } from "./generated/core.js";
import { Moves } from "./moves.js";
import { SIDES } from "./names.js";
import { at } from "./queries.js";
import * as reply from "./reply.js";
import { borrow, hex, rawOf } from "./resource.js";
import { type Rules, rulesRow } from "./settings.js";
import { Shape } from "./shape.js";
import type { Id, Kind, Side, Tag } from "./types.js";

/**
 * Holds colliders, each a shape at a whole-pixel position. Nothing moves until you move it. A call
 * that throws has changed nothing.
 */
export class World extends Moves {
  /** @internal */
  static override label = "World";

  constructor();
  /** @internal */
  constructor(raw: Raw);
  constructor(raw: Raw = engine().World.empty()) {
    super(raw);
  }

  /** @internal */
  protected override carry(raw: Raw, from: Engine, to: Engine): Raw {
    const bytes = borrow(new from.Save(raw), (it) => it.bytes());
    return borrow(to.Save.load(bytes), (it) => it.world());
  }

  /** Adds a collider of any kind. It does not check that the place is free. */
  add(kind: Kind, shape: Shape, options: BodyOptions = {}): Id {
    return reply.read(this.raw.add(draft(kind, shape, options)), reply.number);
  }

  /** Ground, a wall or a lift, which blocks bodies from every side. */
  addSolid(shape: Shape, options?: ColliderOptions): Id {
    return this.add("solid", shape, options);
  }

  /** A plank or a ramp, which bodies can jump through from below. */
  addOneWay(shape: Shape, options?: ColliderOptions): Id {
    return this.add("oneWay", shape, options);
  }

  /** A coin or a ladder, which blocks nothing, and is reported to the bodies that touch it. */
  addSensor(shape: Shape, options?: ColliderOptions): Id {
    return this.add("sensor", shape, options);
  }

  /** A hero or an enemy. Plain bodies pass through each other. */
  addBody(shape: Shape, options?: BodyOptions): Id {
    return this.add("body", shape, options);
  }

  /** A body that blocks other bodies, and carries its riders. */
  addSolidBody(shape: Shape, options?: BodyOptions): Id {
    return this.add("solidBody", shape, options);
  }

  /** A crate: a solid body that others push. */
  addPushableBody(shape: Shape, options?: BodyOptions): Id {
    return this.add("pushableBody", shape, options);
  }

  /** Its id is never used again. */
  remove(id: Id): void {
    this.raw.remove(check.id(id));
  }

  contains(id: Id): boolean {
    return this.raw.contains(check.id(id));
  }

  /** Every id, in the order of adding. */
  colliders(): Id[] {
    return reply.readList(this.raw.colliders(), reply.number);
  }

  collider(id: Id): Collider {
    return reply.read(this.raw.collider(check.id(id)), readCollider);
  }

  /** The same as `collider(id).tag`, and faster. */
  tag(id: Id): Tag {
    return reply.read(this.raw.tag(check.id(id)), reply.tag);
  }

  /** A copy of its shape as it is now. */
  shape(id: Id): Shape {
    return Shape.of(this.raw.shape(check.id(id)));
  }

  /** A copy of a platform's shape as it would be if it were not turned. */
  originalShape(id: Id): Shape {
    return Shape.of(this.raw.original_shape(check.id(id)));
  }

  /** Puts it there, without carrying, pushing, or checking that the place is free. */
  teleport(id: Id, x: number, y: number): void {
    this.raw.teleport(check.id(id), ...at(x, y));
  }

  /** Replaces all of a body's rules. What is left out takes its default. */
  setRules(id: Id, rules: Rules): void {
    this.raw.set_rules(check.id(id), rulesRow(rules));
  }

  setTag(id: Id, tag: Tag): void {
    this.raw.set_tag(check.id(id), check.tag(tag, "tag"));
  }

  setLayers(id: Id, layers: number): void {
    this.raw.set_layers(check.id(id), check.bits(layers, "layers"));
  }

  setMask(id: Id, mask: number): void {
    this.raw.set_mask(check.id(id), check.bits(mask, "mask"));
  }

  setEnabled(id: Id, enabled: boolean): void {
    this.raw.set_enabled(check.id(id), check.flag(enabled, "enabled"));
  }

  /** Flips a body's gravity, or makes a one-way a gate. The shape does not turn. */
  setDown(id: Id, down: Side): void {
    this.raw.set_down(check.id(id), check.choice(down, "down", SIDES));
  }

  setSurfaceSpeed(id: Id, speed: number): void {
    this.raw.set_surface_speed(check.id(id), check.finite(speed, "speed"));
  }

  /** It throws if a body's new shape does not fit. */
  setShape(id: Id, shape: Shape): void {
    this.raw.set_shape(check.id(id), rawOf(shape, "shape", Shape));
  }

  /** As `setShape`, but lifts or lowers a body to keep it on a slope. */
  fitShape(id: Id, shape: Shape): void {
    this.raw.fit_shape(check.id(id), rawOf(shape, "shape", Shape));
  }

  /** Takes a brush's pixels out of a collider, at a place in the world, and says how many went. */
  carve(id: Id, brush: Shape, x: number, y: number): number {
    return this.raw.carve(check.id(id), rawOf(brush, "brush", Shape), ...at(x, y));
  }

  /** Puts them in, as far as they are within the collider's frame. */
  fill(id: Id, brush: Shape, x: number, y: number): number {
    return this.raw.fill(check.id(id), rawOf(brush, "brush", Shape), ...at(x, y));
  }

  /** Makes a body hold on to a collider, or makes scenery a part of a platform. */
  attach(id: Id, to: Id): void {
    this.raw.attach(check.id(id), check.id(to, "to"));
  }

  /** Attaches it at a fixed offset, as for a crate that is carried overhead. */
  fasten(id: Id, to: Id): void {
    this.raw.fasten(check.id(id), check.id(to, "to"));
  }

  detach(id: Id): void {
    this.raw.detach(check.id(id));
  }

  attachedTo(id: Id): Id | null {
    return reply.readOptional(this.raw.attached_to(check.id(id)), reply.number);
  }

  /** A snapshot, for rollback or to look ahead. It copies no pixels, and has the same ids. */
  clone(): World {
    return new World(this.raw.copy());
  }

  /** 16 hexadecimal digits, which are the same on every machine. */
  checksum(): string {
    return hex(this.raw.checksum());
  }

  /** The world and any of its controllers, as bytes that every later release and binding opens. */
  save(controllers: readonly Controller[] = []): Uint8Array<ArrayBuffer> {
    const all = check.list(controllers, "controllers", (it, name) => rawOf(it, name, Controller));
    return borrow(new (engine().Save)(this.raw), (save) => {
      for (const controller of all) save.push(controller);
      return save.bytes() as Uint8Array<ArrayBuffer>;
    });
  }

  /** Opens what `save` wrote. Every id is as it was. */
  static load(bytes: Uint8Array | ArrayBuffer): { world: World; controllers: Controller[] } {
    return borrow(engine().Save.load(check.bytes(bytes, "bytes")), (save) => {
      const controllers: Controller[] = [];
      for (let raw = save.controller(0); raw; raw = save.controller(controllers.length)) {
        controllers.push(new Controller(raw));
      }
      return { world: new World(save.world()), controllers };
    });
  }
}
