import { running } from "../engine.js";
import type * as Levels from "../generated/levels.js";

export type * as Raw from "../generated/levels.js";

/** The second module, which has all the classes of the first. */
export function levels(): typeof Levels {
  if (!running.hasLevels) {
    throw new Error('levels have not started: await the `init()` of "pixelstep/levels" first');
  }
  return running.engine as unknown as typeof Levels;
}
