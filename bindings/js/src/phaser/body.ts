import * as Phaser from "phaser";
import * as check from "../check.js";
import { Controller } from "../controller.js";
import type { Input } from "../input.js";
import type { Rules } from "../settings.js";
import type { Shape } from "../shape.js";
import type { Hit, Id, Moved, Point, Side } from "../types.js";
import type { Placed } from "./fit.js";
import { Member, type MemberOptions } from "./member.js";
import { type ControlOptions, Pilot } from "./pilot.js";
import type { Space } from "./space.js";

const KINDS = ["body", "solidBody", "pushableBody"] as const;
const MOTIONS = ["walk", "bounce", "straight"] as const;
const UNITS = { left: [-1, 0], right: [1, 0], top: [0, -1], bottom: [0, 1] } as const;
/** As far as Arcade moves a body out of a tile. */
const UNSTICK_RADIUS = 16;

export interface BodyOptions extends MemberOptions {
  /** Plain bodies pass through each other. A solid one blocks them, and a pushable one is a crate. */
  kind?: (typeof KINDS)[number];
  /** `"walk"` follows slopes, `"bounce"` is for a ball, and `"straight"` is for a bullet. */
  motion?: (typeof MOTIONS)[number];
  rules?: Rules;
}

type Outcome = Pick<Moved, "floor" | "sensors" | "encounters" | "stuck"> & { hits: (Hit | null)[] };

/**
 * Moves its game object by a velocity and gravity, or by buttons after `control`. It emits `landed`,
 * `entered`, `left` and `crushed`, each with the other member.
 */
export class Body<T extends Placed = Placed> extends Member<T> {
  /** In pixels a second squared, as are `gravity` and `drag`. */
  readonly acceleration: Phaser.Math.Vector2 = new Phaser.Math.Vector2();
  /** Its own, which is added to the world's. */
  readonly gravity: Phaser.Math.Vector2 = new Phaser.Math.Vector2();
  /** It slows an axis that has no acceleration. */
  readonly drag: Phaser.Math.Vector2 = new Phaser.Math.Vector2();
  readonly maxVelocity: Phaser.Math.Vector2 = new Phaser.Math.Vector2(10_000, 10_000);
  /** The sides on which it was stopped or stood, in the last tick. */
  readonly blocked = { none: true, up: false, down: false, left: false, right: false };
  /** The same as `blocked`, since sprites and tiles are alike here. */
  readonly touching = this.blocked;
  allowGravity = true;
  /** The share of its speed that comes back after a hit. */
  bounce = 0;
  /** The share of its speed along a surface that a ball loses there. */
  friction = 0;
  /** The buttons of a controlled body, which are added to those of its keys. */
  input: Input | number = {};
  #motion: (typeof MOTIONS)[number];
  #hasRules: boolean;
  #pilot: Pilot | null = null;
  #down: Side;
  #floor: Id | null = null;
  #sensors = new Set<Member>();
  /** Where it last left the game object, so that the game's own move shows. */
  #left: Point;
  #isJustPlaced = true;

  /** @internal */
  constructor(
    space: Space,
    object: T,
    { kind = "body", motion = "walk", ...options }: BodyOptions,
  ) {
    check.choice(kind, "kind", KINDS);
    check.choice(motion, "motion", MOTIONS);
    super(space, object, kind, options);
    this.#motion = motion;
    this.#hasRules = options.rules !== undefined;
    this.#down = options.down ?? "bottom";
    this.#left = { x: object.x, y: object.y };
  }

