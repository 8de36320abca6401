// Hands a level's files to the engine, and remembers which it asked for.

/** @import { Engine, Options } from "./engine.js" */
/** @import { Files } from "./files.js" */
import { folderOf, keyOf } from "./files.js";

const WORLD = /\.world$/i;
const TILED_MAP = /\.(tmx|tmj|json|xml)$/i;
const TILED_PROJECT = /\.tiled-project$/i;

export class Loader {
  #engine;
  #files;
  /** @type {Map<string, {asked: string[], isLoaded: boolean}>} Each file's last try, oldest first. */
  #tries = new Map();

  /**
   * @param {Engine} engine
   * @param {Files} files
   */
  constructor(engine, files) {
    this.#engine = engine;
    this.#files = files;
  }

  /**
   * Starts to play a level, or throws and leaves the old one.
   * @param {string} path
   * @param {Options} options
   */
  async load(path, options) {
    const attempt = { asked: /** @type {string[]} */ ([]), isLoaded: false };
    this.#tries.delete(path);
    this.#tries.set(path, attempt);
    /** @type {string[]} */
    const doubts = [];
    const report = await this.#engine.load(path, options, this.#beside(path), async (wanted) => {
      attempt.asked.push(wanted);
      const found = this.#files.find(wanted);
      if (!found) throw new Error("drop that file too");
      if (folderOf(found) && found.toLowerCase() !== wanted.toLowerCase()) {
        doubts.push(`${wanted} was not dropped, so ${found} stands in for it`);
      }
      return this.#files.bytes(found);
    });
    attempt.isLoaded = true;
    return { ...report, warnings: [...doubts, ...report.warnings] };
  }

  /**
   * For each file that the last try at `path` asked for, where it was found, if anywhere.
   * @param {string} path
   */
  filesOf(path) {
    return this.#tries.get(path)?.asked.map((wanted) => this.#files.find(wanted)) ?? [];
  }

  /**
   * Whether the level at `path` may load differently for having `part`.
   * @param {string} path
   * @param {string} part
   */
  uses(path, part) {
    const attempt = this.#tries.get(path);
    if (!attempt) return false;
    if (TILED_PROJECT.test(part)) return TILED_MAP.test(path) || WORLD.test(path);
    if (WORLD.test(path) && TILED_MAP.test(part) && !attempt.isLoaded) return true;
    return attempt.asked.some((wanted) => wanted !== path && keyOf(wanted) === keyOf(part));
  }

  /**
   * The latest level that uses any of `parts`.
   * @param {string[]} parts
   */
  userOf(parts) {
    return [...this.#tries.keys()].findLast((path) => parts.some((part) => this.uses(path, part)));
  }

  /**
   * The files that a Tiled map or world finds by looking round it.
   * @param {string} path
   */
  #beside(path) {
    const isMapOfWorld = (/** @type {string} */ other) =>
      WORLD.test(path) && TILED_MAP.test(other) && folderOf(other) === folderOf(path);
    const isProject = (/** @type {string} */ other) =>
      TILED_PROJECT.test(other) && path.startsWith(folderOf(other));
    return this.#files.paths().filter((other) => isProject(other) || isMapOfWorld(other));
  }
}
