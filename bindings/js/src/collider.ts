import * as check from "./check.js";
import { engine } from "./engine.js";
import type { Draft } from "./generated/core.js";
import { KINDS, SIDES } from "./names.js";
import * as reply from "./reply.js";
import { rawOf } from "./resource.js";
import { type Rules, readRules, rulesRow } from "./settings.js";
import { Shape } from "./shape.js";
import type { Kind, Rect, Side, Tag } from "./types.js";

export interface ColliderOptions {
  /** Where the shape's origin goes, in whole pixels. The default is 0. */
  x?: number;
  y?: number;
  /** A number of your own, such as a material or an entity. The default is 0. */
  tag?: Tag;
  /** The layers that it is on, as 32 bits. The default is all. */
  layers?: number;
  /** The layers that it meets. The default is its own. */
  mask?: number;
  /** The side that a body stands on, or the way that a one-way stops. The default is `"bottom"`. */
  down?: Side;
  /** Makes it a conveyor belt, in pixels a tick. */
  surfaceSpeed?: number;
  /** One that is off meets nothing, and no query finds it. */
  enabled?: boolean;
}

export interface BodyOptions extends ColliderOptions {
  rules?: Rules;
}

/** A collider as it was when you asked. */
export interface Collider extends Required<ColliderOptions> {
  kind: Kind;
  /** Its shape's frame, in the world. */
  frame: Rect;
  rules: Required<Rules>;
}

const OPTIONS = ["x", "y", "tag", "layers", "mask", "down", "surfaceSpeed", "enabled"];
const BODY_OPTIONS = [...OPTIONS, "rules"];

/** @internal */
export function isBody(kind: Kind): boolean {
  return check.choice(kind, "kind", KINDS) >= KINDS.indexOf("body");
}

/** @internal */
export function draft(kind: Kind, shape: Shape, options: BodyOptions): Draft {
  check.options(options, "options", isBody(kind) ? BODY_OPTIONS : OPTIONS);
  const { x = 0, y = 0, tag = 0, layers = ~0, mask, down = "bottom" } = options;
  const { surfaceSpeed = 0, enabled = true, rules = {} } = options;
  return new (engine().Draft)(
    KINDS.indexOf(kind),
    rawOf(shape, "shape", Shape),
    check.pixel(x, "x"),
    check.pixel(y, "y"),
    check.tag(tag, "tag"),
    check.bits(layers, "layers"),
    mask === undefined ? mask : check.bits(mask, "mask"),
    check.choice(down, "down", SIDES),
    check.finite(surfaceSpeed, "surfaceSpeed"),
    check.flag(enabled, "enabled"),
    rulesRow(rules),
  );
}

/** @internal */
export const readCollider = (): Collider => ({
  kind: reply.named(KINDS),
  ...reply.point(),
  frame: reply.rect(),
  tag: reply.tag(),
  layers: reply.number(),
  mask: reply.number(),
  down: reply.side(),
  surfaceSpeed: reply.number(),
  enabled: reply.flag(),
  rules: readRules(),
});
