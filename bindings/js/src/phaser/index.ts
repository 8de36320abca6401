import type { PixelstepPlugin } from "./plugin.js";

export { Body, type BodyOptions } from "./body.js";
export type { Factory, WithBody, WithPlatform } from "./factory.js";
export type { FitOptions, Placed } from "./fit.js";
export type { Keys } from "./keys.js";
export { Member, type MemberOptions } from "./member.js";
export type { ControlOptions } from "./pilot.js";
export { Platform, type PlatformOptions } from "./platform.js";
export { PixelstepPlugin, type PluginConfig, pixelstep } from "./plugin.js";
export type { BodySprite } from "./shortcuts.js";
export { type TileLayer, Tiles, type TilesOptions } from "./tiles.js";
export type { Met, Target, Watch } from "./watch.js";

declare global {
  namespace Phaser {
    interface Scene {
      /** It is there if the game's `plugins.scene` has `pixelstep()`. */
      pixelstep: PixelstepPlugin;
    }
  }
}
