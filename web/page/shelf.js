// Every game that has been dropped, and which of them a drop belongs to.

/** @import { Entry, Game, Level } from "./game.js" */
import { folderOf } from "./files.js";
import { ALIKE, areSiblings, IDENTICAL, likeness, traitsOf } from "./traits.js";
import { PICTURE } from "./types.js";

/** How many maps of a drop, and of a game, are compared to find two that are made alike. */
const MAX_COMPARED = 16;

export class Shelf {
  /** @type {readonly Game[]} The one that was last dropped into is last. */
  games = [];

  /** @param {Level | null} level */
  locate(level) {
    for (const game of this.games) {
      const entry = game.levels.find((entry) => entry.level === level);
      if (entry) return { game, entry };
    }
  }

  /**
   * The game that a drop most likely belongs to, if any.
   * @param {Game} dropped
   * @param {Game | undefined} playing
   */
  async kinOf(dropped, playing) {
    // Its tileset may have come first, and show that it is of another game.
    const { game: drop } = await withSpares(dropped, this.games);
    const newestFirst = this.games.toReversed();
    const inHand = [...newestFirst.slice(0, 1), ...(playing ? [playing] : [])];
    const games = [...new Set([...inHand, ...newestFirst])];
    const hasMaps = drop.maps.length > 0;

    const waiting = inHand.find((game) => game.needs(dropped));
    if (waiting && !hasMaps && !(await clashes(waiting, dropped))) return waiting;

    let [edited, best] = [/** @type {Game | undefined} */ (undefined), 0];
    for (const game of games) {
      const alike = await editOf(game, dropped, inHand.includes(game));
      if (alike < ALIKE || alike <= best) continue;
      // A map that is only somewhat alike, and has other tilesets too, is another game's.
      if (alike >= 1 || !(await clashes(game, drop))) [edited, best] = [game, alike];
    }
    if (edited) return edited;
    if (!hasMaps) return waiting ?? games.find((game) => isStuck(game) && game.needs(dropped));

    for (const game of games.filter(({ maps }) => maps.length > 0)) {
      const ofWorld = inHand.includes(game) && (lists(game, drop) || lists(drop, game));
      if ((ofWorld || (await haveSiblings(game, drop))) && !(await clashes(game, drop)))
        return game;
    }
  }

  /**
   * The newest game that has a namesake of one of a drop's levels, or of its only file.
   * @param {Game} drop
   */
  rivalOf(drop) {
    const telling = drop.entries.length === 1 ? drop.entries : drop.levels;
    return this.games.findLast((game) => telling.some(({ path }) => game.namesakes(path)[0]));
  }

  /**
   * @param {Game} drop
   * @param {Game | undefined} kin The game that it joins. With none, it is a new one.
   * @param {boolean} isTold Whether the designer has said so.
   */
  async add(drop, kin, isTold) {
    const others = this.games.filter((game) => game !== kin);
    const joined = kin ? await kin.with(drop, isTold) : { game: drop, arrived: drop.entries };
    const { game, taken } = await withSpares(joined.game, others);
    this.games = [...others.filter((other) => !taken.includes(other)), game];
    return { game, arrived: joined.arrived };
  }
}

/**
 * Files can come in any order, so a game takes what it lacks from the drops since the last map.
 * @param {Game} game
 * @param {readonly Game[]} others
 * @returns {Promise<{game: Game, taken: Game[]}>}
 */
async function withSpares(game, others) {
  const spares = others.slice(others.findLastIndex(({ maps }) => maps.length > 0) + 1);
  const spare = spares.findLast((spare) => game.needs(spare));
  if (!spare) return { game, taken: [] };
  const rest = others.filter((other) => other !== spare);
  const more = await withSpares((await spare.with(game)).game, rest);
  return { game: more.game, taken: [spare, ...more.taken] };
}

/**
 * How like an edit of `game` a drop is. Its maps tell, if it has any.
 * @param {Game} game
 * @param {Game} drop
 * @param {boolean} isInHand If not, a picture is not taken for the game's art.
 */
async function editOf(game, drop, isInHand) {
  const isArt = (/** @type {Entry} */ { path }) => PICTURE.test(path) && game.names(path);
  const files = drop.entries.filter(({ kind, path }) => kind !== "other" || game.uses(path));
  const telling = drop.levels.some(({ path }) => !PICTURE.test(path))
    ? drop.levels.filter(({ path }) => !PICTURE.test(path))
    : files.filter((entry) => isInHand || !isArt(entry));
  let best = 0;
  for (const entry of telling) {
    best = Math.max(best, (await game.counterpart(entry))?.alike ?? 0);
    if (best === IDENTICAL) break;
  }
  return best;
}

/**
 * Whether a drop brings its own, different, copy of a file that it names.
 * @param {Game} game
 * @param {Game} drop
 */
async function clashes(game, drop) {
  for (const { path, file } of drop.entries.filter(({ path }) => drop.names(path))) {
    const old = game.find(path);
    const before = old && (await traitsOf(old.file));
    if (before && likeness(before, await traitsOf(file)) !== IDENTICAL) return true;
  }
  return false;
}

/**
 * @param {Game} game
 * @param {Game} drop
 */
async function haveSiblings(game, drop) {
  const isIn = (/** @type {Entry} */ a, /** @type {Entry} */ b) =>
    folderOf(b.path)
      .split("/")
      .includes(a.path.split("/")[0] ?? "");
  for (const old of game.maps.slice(0, MAX_COMPARED)) {
    for (const map of drop.maps.slice(0, MAX_COMPARED)) {
      // A namesake that is no edit is another game's.
      if (game.namesakes(map.path).length > 0) return false;
      const isNear = !folderOf(map.path) || isIn(old, map) || isIn(map, old);
      if (isNear && areSiblings(await traitsOf(old.file), await traitsOf(map.file))) return true;
    }
  }
  return false;
}

/**
 * Whether one has a world that lacks the other's maps.
 * @param {Game} world
 * @param {Game} other
 */
const lists = (world, other) => world.needs({ maps: other.maps, entries: other.maps });

/** @param {Game} game */
const isStuck = ({ latest }) => latest?.level.hasLoaded === false;
