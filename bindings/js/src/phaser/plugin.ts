import * as Phaser from "phaser";
import * as check from "../check.js";
import { borrow } from "../resource.js";
import { Shape } from "../shape.js";
import type { Id } from "../types.js";
import type { World } from "../world.js";
import { Body } from "./body.js";
import { drawDebug } from "./debug.js";
import { Factory } from "./factory.js";
import type { Member } from "./member.js";
import { Platform } from "./platform.js";
import { Space } from "./space.js";
import type { Watch } from "./watch.js";

export interface PluginConfig {
  /** For bodies with no controller, in pixels a second squared. The default is none, as in Arcade. */
  gravity?: { x?: number; y?: number };
  /** Ticks a second. The default is 60. */
  fps?: number;
  /** Whether things are drawn between their places at the last two ticks. The default is true. */
  smooth?: boolean;
  /** Tints the pixels that collide. */
  debug?: boolean;
}

/** After a long stall, the game slows down rather than race to catch up. */
const MOST_TICKS_A_FRAME = 8;
const WALL_THICKNESS = 64;
const { POST_UPDATE, PRE_RENDER, RENDER, SHUTDOWN, DESTROY } = Phaser.Scenes.Events;

/** `this.pixelstep` in a scene. It ticks after the scene's `update`, and starts anew with the scene. */
export class PixelstepPlugin extends Phaser.Plugins.ScenePlugin {
  /** Emits `step` before each tick, and `worldstep` after it. */
  readonly events: Phaser.Events.EventEmitter = new Phaser.Events.EventEmitter();
  /** For bodies with no controller, in pixels a second squared. */
  readonly gravity: Phaser.Math.Vector2 = new Phaser.Math.Vector2();
  smooth = true;
  debug = false;
  isPaused = false;
  /** As for Phaser's clock and tweens, 0.5 is half speed. */
  timeScale = 1;
  /** The ticks since the scene started. */
  ticks = 0;
  #scene: Phaser.Scene;
  #config: PluginConfig;
  #run: { space: Space; add: Factory; watches: Set<Watch> } | null = null;
  /** How far time has gone from the last tick to the next. */
  #owed = 0;
  #walls: Id[] = [];
  #drawn: Member[] = [];
  #graphics: Phaser.GameObjects.Graphics | null = null;

