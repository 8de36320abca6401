import * as Phaser from "phaser";
import * as check from "../check.js";
import type { PlatformMoved } from "../types.js";
import type { Placed } from "./fit.js";
import { Member, type MemberOptions } from "./member.js";
import type { Space } from "./space.js";

const SCENERY = ["solid", "oneWay", "sensor"] as const;
/** One that goes farther in a frame or a tick has been put there, and has not travelled. */
const FARTHEST_MOVE = 64;

export interface PlatformOptions extends MemberOptions {
  /** The default is `"solid"`. */
  kind?: "solid" | "oneWay" | "sensor";
}

type Pose = { x: number; y: number; rotation: number };

const distance = (from: Pose, to: Pose) => Math.hypot(to.x - from.x, to.y - from.y);
/** The shorter way round. Wrapping would turn 0 into a rounding error. */
const turn = (from: number, to: number) => (from === to ? 0 : Phaser.Math.Angle.Wrap(to - from));

/**
 * Scenery that follows its game object's position and rotation, whether a tween, a velocity or your
 * own code changes them. It carries, pushes and crushes bodies.
 */
export class Platform<T extends Placed = Placed> extends Member<T> {
  /** In degrees a second. */
  angularVelocity = 0;
  /** The game object at the last frame, at this one, and at the last two ticks. */
  #from: Pose;
  #to: Pose;
  #reached: Pose;
  #lastRotation = 0;
  #isNew = true;
  #undrawnRotation: number | null = null;

  /** @internal */
  constructor(space: Space, object: T, { kind = "solid", ...options }: PlatformOptions) {
    check.choice(kind, "kind", SCENERY);
    super(space, object, kind, options);
    this.#from = this.#to = this.#pose();
    this.#reached = { ...this.#to, rotation: 0 };
    try {
      this.teleport();
    } catch (error) {
      Member.prototype.destroy.call(this);
      throw error;
    }
  }

  #pose(): Pose {
    const { x, y, rotation } = this.gameObject;
    return { x, y, rotation };
  }

  setAngularVelocity(degrees: number): this {
    this.angularVelocity = check.finite(degrees, "degrees");
    return this;
  }

  /** @internal */
  protected override teleport(): void {
    super.teleport();
    const pose = this.#pose();
    if (pose.rotation !== this.#reached.rotation) {
      // While it is off, it pushes nothing.
      const was = this.enable;
      this.enable = false;
      this.#turnTo(pose.rotation);
      this.enable = was;
    }
    this.#from = this.#to = this.#reached = pose;
    this.#lastRotation = pose.rotation;
  }

  #turnTo(rotation: number): PlatformMoved {
    return this.space.world.turnPlatformTo(this.id, Phaser.Math.RadToDeg(rotation));
  }

  /** @internal */
  override beginFrame(): void {
    super.beginFrame();
    [this.#from, this.#to] = [this.#to, this.#pose()];
    const isPut = distance(this.#from, this.#to) > (this.enable ? FARTHEST_MOVE : 0);
    // A game often places a thing just after it has added it.
    if (isPut || this.#isNew) this.teleport();
    this.#isNew = false;
  }

  /** @internal The tick is `share` of the way through this frame. */
  tick(share: number): void {
    const { gameObject: object, space, velocity, remainder } = this;
    object.x += check.finite(velocity.x, "velocity.x") / space.fps;
    object.y += check.finite(velocity.y, "velocity.y") / space.fps;
    if (this.angularVelocity !== 0) {
      object.rotation +=
        Phaser.Math.DegToRad(check.finite(this.angularVelocity, "angularVelocity")) / space.fps;
    }
    // A tween moves it once a frame, so each tick takes its share of that. What was added in the
    // ticks themselves counts in full.
    const [from, to, left, last] = [this.#from, this.#to, 1 - share, this.#reached];
    const pose = {
      x: object.x - (to.x - from.x) * left,
      y: object.y - (to.y - from.y) * left,
      rotation: object.rotation - turn(from.rotation, to.rotation) * left,
    };
    [this.before, this.#lastRotation] = [this.now, last.rotation];
    if (distance(last, pose) > FARTHEST_MOVE) {
      this.teleport();
      return;
    }
    if (pose.x !== last.x || pose.y !== last.y) {
      this.#report(space.world.movePlatformTo(this.id, pose.x - remainder.x, pose.y - remainder.y));
    }
    if (pose.rotation !== last.rotation) this.#report(this.#turnTo(pose.rotation));
    this.#reached = pose;
  }

  /** @internal */
  override endFrame(): void {
    this.#to = this.#pose();
  }

  #report({ x, y, crushed, encounters }: PlatformMoved): void {
    this.now = { x, y };
    this.space.meet(encounters);
    for (const id of crushed) {
      const body = this.space.find(id);
      if (body) this.space.events.push([body, "crushed", this]);
    }
  }

  /** @internal */
  override draw(blend: number): void {
    super.draw(blend);
    const { rotation } = this.#reached;
    this.#undrawnRotation = this.gameObject.rotation;
    this.gameObject.rotation = rotation - turn(this.#lastRotation, rotation) * (1 - blend);
  }

  /** @internal */
  override undraw(): void {
    super.undraw();
    this.gameObject.rotation = this.#undrawnRotation ?? this.gameObject.rotation;
    this.#undrawnRotation = null;
  }
}
