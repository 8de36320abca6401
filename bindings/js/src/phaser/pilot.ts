import * as check from "../check.js";
import { Controller, type ControllerOptions } from "../controller.js";
import { Input } from "../input.js";
import { borrow } from "../resource.js";
import { Shape } from "../shape.js";
import type { Moved, Point } from "../types.js";
import { KeyReader, type Keys } from "./keys.js";
import type { Member } from "./member.js";

export interface ControlOptions extends Omit<ControllerOptions, "crouch"> {
  keys?: Keys;
  /** How many of the body's lowest rows of pixels are left while down is held. */
  crouchHeight?: number;
}

/** @internal A controller with its keys, which moves one body. */
export class Pilot {
  readonly controller: Controller;
  #body: Member;
  #keys: KeyReader;
  #crouchHeight: number | undefined;
  #isFitted = false;
  /** The body's velocity as it was last left, so that the game's own change shows. */
  #velocity: Point = { x: 0, y: 0 };

  constructor(body: Member, options: ControlOptions) {
    check.options(options, "options", ["keys", "feel", "crouchHeight", "ladders", "water"]);
    const { keys = {}, crouchHeight, ...rest } = options;
    if (crouchHeight !== undefined)
      check.whole(crouchHeight, "crouchHeight", 1, body.bounds.height);
    this.controller = new Controller(body.id, rest);
    this.#keys = new KeyReader(keys);
    this.#body = body;
    this.#crouchHeight = crouchHeight;
  }

  get isCrouching(): boolean {
    return this.#crouchHeight !== undefined && this.controller.isCrouching;
  }

  /** The body has a new shape, or a new down. */
  refit(): void {
    this.#isFitted = false;
  }

  /** Cuts the crouching shape from the standing one, by keeping the part nearest its floor. */
  #fit(crouchHeight: number): void {
    this.#isFitted = true;
    const { space, id } = this.#body;
    const { down } = space.world.collider(id);
    borrow(space.world.shape(id), (standing) => {
      const { x, y, width, height } = standing.frame;
      const isUpright = down === "bottom" || down === "top";
      const depth = Math.min(crouchHeight, isUpright ? height : width);
      const left = down === "right" ? x + width - depth : x;
      const top = down === "bottom" ? y + height - depth : y;
      const size: [number, number] = isUpright ? [width, depth] : [depth, height];
      const low = Shape.fromFn(...size, (across, along) =>
        standing.contains(left + across, top + along),
      );
      borrow(
        borrow(low, (it) => it.withOrigin(-left, -top)),
        (it) => this.controller.setCrouch(it),
      );
    });
  }

  tick(input: Input | number): Moved {
    const [{ controller }, body] = [this, this.#body];
    const { space, velocity } = body;
    if (this.#crouchHeight && !this.#isFitted && !this.isCrouching) this.#fit(this.#crouchHeight);
    if (!velocity.equals(this.#velocity)) {
      controller.setVelocity(velocity.x / space.fps, velocity.y / space.fps);
    }
    const moved = controller.update(space.world, Input.toBits(input) | this.#keys.read());
    const { x, y } = controller.velocity;
    this.#velocity = { x: x * space.fps, y: y * space.fps };
    velocity.set(this.#velocity.x, this.#velocity.y);

    const { jumped, dashed, dropped, grabbed, bumped } = controller.events;
    if (jumped) space.events.push([body, "jumped", jumped]);
    if (dashed) space.events.push([body, "dashed"]);
    if (dropped) space.events.push([body, "dropped"]);
    if (grabbed) space.events.push([body, "grabbed", space.find(grabbed)]);
    if (bumped) space.events.push([body, "bumped", space.find(bumped)]);
    return moved;
  }

  destroy(): void {
    this.#keys.destroy();
    this.controller.free();
  }
}
