// What both `pixelstep` and `pixelstep/levels` export.

export { bounce } from "./bounce.js";
export type { BodyOptions, Collider, ColliderOptions } from "./collider.js";
export { Controller, type ControllerOptions, type Events } from "./controller.js";
export type { WasmSource } from "./engine.js";
export { memoryBytes } from "./engine.js";
export { Filter } from "./filter.js";
export { Input } from "./input.js";
export type { Feel, Rules } from "./settings.js";
export { type Pixels, Shape } from "./shape.js";
export type {
  Bounce,
  Bounced,
  CastHit,
  Contact,
  Encounter,
  Hit,
  Id,
  Jump,
  Kind,
  Moved,
  MovedAlong,
  PlatformMoved,
  Point,
  Rect,
  Side,
  Slope,
  Stance,
  Tag,
} from "./types.js";
export { World } from "./world.js";
