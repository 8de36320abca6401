import * as Phaser from "phaser";
import * as check from "../check.js";
import type { BodyOptions, ColliderOptions } from "../collider.js";
import { borrow } from "../resource.js";
import { Shape } from "../shape.js";
import type { Id, Kind, Point, Rect, Side } from "../types.js";
import { type FitOptions, fit, type Placed } from "./fit.js";
import type { Space } from "./space.js";

export interface MemberOptions
  extends FitOptions,
    Pick<ColliderOptions, "tag" | "layers" | "mask" | "down"> {
  /** Makes it a conveyor belt, in pixels a second. */
  surfaceSpeed?: number;
}

/** @internal */
export const COLLIDER_OPTIONS = ["kind", "tag", "layers", "mask", "down", "surfaceSpeed"];
/** @internal */
export const MEMBER_OPTIONS = [
  ...COLLIDER_OPTIONS,
  "shape",
  "width",
  "height",
  "offsetX",
  "offsetY",
];

/** A game object's collider. It is the object's `body`, and is destroyed with it. */
export abstract class Member<T extends Placed = Placed> extends Phaser.Events.EventEmitter {
  /** Its id in `pixelstep.world`. */
  readonly id: Id;
  readonly kind: Kind;
  readonly gameObject: T;
  /** In pixels a second. */
  readonly velocity: Phaser.Math.Vector2 = new Phaser.Math.Vector2();
  /** @internal */
  readonly space: Space;
  /** @internal All its colliders. */
  readonly ids: Id[];
  /** @internal Its position after the last tick. */
  now: Point;
  /** @internal And after the one before. */
  before: Point;
  /** @internal */
  protected remainder: Point;
  /** Null if it was given a `Shape`. */
  #fit: FitOptions | null;
  #fittedAs: number[];
  #isEnabled = true;
  #undrawn: Point | null = null;

  /** @internal */
  constructor(
    space: Space,
    object: T,
    kind: Kind,
    options: MemberOptions & Pick<BodyOptions, "rules">,
  ) {
    super();
    const { shape, width, height, offsetX, offsetY, surfaceSpeed = 0, ...rest } = options;
    const sizes = { width, height, offsetX, offsetY };
    if (shape instanceof Shape && Object.values(sizes).some((it) => it !== undefined)) {
      throw new TypeError("a `Shape` has its own size and origin, so it takes no size or offset");
    }
    this.space = space;
    this.kind = kind;
    this.gameObject = object;
    // An animation's frames can differ in size, and the body keeps the first.
    const size = { width: width ?? object.width, height: height ?? object.height };
    this.#fit = shape instanceof Shape ? null : { shape, ...sizes, ...size };
    this.#fittedAs = this.#layout();
    const fitted = fit(object, this.#fit ?? { shape });
    this.remainder = fitted.remainder;
    this.now = this.before = this.place();
    const belt = { surfaceSpeed: check.finite(surfaceSpeed, "surfaceSpeed") / space.fps };
    this.id = borrow(fitted.shape, (it) =>
      space.world.add(kind, it, { ...rest, ...belt, ...this.now }),
    );
    this.ids = [this.id];
    space.members.add(this);
    space.byId.set(this.id, this);
    space.byObject.set(object, (space.byObject.get(object) ?? new Set()).add(this));
    (object as { body: unknown }).body ??= this;
    object.once(Phaser.GameObjects.Events.DESTROY, this.destroy, this);
  }

  #layout(): number[] {
    const { originX, originY, scaleX, scaleY } = this.gameObject;
    return [originX, originY, scaleX, scaleY];
  }

  /** @internal The whole pixel at which the game object puts it. */
  protected place(): Point {
    return {
      x: Math.round(check.finite(this.gameObject.x, "gameObject.x") - this.remainder.x),
      y: Math.round(check.finite(this.gameObject.y, "gameObject.y") - this.remainder.y),
    };
  }

  get isDestroyed(): boolean {
    return !this.space.members.has(this);
  }

  /** While it is false, it stays where it is and meets nothing. */
  get enable(): boolean {
    return this.#isEnabled;
  }

  set enable(enable: boolean) {
    for (const id of this.ids) this.space.world.setEnabled(id, enable);
    this.#isEnabled = enable;
  }

