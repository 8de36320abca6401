// Hands a level's files to the engine, and notes which it asked for.

/** @import { Engine, Options } from "./engine.js" */
/** @import { Entry, Game } from "./game.js" */
import { LoadError } from "./engine.js";
import { folderOf, maySharePlace } from "./files.js";
import { TILED_MAP, TILED_PROJECT, WORLD } from "./types.js";

/** @param {unknown} error Whether a file is at fault, and not the options or a lack of files. */
export const isDamage = (error) => isOfKind(error, "Invalid", "Unsupported", "Limit");

/**
 * @param {unknown} error
 * @param {string[]} kinds
 */
export const isOfKind = (error, ...kinds) =>
  error instanceof LoadError && kinds.includes(error.kind);

/**
 * Loads a level, or throws and leaves the one that is being played.
 * @param {Engine} engine
 * @param {{game: Game, entry: Entry}} where
 * @param {Options} options
 * @param {boolean} plays If not, it is only checked.
 */
export async function load(engine, { game, entry }, options, plays) {
  const { path, level } = entry;
  /** @type {string[]} */
  const doubts = [];
  level.asked = [];
  const read = async (/** @type {string} */ wanted) => {
    level.asked.push(wanted);
    const found = game.find(wanted);
    if (!found) throw new Error("drop that file too");
    if (!maySharePlace(found.path, wanted)) {
      doubts.push(`${wanted} was not dropped, so ${found.path} stands in for it`);
    }
    return found.file.bytes();
  };
  const report = await engine.load({ path, options, plays }, beside(game, path), read);
  [level.hasLoaded, level.names] = [true, report.levels];
  return { ...report, warnings: [...doubts, ...report.warnings] };
}

/**
 * The files that a Tiled map or world finds by looking round it.
 * @param {Game} game
 * @param {string} path
 */
function beside(game, path) {
  const isMapOfWorld = (/** @type {string} */ other) =>
    WORLD.test(path) && TILED_MAP.test(other) && folderOf(other) === folderOf(path);
  const isProject = (/** @type {string} */ other) =>
    TILED_PROJECT.test(other) && path.startsWith(folderOf(other));
  const paths = game.entries.map((entry) => entry.path);
  return paths.filter((other) => isProject(other) || isMapOfWorld(other));
}