  /** What it stands on, if that has a game object. */
  get floor(): Member | null {
    return this.space.find(this.#floor) ?? null;
  }

  onFloor(): boolean {
    return this.#floor !== null;
  }

  onWall(): boolean {
    return this.blocked.left || this.blocked.right;
  }

  onCeiling(): boolean {
    return this.blocked.up;
  }

  /** For its stance, its feel, a rope and the rest. It is null until `control`. */
  get controller(): Controller | null {
    return this.#pilot?.controller ?? null;
  }

  /**
   * Has buttons move it, with the gravity, speeds and abilities of a feel. It then also emits
   * `jumped`, `dashed`, `dropped`, `grabbed` and `bumped`. `setVelocity` still throws it.
   */
  control(options: ControlOptions = {}): this {
    const pilot = new Pilot(this, options);
    this.#pilot?.destroy();
    this.#pilot = pilot;
    return this.#hasRules ? this : this.setRules(Controller.RULES);
  }

  setRules(rules: Rules): this {
    this.space.world.setRules(this.id, rules);
    this.#hasRules = true;
    return this;
  }

  #uncontrolled(): this {
    if (this.#pilot)
      throw new TypeError("a controlled body moves by its feel: see `controller.setFeel`");
    return this;
  }

  #set(name: "acceleration" | "gravity" | "drag" | "maxVelocity", x: number, y: number): this {
    const least = name === "drag" || name === "maxVelocity" ? 0 : -1e9;
    this.#uncontrolled()[name].set(
      check.between(x, "x", least, 1e9),
      check.between(y, "y", least, 1e9),
    );
    return this;
  }

  setAcceleration(x: number, y: number = x): this {
    return this.#set("acceleration", x, y);
  }

  setAccelerationX(x: number): this {
    return this.setAcceleration(x, this.acceleration.y);
  }

  setAccelerationY(y: number): this {
    return this.setAcceleration(this.acceleration.x, y);
  }

  setGravity(x: number, y: number = x): this {
    return this.#set("gravity", x, y);
  }

  setGravityY(y: number): this {
    return this.setGravity(this.gravity.x, y);
  }

  setDrag(x: number, y: number = x): this {
    return this.#set("drag", x, y);
  }

  setDragX(x: number): this {
    return this.setDrag(x, this.drag.y);
  }

  setMaxVelocity(x: number, y: number = x): this {
    return this.#set("maxVelocity", x, y);
  }

  setAllowGravity(allow = true): this {
    this.#uncontrolled().allowGravity = check.flag(allow, "allow");
    return this;
  }

  setBounce(bounce: number): this {
    this.#uncontrolled().bounce = check.between(bounce, "bounce", 0, 1);
    return this;
  }

  setFriction(friction: number): this {
    if (this.#motion !== "bounce")
      throw new TypeError('only a body whose `motion` is "bounce" has friction');
    this.#uncontrolled().friction = check.between(friction, "friction", 0, 1);
    return this;
  }

  override setDown(down: Side): this {
    super.setDown(down);
    this.#down = down;
    this.#pilot?.refit();
    return this;
  }

  /** Lets it fall through the one-ways that it stands on, and says whether it can. */
  dropThrough(): boolean {
    return this.space.world.dropThrough(this.id);
  }

  override reset(x: number, y: number): this {
    super.reset(x, y);
    this.controller?.setVelocity(0, 0);
    this.controller?.unhook();
    return this;
  }

  /** @internal */
  protected override reshape(shape: Shape): void {
    if (this.#pilot?.isCrouching)
      throw new Error("a body cannot change its shape while it crouches");
    // As in Arcade, a new shape need not fit. One that is off is not checked.
    const was = this.enable;
    this.enable = false;
    try {
      super.reshape(shape);
    } finally {
      this.enable = was;
    }
    this.#isJustPlaced = true;
    this.#pilot?.refit();
  }

  /** @internal */
  protected override teleport(): void {
    super.teleport();
    this.#left = { x: this.gameObject.x, y: this.gameObject.y };
    this.#isJustPlaced = true;
  }

  /** @internal */
  override beginFrame(): void {
    // Standing up brings back the shape that it crouched in, so a new one has to wait.
    if (!this.#pilot?.isCrouching) super.beginFrame();
    const { x, y } = this.gameObject;
    if (x !== this.#left.x || y !== this.#left.y) this.teleport();
  }

  /** @internal */
  tick(): void {
    const { space, blocked } = this;
    // A bullet that begins in a wall has hit it.
    if (this.#isJustPlaced && this.#motion !== "straight")
      space.world.unstick(this.id, UNSTICK_RADIUS);
    const { floor, hits, sensors, encounters, stuck } = this.#move();
    // A controller has its own way out.
    this.#isJustPlaced = stuck && !this.#pilot;

    const has = (side: Side) =>
      hits.some((hit) => hit?.side === side) || (floor !== null && side === this.#down);
    Object.assign(blocked, {
      up: has("top"),
      down: has("bottom"),
      left: has("left"),
      right: has("right"),
    });
    blocked.none = !(blocked.up || blocked.down || blocked.left || blocked.right);
    if (floor !== null && this.#floor === null)
      space.events.push([this, "landed", space.find(floor)]);
    this.#floor = floor;
    if (stuck)
      space.blocks.note(
        this,
        space.find(space.world.placeMeeting(this.id, this.now.x, this.now.y)),
      );
    for (const id of [floor, ...hits.map((hit) => hit?.id)])
      space.blocks.note(this, space.find(id));
    for (const id of sensors) space.touches.note(this, space.find(id));
    space.meet(encounters);
  }

  #move(): Outcome {
    const { id, velocity } = this;
    const { world, fps } = this.space;
    const outcome = (moved: Moved) => ({ ...moved, hits: [moved.blockedX, moved.blockedY] });
    if (this.#pilot) return outcome(this.#pilot.tick(this.input));

    const pull = this.#accelerate();
    const [vx, vy] = [velocity.x / fps, velocity.y / fps];
    if (this.#motion === "bounce") {
      const bounced = world.moveBouncing(id, vx, vy, {
        bounciness: this.bounce,
        friction: this.friction,
      });
      velocity.set(bounced.velocity.x * fps, bounced.velocity.y * fps);
      return { ...bounced, floor: world.floor(id), hits: [bounced.hit] };
    }
    const moved =
      this.#motion === "walk" ? world.moveBody(id, vx, vy) : world.moveStraight(id, vx, vy);
    for (const axis of ["x", "y"] as const) {
      if (!(axis === "x" ? moved.blockedX : moved.blockedY)) continue;
      // A hop of under four ticks would never end.
      const back = 0 - velocity[axis] * this.bounce;
      velocity[axis] = Math.abs(back) < (4 * Math.abs(pull[axis])) / fps ? 0 : back;
    }
    return outcome(moved);
  }

  /** Adds one tick's forces to the velocity, and returns the gravity among them. */
  #accelerate(): Point {
    const { velocity, acceleration, drag, maxVelocity, space } = this;
    const [unitX, unitY] = UNITS[this.#down];
    const [sideways, fall] = [space.gravity.x + this.gravity.x, space.gravity.y + this.gravity.y];
    const pull = this.allowGravity
      ? { x: sideways + unitX * fall, y: unitY * fall }
      : { x: 0, y: 0 };
    for (const axis of ["x", "y"] as const) {
      let speed =
        check.finite(velocity[axis], "velocity") + (pull[axis] + acceleration[axis]) / space.fps;
      if (acceleration[axis] === 0) {
        speed -= Math.sign(speed) * Math.min(Math.abs(speed), drag[axis] / space.fps);
      }
      velocity[axis] = Phaser.Math.Clamp(speed, -maxVelocity[axis], maxVelocity[axis]);
    }
    return pull;
  }

  /** @internal */
  override endTick(): void {
    const { space, remainder } = this;
    // Others may have pushed or carried it since its own move.
    [this.before, this.now] = [this.now, space.world.position(this.id)];
    this.#left = { x: this.now.x + remainder.x, y: this.now.y + remainder.y };
    Object.assign(this.gameObject, this.#left);

    const [was, sensors] = [this.#sensors, space.touches.get(this) ?? new Set<Member>()];
    for (const it of sensors) if (!was.has(it)) space.events.push([this, "entered", it]);
    for (const it of was) if (!sensors.has(it)) space.events.push([this, "left", it]);
    this.#sensors = sensors;
  }

  override destroy(): void {
    this.#pilot?.destroy();
    super.destroy();
  }
}
