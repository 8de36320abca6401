import * as check from "./check.js";
import { type Engine, engine } from "./engine.js";
import type { Controller as Raw, World as RawWorld } from "./generated/core.js";
import { Input } from "./input.js";
import { JUMPS, SIDES, STANCES } from "./names.js";
import * as reply from "./reply.js";
import { borrow, hex, Resource, rawOf } from "./resource.js";
import { type Feel, feelRow, type Rules, readFeel } from "./settings.js";
import { Shape } from "./shape.js";
import type { Id, Jump, Moved, Point, Side, Stance, Tag } from "./types.js";
import { World } from "./world.js";

export interface ControllerOptions {
  feel?: Feel;
  /** The body's shape while down is held. */
  crouch?: Shape | null;
  /** Sensors with this tag are ladders. */
  ladders?: Tag | null;
  /** Sensors with this tag are water. */
  water?: Tag | null;
}

/** What the last update did. */
export interface Events {
  jumped: Jump | null;
  /** The velocity with which it landed. */
  landed: Point | null;
  dashed: boolean;
  /** It dropped through a one-way. */
  dropped: boolean;
  /** The ladder, wall or ledge that it took hold of. */
  grabbed: Id | null;
  /** The ceiling that it hit. */
  bumped: Id | null;
}

const readEvents = (): Events => ({
  jumped: reply.optional(() => reply.named(JUMPS)),
  landed: reply.optional(reply.point),
  dashed: reply.flag(),
  dropped: reply.flag(),
  grabbed: reply.optional(reply.number),
  bumped: reply.optional(reply.number),
});

const readState = () => ({
  body: reply.number(),
  stance: reply.named(STANCES),
  down: reply.side(),
  velocity: reply.point(),
  isCrouching: reply.flag(),
  airJumpsLeft: reply.number(),
  canDash: reply.flag(),
  ropeLength: reply.optional(reply.number),
  ladders: reply.optional(reply.tag),
  water: reply.optional(reply.tag),
});

const rawWorld = (world: World): RawWorld => rawOf(world, "world", World);
const tagOrNone = (tag: Tag | null, name: string) => (tag === null ? tag : check.tag(tag, name));

function create(body: Id, options: ControllerOptions): Raw {
  check.options(options, "options", ["feel", "crouch", "ladders", "water"]);
  const { feel = {}, crouch = null, ladders = null, water = null } = options;
  const shape = crouch === null ? null : rawOf(crouch, "crouch", Shape);
  const tags = [tagOrNone(ladders, "ladders"), tagOrNone(water, "water")] as const;
  const raw = new (engine().Controller)(check.id(body, "body"), feelRow(feel), ...tags);
  if (shape) raw.set_crouch(shape);
  return raw;
}

/** Turns buttons into one body's moves: running, jumping, walls, ladders, dashes, ropes and water. */
export class Controller extends Resource {
  /** @internal */
  static override label = "Controller";

  /** The default rules with a 4 px corner nudge, which suits a hero. */
  static readonly RULES: Readonly<Rules> = Object.freeze({ cornerNudge: 4 });

  constructor(body: Id, options?: ControllerOptions);
  /** @internal */
  constructor(raw: Raw);
  constructor(body: Id | Raw, options: ControllerOptions = {}) {
    super(body instanceof engine().Controller ? body : create(body, options));
  }

  /** @internal */
  get raw(): Raw {
    return this.held as Raw;
  }

  /** @internal */
  protected override carry(raw: Raw, from: Engine, to: Engine): Raw {
    const save = borrow(from.World.empty(), (world) => new from.Save(world));
    save.push(raw);
    return borrow(to.Save.load(borrow(save, (it) => it.bytes())), (it) => it.controller(0) as Raw);
  }

