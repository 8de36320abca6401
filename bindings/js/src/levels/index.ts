import { type Engine, starter, type WasmSource } from "../engine.js";
import * as glue from "../generated/levels.js";
import { packed } from "../generated/levels-packed.js";

export * from "../api.js";
export { Follower, Graph } from "./graph.js";
export { Level, type LevelIds, type OpenOptions, type Project } from "./level.js";
export { Route } from "./route.js";
export { Search, type SearchOptions } from "./search.js";
export type { LevelOptions, Settings, SettingsTables } from "./settings.js";
export { Stage } from "./stage.js";
export type * from "./types.js";

/**
 * Starts all of pixelstep, with level files, the stage and searches. Worlds, shapes and controllers
 * that were made before go on working. `source` is for a game that serves `pixelstep/levels.wasm`.
 */
export const init: (source?: WasmSource) => Promise<void> = starter(
  glue as unknown as Engine,
  packed,
  true,
);
