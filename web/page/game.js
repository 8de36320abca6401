// The files of one game. A level never reads another game's.

/** @import { DroppedFile } from "./files.js" */
import { folderOf, keyOf, maySharePlace } from "./files.js";
import { likeness, traitsOf } from "./traits.js";
import { byType, GAMEMAKER, GAMEMAKER_ASSET, TILED_MAP, TILED_PROJECT, WORLD } from "./types.js";

/**
 * @typedef {"level" | "maybe" | "part" | "other"} Kind A `maybe`, such as a picture, is a level
 *   unless another file names it.
 * @typedef {{path: string, file: DroppedFile, kind: Kind, named: Set<string>, level: Level}} Entry
 */

let clock = 0;

/** What is known of a level. It lasts through every edit of its file. */
export class Level {
  born = ++clock;
  /** When it was last chosen, or 0. */
  chosenAt = 0;
  /** @type {string | undefined} What the browser keeps its options and paint under. */
  id;
  hasLoaded = false;
  /** @type {string[]} The files that its last load asked for. */
  asked = [];
  /** @type {string[]} A project's levels. */
  names = [];

  touch() {
    this.chosenAt = ++clock;
  }
}

/** It never changes, so a drop can be taken back. */
export class Game {
  /** @type {Map<string, Entry[]>} */
  #byKey = new Map();
  #named;

  /** @param {Entry[]} entries */
  constructor(entries) {
    this.entries = entries;
    for (const entry of entries) {
      const namesakes = this.namesakes(entry.path);
      namesakes.push(entry);
      this.#byKey.set(keyOf(entry.path), namesakes);
    }
    this.#named = new Set(entries.flatMap(({ named }) => [...named]));
    const isLevel = (/** @type {Entry} */ { kind, path }) =>
      kind === "level" || (kind === "maybe" && !this.#named.has(keyOf(path)));
    this.levels = entries.filter(isLevel).sort(byType);
    /** Its levels but for masks and doubtful files. With none, it waits for a map to take it. */
    this.maps = this.levels.filter(({ kind }) => kind === "level");
  }

  /** The level that was last chosen, or else the likeliest. */
  get latest() {
    return this.levels.toSorted((a, b) => b.level.chosenAt - a.level.chosenAt)[0];
  }

  /** The same files, as if they had never been played. */
  afresh() {
    return new Game(this.entries.map((entry) => ({ ...entry, level: new Level() })));
  }

  /** @param {string} path */
  namesakes(path) {
    return this.#byKey.get(keyOf(path)) ?? [];
  }

  /** @param {string} path */
  names(path) {
    return this.#named.has(keyOf(path));
  }

  /**
   * Whether a file of this name would be read, if the game had it.
   * @param {string} path
   */
  uses(path) {
    const has = (/** @type {RegExp} */ type) => this.maps.some((map) => type.test(map.path));
    if (TILED_PROJECT.test(path)) return has(TILED_MAP) || has(WORLD);
    if (GAMEMAKER_ASSET.test(path)) return has(GAMEMAKER);
    return this.names(path) || this.maps.some(({ level }) => asks(level, path));
  }

  /**
   * Whether `other` has a file that this game uses and does not have.
   * @param {{entries: Entry[], maps: Entry[]}} other
   */
  needs(other) {
    const isEmptyWorld = this.maps.length > 0 && this.maps.every(({ path }) => WORLD.test(path));
    if (isEmptyWorld && other.maps.some(({ path }) => TILED_MAP.test(path))) return true;
    return other.entries.some(({ path }) => this.namesakes(path).length === 0 && this.uses(path));
  }

  /**
   * A path that leads out of the dropped folders may be any file of that name. One that does not is
   * known to be missing.
   * @param {string} wanted
   */
  find(wanted) {
    const namesakes = this.namesakes(wanted);
    const isLikeIt = (/** @type {Entry} */ { path }) => maySharePlace(path, wanted);
    const exact = namesakes.find(({ path }) => path === wanted);
    const alike = namesakes.filter(isLikeIt).sort((a, b) => b.path.length - a.path.length);
    if (exact || alike[0]) return exact ?? alike[0];
    const top = wanted.slice(0, wanted.indexOf("/") + 1);
    const isInside = top !== "" && this.entries.some(({ path }) => path.startsWith(top));
    const parent = (/** @type {string} */ path) => keyOf(folderOf(path).slice(0, -1));
    const beside = namesakes.find(({ path }) => parent(path) === parent(wanted));
    return isInside ? undefined : (beside ?? namesakes[0]);
  }

  /**
   * The file that a dropped one would replace, and how alike they are.
   * @param {Entry} dropped
   * @param {boolean} anywhere Whether it may be in another folder.
   */
  async counterpart(dropped, anywhere = false) {
    const namesakes = this.namesakes(dropped.path);
    const exact = namesakes.filter(({ path }) => path === dropped.path);
    const near = namesakes.filter(({ path }) => maySharePlace(path, dropped.path));
    const rivals = [exact, near, anywhere ? namesakes : []].find((some) => some.length > 0) ?? [];
    const inUse = rivals.length > 1 ? this.latest?.level.asked.map((path) => this.find(path)) : [];
    const scored = [];
    for (const entry of rivals) {
      const alike = likeness(await traitsOf(entry.file), await traitsOf(dropped.file));
      scored.push({ entry, alike, isUsed: Number(inUse?.includes(entry) ?? false) });
    }
    return scored.sort((a, b) => b.alike - a.alike || b.isUsed - a.isUsed)[0];
  }

  /**
   * This game with the files of a drop, and what those files have become in it.
   * @param {Game} drop
   * @param {boolean} anywhere Whether a level replaces its namesake in any folder.
   */
  async with(drop, anywhere = false) {
    const kept = new Set(this.entries);
    /** @type {Entry[]} */
    const arrived = [];
    for (const entry of drop.entries) {
      const twin = this.namesakes(entry.path).find(({ path }) => path === entry.path);
      const old =
        twin ?? (await this.counterpart(entry, anywhere && entry.kind === "level"))?.entry;
      arrived.push(old && kept.delete(old) ? replacing(old, entry) : entry);
    }
    return { game: new Game([...kept, ...arrived]), arrived };
  }
}

/**
 * @param {Level} level
 * @param {string} path
 */
export function asks(level, path) {
  return level.asked.some((wanted) => keyOf(wanted) === keyOf(path));
}

/**
 * A level that is dropped again damaged is still a level.
 * @param {Entry} old
 * @param {Entry} entry
 * @returns {Entry}
 */
function replacing(old, entry) {
  const isCutShort = old.path.length > entry.path.length && maySharePlace(old.path, entry.path);
  const kind = old.kind === "level" || entry.kind === "other" ? old.kind : entry.kind;
  return { ...entry, path: isCutShort ? old.path : entry.path, kind, level: old.level };
}