  get #state() {
    return reply.read(this.raw.state(), readState);
  }

  /** Plays one tick. Call it after you move the platforms. */
  update(world: World, input: Input | number = 0): Moved {
    const bits = Input.toBits(input);
    return reply.read(this.raw.update(rawWorld(world), bits), reply.moved);
  }

  /** In place of `update`, moves the body by this velocity alone, as in a cutscene. */
  drive(world: World, vx: number, vy: number): Moved {
    const pointer = this.raw.drive(rawWorld(world), check.finite(vx, "vx"), check.finite(vy, "vy"));
    return reply.read(pointer, reply.moved);
  }

  get body(): Id {
    return this.#state.body;
  }

  get stance(): Stance {
    return this.#state.stance;
  }

  /** Its body's down, as of the last update. */
  get down(): Side {
    return this.#state.down;
  }

  get velocity(): Point {
    return this.#state.velocity;
  }

  /** Whether it is in its crouching shape, which it can also be in a dash. */
  get isCrouching(): boolean {
    return this.#state.isCrouching;
  }

  get airJumpsLeft(): number {
    return this.#state.airJumpsLeft;
  }

  get canDash(): boolean {
    return this.#state.canDash;
  }

  get ropeLength(): number | null {
    return this.#state.ropeLength;
  }

  get ladders(): Tag | null {
    return this.#state.ladders;
  }

  get water(): Tag | null {
    return this.#state.water;
  }

  get events(): Events {
    return reply.read(this.raw.events(), readEvents);
  }

  /** A copy of every setting. Change them with `setFeel`. */
  get feel(): Readonly<Required<Feel>> {
    return Object.freeze(reply.read(this.raw.feel(), readFeel));
  }

  /** Replaces the whole feel. To change one setting, pass `{ ...controller.feel, airJumps: 1 }`. */
  setFeel(feel: Feel): void {
    this.raw.set_feel(feelRow(feel));
  }

  setCrouch(shape: Shape | null): void {
    if (shape === null) this.raw.clear_crouch();
    else this.raw.set_crouch(rawOf(shape, "shape", Shape));
  }

  setLadders(tag: Tag | null): void {
    this.raw.set_ladders(tagOrNone(tag, "tag"));
  }

  setWater(tag: Tag | null): void {
    this.raw.set_water(tagOrNone(tag, "tag"));
  }

  /** A spring or a hit. It ends a jump or a dash, and throws the body off a ladder or a wall. */
  setVelocity(vx: number, vy: number): void {
    this.raw.set_velocity(check.finite(vx, "vx"), check.finite(vy, "vy"));
  }

  /** An updraft or a recoil, which changes nothing else. */
  addVelocity(vx: number, vy: number): void {
    this.raw.add_velocity(check.finite(vx, "vx"), check.finite(vy, "vy"));
  }

  /** The next update jumps, as off an enemy's head. */
  jump(): void {
    this.raw.jump();
  }

  /** For a knock-back. */
  ignoreButtons(ticks: number): void {
    this.raw.ignore_buttons(check.whole(ticks, "ticks", 0, 65_535));
  }

  /** Gives back the air jumps and the dash. */
  refill(): void {
    this.raw.refill();
  }

  /** Aims a dash that has no direction held. */
  setFacing(side: Side): void {
    this.raw.set_facing(check.choice(side, "side", SIDES));
  }

  /** Ties a rope from the body's middle to a pixel of a collider, given in the world. */
  hook(world: World, anchor: Id, x: number, y: number): void {
    const to = check.id(anchor, "anchor");
    this.raw.hook(rawWorld(world), to, check.pixel(x, "x"), check.pixel(y, "y"));
  }

  unhook(): void {
    this.raw.unhook();
  }

  /** The anchor, and the corners that the rope is wrapped round. Draw on from there to the body. */
  rope(world: World): Point[] {
    return reply.readList(this.raw.rope(rawWorld(world)), reply.point);
  }

  /** A copy, to keep with a clone of its world. */
  clone(): Controller {
    return new Controller(this.raw.copy());
  }

  /** 16 hexadecimal digits, which are the same on every machine. */
  checksum(): string {
    return hex(this.raw.checksum());
  }
}
