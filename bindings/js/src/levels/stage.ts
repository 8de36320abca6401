import * as check from "../check.js";
import { type BodyOptions, type ColliderOptions, draft } from "../collider.js";
import { Controller } from "../controller.js";
import { Input } from "../input.js";
import { at } from "../queries.js";
import * as reply from "../reply.js";
import { borrow, hex, Resource, rawOf } from "../resource.js";
import type { Shape } from "../shape.js";
import type { Id, Kind, Point, Rect } from "../types.js";
import { World } from "../world.js";
import { levels, type Raw } from "./engine.js";
import { Level } from "./level.js";
import { Route } from "./route.js";
import { assignment, camelCase, type Settings, snakeCase, withSettings } from "./settings.js";
import type { Hero, LevelObject, Lock, Part, Role, StageEvent } from "./types.js";

const { whole } = check;

function start(level: Level | readonly Level[], settings: Settings): Raw.Stage {
  const { Stage, Rooms } = levels();
  return withSettings(settings, (raw) => {
    if (!Array.isArray(level)) return Stage.of_level(rawOf(level as Level, "level", Level), raw);
    return borrow(new Rooms(), (rooms) => {
      check.list(level, "levels", (it, name) => rooms.push(rawOf(it, name, Level)));
      return Stage.of_rooms(rooms, raw);
    });
  });
}

/** A level that runs: its lifts, heroes, hazards, checkpoints, pickups, keys, exits and rooms. */
export class Stage extends Resource {
  /** @internal */
  static override label = "Stage";

  #world: World | undefined;
  #controllers = new Map<number, Controller>();

  /** Starts one level, or the levels of a project as its rooms, with hero 0 at the spawn. */
  constructor(level: Level | readonly Level[], settings?: Settings);
  /** @internal */
  constructor(raw: Raw.Stage);
  constructor(level: Level | readonly Level[] | Raw.Stage, settings: Settings = {}) {
    super(level instanceof levels().Stage ? level : start(level, settings));
  }

  /** @internal */
  get raw(): Raw.Stage {
    return this.held as Raw.Stage;
  }

