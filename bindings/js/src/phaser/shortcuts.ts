// The calls that Arcade has on a sprite itself.

import type * as Phaser from "phaser";
import * as check from "../check.js";
import type { Body } from "./body.js";

const FORWARDED = [
  "setVelocity",
  "setVelocityX",
  "setVelocityY",
  "setAcceleration",
  "setAccelerationX",
  "setAccelerationY",
  "setGravity",
  "setGravityY",
  "setDrag",
  "setDragX",
  "setMaxVelocity",
  "setBounce",
  "setCircle",
  "setOffset",
  "refreshBody",
] as const;

type Forwarded = {
  [Name in (typeof FORWARDED)[number]]: (...args: Parameters<Body[Name]>) => BodySprite;
};

interface Switches {
  /** Switches its body on, and can also put it somewhere, make it active and show it. */
  enableBody(reset?: boolean, x?: number, y?: number, activate?: boolean, show?: boolean): this;
  /** Switches its body off, and can also make it inactive and hide it. */
  disableBody(deactivate?: boolean, hide?: boolean): this;
}

/** A sprite with a `body`, and with that body's commonest setters. */
export type BodySprite = { body: Body<Phaser.GameObjects.Sprite> } & Forwarded &
  Switches &
  Phaser.GameObjects.Sprite;

const switches: Switches & ThisType<BodySprite> = {
  enableBody(reset = false, x, y, activate = false, show = false) {
    if (check.flag(reset, "reset")) this.body.reset(x ?? this.x, y ?? this.y);
    this.body.setEnable(true);
    return this.setActive(activate || this.active).setVisible(show || this.visible);
  },
  disableBody(deactivate = false, hide = false) {
    this.body.setVelocity(0).setEnable(false);
    return this.setActive(this.active && !deactivate).setVisible(this.visible && !hide);
  },
};

const forwarded = FORWARDED.map((name) => [
  name,
  function (this: BodySprite, ...args: unknown[]) {
    const call: unknown = this.body[name];
    if (typeof call !== "function")
      throw new TypeError(`only a body that moves by itself has \`${name}\``);
    call.apply(this.body, args);
    return this;
  },
]);

/** @internal */
export const SHORTCUTS: object = { ...Object.fromEntries(forwarded), ...switches };