  /** Its shape's frame, in the world. */
  get bounds(): Rect {
    return this.space.world.collider(this.id).frame;
  }

  setEnable(enable = true): this {
    this.enable = enable;
    return this;
  }

  setVelocity(x: number, y: number = x): this {
    this.velocity.set(check.finite(x, "x"), check.finite(y, "y"));
    return this;
  }

  setVelocityX(x: number): this {
    return this.setVelocity(x, this.velocity.y);
  }

  setVelocityY(y: number): this {
    return this.setVelocity(this.velocity.x, y);
  }

  /** The side that a body stands on and falls towards, or the way that a one-way stops. */
  setDown(down: Side): this {
    this.space.world.setDown(this.id, down);
    return this;
  }

  /** In the texture's pixels. It goes in the middle, unless it has an offset. */
  setSize(width: number, height: number): this {
    return this.#refit({
      width: check.finite(width, "width"),
      height: check.finite(height, "height"),
    });
  }

  setOffset(x: number, y: number = x): this {
    return this.#refit({ offsetX: check.finite(x, "x"), offsetY: y });
  }

  setCircle(radius: number, offsetX = 0, offsetY: number = offsetX): this {
    const width = 2 * check.finite(radius, "radius");
    return this.#refit({ shape: "ellipse", width, height: width, offsetX, offsetY });
  }

  /** Makes its shape again, as for an `"alpha"` shape after a new frame or a flip. */
  refreshBody(): this {
    return this.#refit({});
  }

  #refit(changes: FitOptions): this {
    if (!this.#fit)
      throw new TypeError("it has a `Shape` of its own: change that with `world.setShape`");
    const options = { ...this.#fit, ...changes };
    const { shape, remainder } = fit(this.gameObject, options);
    borrow(shape, (it) => this.reshape(it));
    [this.#fit, this.#fittedAs, this.remainder] = [options, this.#layout(), remainder];
    return this;
  }

  /** @internal */
  protected reshape(shape: Shape): void {
    this.space.world.setShape(this.id, shape);
  }

  /** Puts it and its game object there at once, and stops it. */
  reset(x: number, y: number): this {
    const most = check.MAX_COORDINATE;
    Object.assign(this.gameObject, {
      x: check.between(x, "x", -most, most),
      y: check.between(y, "y", -most, most),
    });
    this.teleport();
    return this.setVelocity(0);
  }

  /** @internal */
  protected teleport(): void {
    this.now = this.before = this.place();
    this.space.world.teleport(this.id, this.now.x, this.now.y);
  }

  /** @internal Takes in what the game has changed since the last frame. */
  beginFrame(): void {
    const { originX, originY, scaleX, scaleY } = this.gameObject;
    const was = this.#fittedAs;
    const isSame =
      originX === was[0] && originY === was[1] && scaleX === was[2] && scaleY === was[3];
    if (!isSame && this.#fit) this.#refit({});
  }

  /** @internal Called when everything has moved. */
  endTick(): void {}

  /** @internal Called after a frame's last tick. */
  endFrame(): void {}

  /** @internal How far from `now` it is drawn, `blend` of the way from one tick to the next. */
  lag(blend: number): Point {
    return {
      x: (this.before.x - this.now.x) * (1 - blend),
      y: (this.before.y - this.now.y) * (1 - blend),
    };
  }

  /** @internal Puts the game object where it is drawn, until `undraw`. */
  draw(blend: number): void {
    const [object, lag] = [this.gameObject, this.lag(blend)];
    this.#undrawn = { x: object.x, y: object.y };
    object.x = this.now.x + this.remainder.x + lag.x;
    object.y = this.now.y + this.remainder.y + lag.y;
  }

  /** @internal */
  undraw(): void {
    Object.assign(this.gameObject, this.#undrawn);
    this.#undrawn = null;
  }

  /** Takes it out of the world, and leaves the game object. */
  override destroy(): void {
    const { space, gameObject } = this;
    if (!space.members.delete(this)) return;
    for (const id of this.ids) {
      space.byId.delete(id);
      if (space.world.contains(id)) space.world.remove(id);
    }
    space.byObject.get(gameObject)?.delete(this);
    gameObject.off(Phaser.GameObjects.Events.DESTROY, this.destroy, this);
    if (gameObject.body === (this as unknown)) gameObject.body = null;
    super.destroy();
  }
}