  /** Its world, to query, to dig, and to add your own bodies to. It is freed with the stage. */
  get world(): World {
    if (!this.#world || this.#world.isFreed) this.#world = new World(this.raw.world());
    return this.#world;
  }

  get ticks(): number {
    return this.raw.ticks();
  }

  get bounds(): Rect {
    return reply.read(this.raw.bounds(), reply.rect);
  }

  /** Plays one tick, with an input for each hero's number. */
  tick(inputs: readonly (Input | number)[] = []): StageEvent[] {
    const json = this.raw.tick(Uint32Array.from(check.list(inputs, "inputs", Input.toBits)));
    const { events, objects }: { events: StageEvent[]; objects: LevelObject[] } = JSON.parse(json);
    return events.map((event, index) => ({ ...event, object: objects[index] ?? null }));
  }

  /** The number of each hero. */
  heroes(): number[] {
    return JSON.parse(this.raw.heroes());
  }

  hero(hero = 0): Hero {
    return JSON.parse(this.raw.hero(whole(hero, "hero")));
  }

  /** A hero's own controller: for its stance, a spring, a power-up or a rope. `tick` updates it. */
  controller(hero = 0): Controller {
    this.hero(hero);
    let controller = this.#controllers.get(hero);
    if (!controller || controller.isFreed) {
      controller = new Controller(this.raw.controller(hero));
      this.#controllers.set(hero, controller);
    }
    return controller;
  }

  /** Adds a player with its feet there, and gives its number. */
  addHero(x: number, y: number): number {
    return this.raw.add_hero(...at(x, y));
  }

  removeHero(hero: number): void {
    this.raw.remove_hero(whole(hero, "hero"));
  }

  /** It dies in the next tick, and comes back at its checkpoint. */
  kill(hero: number): void {
    this.raw.kill(whole(hero, "hero"));
  }

  teleport(hero: number, x: number, y: number): void {
    this.raw.teleport(whole(hero, "hero"), ...at(x, y));
  }

  /** Takes a hero to a room that lies over or under its own, such as another floor. */
  enterRoom(hero: number, room: number, x: number, y: number): void {
    this.raw.enter_room(whole(hero, "hero"), whole(room, "room"), ...at(x, y));
  }

  setCheckpoint(hero: number, x: number, y: number): void {
    this.raw.set_checkpoint(whole(hero, "hero"), ...at(x, y));
  }

  /** Adds a coin, a hazard or a crate that the level lacks. */
  add(role: Role, kind: Kind, shape: Shape, options: BodyOptions = {}): Id {
    check.text(role, "role");
    return reply.read(this.raw.add(draft(kind, shape, options), role), reply.number);
  }

  /** Adds a lift, or with a role a moving hazard or ladder. */
  addLift(
    route: Route,
    kind: Kind,
    shape: Shape,
    options: Omit<ColliderOptions, "x" | "y"> & { role?: Role } = {},
  ): Id {
    const { role, ...rest } = check.object(options, "options");
    if ("x" in rest || "y" in rest)
      throw new TypeError("a lift has no `x` or `y`: its route places it");
    if (role !== undefined) check.text(role, "role");
    const way = rawOf(route, "route", Route);
    return reply.read(this.raw.add_lift(draft(kind, shape, rest), way, role), reply.number);
  }

  /** A collider's role, and what it is in the level. */
  identify(id: Id): { role: Role | null; object: LevelObject | null; part: Part | null } {
    return JSON.parse(this.raw.identify(check.id(id)));
  }

  withRole(role: Role): Id[] {
    return reply.readList(this.raw.with_role(check.text(role, "role")), reply.number);
  }

  lifts(): Id[] {
    return reply.readList(this.raw.lifts(), reply.number);
  }

  /** The locks that are still shut. */
  locks(): Lock[] {
    return JSON.parse(this.raw.locks());
  }

  /** The keys that have been taken. */
  keys(): LevelObject[] {
    return JSON.parse(this.raw.keys());
  }

  roomNamed(name: string): number {
    return this.raw.room_named(check.text(name, "name"));
  }

  /** Where a room's top-left corner is in the world. */
  roomOffset(room: number): Point {
    return reply.read(this.raw.room_offset(whole(room, "room")), reply.point);
  }

  roomAt(x: number, y: number): number | null {
    return this.raw.room_at(...at(x, y)) ?? null;
  }

  loadedRooms(): number[] {
    return JSON.parse(this.raw.loaded_rooms());
  }

  /** The value in force of a setting, such as `"jumpHeight"` or `"stage.respawnTicks"`. */
  get(name: string): unknown {
    const value = JSON.parse(this.raw.get(snakeCase(check.text(name, "name"))));
    return name.endsWith("style") ? camelCase(value) : value;
  }

  set(name: string, value: unknown): void {
    this.raw.set(...assignment(name, value));
  }

  /** A snapshot for rollback. It copies no pixels. */
  clone(): Stage {
    return new Stage(this.raw.copy());
  }

  checksum(): string {
    return hex(this.raw.checksum());
  }

  /** Only what has changed in the level, as bytes that every later release opens. */
  save(): Uint8Array<ArrayBuffer> {
    return this.raw.save() as Uint8Array<ArrayBuffer>;
  }

  /** Goes back to a save of the same level. */
  load(bytes: Uint8Array | ArrayBuffer): void {
    this.raw.load(check.bytes(bytes, "bytes"));
  }

  /** The name of the level that a save is of. */
  static levelOfSave(bytes: Uint8Array | ArrayBuffer): string {
    return levels().Stage.level_of_save(check.bytes(bytes, "bytes"));
  }

  override free(): void {
    for (const part of [this.#world, ...this.#controllers.values()]) part?.free();
    super.free();
  }
}