  constructor(
    scene: Phaser.Scene,
    manager: Phaser.Plugins.PluginManager,
    key: string,
    config: PluginConfig = {},
  ) {
    super(scene, manager, key);
    [this.#scene, this.#config] = [scene, config];
    this.#shutdown();
    const { events } = scene.sys;
    events.on(POST_UPDATE, (_: number, delta: number) => this.#update(delta));
    events.on(PRE_RENDER, () => this.#draw());
    events.on(RENDER, () => this.#undraw());
    events.on(SHUTDOWN, () => this.#shutdown());
    events.once(DESTROY, () => this.destroy());
  }

  #started() {
    if (!this.#run) {
      const [space, watches] = [new Space(this.fps, this.gravity), new Set<Watch>()];
      this.#run = { space, watches, add: new Factory(this.#scene, space, watches) };
    }
    return this.#run;
  }

  get add(): Factory {
    return this.#started().add;
  }

  /** For rays, digging and all else. Its speeds are pixels a tick. It is freed when the scene ends. */
  get world(): World {
    return this.#started().space.world;
  }

  get fps(): number {
    return this.#config.fps ?? 60;
  }

  /** The body, the platform or the tiles that a collider of the world belongs to. */
  find(id: Id): Member | null {
    return this.#run?.space.find(check.id(id)) ?? null;
  }

  pause(): this {
    this.isPaused = true;
    return this;
  }

  resume(): this {
    this.isPaused = false;
    return this;
  }

  /** Puts walls round an area, on the sides that are true, in place of any from before. */
  setBounds(
    x: number,
    y: number,
    width: number,
    height: number,
    left = true,
    right = true,
    up = true,
    down = true,
  ): this {
    const [world, thick] = [this.world, WALL_THICKNESS];
    check.rect({ x, y, width, height }, "bounds");
    for (const size of [width, height])
      check.whole(size, "a side of the bounds", 1, 65_536 - 2 * thick);
    const walls = [
      [check.flag(left, "left"), x - thick, y - thick, thick, height + 2 * thick],
      [check.flag(right, "right"), x + width, y - thick, thick, height + 2 * thick],
      [check.flag(up, "up"), x, y - thick, width, thick],
      [check.flag(down, "down"), x, y + height, width, thick],
    ] as const;
    for (const id of this.#walls) world.remove(id);
    this.#walls = walls
      .filter(([isOn]) => isOn)
      .map(([, x, y, width, height]) =>
        borrow(Shape.rect(width, height), (it) => world.addSolid(it, { x, y })),
      );
    return this;
  }

  /** Plays one tick now, even while it is paused. */
  step(): void {
    this.#frame([1]);
  }

  #update(delta: number): void {
    if (this.isPaused) {
      this.#frame([]);
      return;
    }
    const speed = check.between(this.timeScale, "timeScale", 0, 100);
    const passed = Math.min((delta * speed * this.fps) / 1000, MOST_TICKS_A_FRAME);
    const [owed, count] = [this.#owed, Math.floor(this.#owed + passed)];
    this.#owed += passed - count;
    this.#frame(Array.from({ length: count }, (_, tick) => (tick + 1 - owed) / passed));
  }

  /** Plays a tick at each of these shares of the frame. */
  #frame(shares: number[]): void {
    const run = this.#run;
    if (!run) return;
    const { members } = run.space;
    for (const member of members) member.beginFrame();
    // A listener may have paused the game, or ended the scene.
    const wasPaused = this.isPaused;
    for (const share of shares) {
      if (this.#run === run && this.isPaused === wasPaused)
        this.#tick(run.space, run.watches, share);
    }
    for (const member of members) member.endFrame();
  }

  #tick(space: Space, watches: Set<Watch>, share: number): void {
    this.events.emit("step", this.ticks);
    space.touches.clear();
    space.blocks.clear();
    const bodies = [...space.members].filter((it) => it instanceof Body);
    // A listener may have moved them since the frame began.
    for (const body of bodies) body.beginFrame();
    for (const member of space.members)
      if (member instanceof Platform && member.enable) member.tick(share);
    for (const body of bodies) if (body.enable) body.tick();
    for (const member of space.members) member.endTick();
    this.ticks++;
    for (const [member, name, ...values] of space.events.splice(0)) member.emit(name, ...values);
    for (const watch of watches) if (watch.active) watch.check();
    this.events.emit("worldstep", this.ticks);
  }

  /** Game objects are between ticks only while they are drawn, so a game never reads such a place. */
  #draw(): void {
    const space = this.#run?.space;
    const blend = this.smooth && !this.isPaused ? this.#owed : 1;
    this.#drawn = [...(space?.members ?? [])].filter((it) => it.enable);
    for (const member of this.#drawn) member.draw(blend);
    if (this.debug && space) {
      this.#graphics ??= this.#scene.add.graphics().setDepth(Number.MAX_SAFE_INTEGER);
      drawDebug(this.#graphics, space, blend);
    } else this.#graphics?.clear();
  }

  #undraw(): void {
    // Backwards, since two members can share a layer.
    for (const member of this.#drawn.splice(0).reverse()) member.undraw();
  }

  #shutdown(): void {
    for (const member of this.#run?.space.members ?? []) member.destroy();
    this.#run?.space.world.free();
    this.#graphics?.destroy();
    this.events.removeAllListeners();
    const { gravity: { x = 0, y = 0 } = {}, smooth = true, debug = false } = this.#config;
    this.gravity.set(x, y);
    Object.assign(this, { smooth, debug, isPaused: false, timeScale: 1, ticks: 0 });
    [this.#run, this.#graphics, this.#owed, this.#walls] = [null, null, 0, []];
  }

  override destroy(): void {
    this.#shutdown();
    super.destroy();
  }
}

/** An entry for a game's `plugins.scene`, which gives every scene a `pixelstep`. */
export function pixelstep(config: PluginConfig = {}): Phaser.Types.Core.PluginObjectItem {
  check.options(config, "config", ["gravity", "fps", "smooth", "debug"]);
  const { gravity = {}, fps = 60, smooth = true, debug = false } = config;
  const { x = 0, y = 0 } = check.options(gravity, "gravity", ["x", "y"]);
  const checked = {
    gravity: { x: check.finite(x, "gravity.x"), y: check.finite(y, "gravity.y") },
    fps: check.between(fps, "fps", 1, 1000),
    smooth: check.flag(smooth, "smooth"),
    debug: check.flag(debug, "debug"),
  };
  class Configured extends PixelstepPlugin {
    constructor(scene: Phaser.Scene, manager: Phaser.Plugins.PluginManager, key: string) {
      super(scene, manager, key, checked);
    }
  }
  return { key: "pixelstep", mapping: "pixelstep", plugin: Configured };
}
