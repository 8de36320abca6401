// Which of the kept options and paint are a level's.

/** @import { Options } from "./engine.js" */
/** @import { Entry, Game } from "./game.js" */
/** @import { Shelf } from "./shelf.js" */
import { keyOf } from "./files.js";
import { areSame } from "./options.js";
import { BUILT_IN, namesakesOf, newId, optionsOf } from "./records.js";
import { ALIKE, IDENTICAL } from "./traits.js";

/** @typedef {{id: string, options: Options, lender?: string}} Try */

/**
 * The ids and options to try for a level, until it loads.
 * @param {Shelf} shelf
 * @param {{game: Game, entry: Entry}} where
 */
export async function recognise(shelf, { game, entry }) {
  const taken = shelf.games.flatMap(({ levels }) => levels.map(({ level }) => level.id));
  const kept = entry.level.id ? [] : await namesakesOf(entry);
  const namesakes = kept.filter(({ id }) => !taken.includes(id));
  const match = namesakes.find(({ alike }) => alike >= ALIKE);

  /** @type {(id: string) => Try[]} */
  const triesOf = (id) => {
    const options = optionsOf(id);
    return options ? [{ id, options }] : [...loans(game, entry, id), { id, options: {} }];
  };
  const tries = triesOf(entry.level.id ?? match?.id ?? newId(entry));
  // Only its options can show that a level with no traits was another game's.
  if (match?.unproven && optionsOf(match.id)) tries.push(...triesOf(newId(entry)));

  return {
    tries,
    /**
     * Where kept work may or may not be this level's, the id that it would have otherwise.
     * @param {string} id The one that it has been given.
     */
    doubt(id) {
      const hasMatch = match?.id === id;
      if (!hasMatch) {
        const other = namesakes.find(({ hasWork }) => hasWork);
        return other && { hasMatch, otherId: other.id };
      }
      return match.hasWork && match.alike < IDENTICAL && { hasMatch, otherId: newId(entry) };
    },
  };
}

/**
 * The built-in level holds a settings file's options for the next map. And a game's maps are mostly
 * made alike, so the options of the last one may fit.
 * @param {Game} game
 * @param {Entry} entry
 * @param {string} id
 * @returns {Try[]}
 */
function loans(game, entry, id) {
  const alike = game.levels.filter((other) => other !== entry && areMadeAlike(other, entry));
  const [last] = alike.map(({ level }) => level).sort((a, b) => b.chosenAt - a.chosenAt);
  return [BUILT_IN, ...(last?.id ? [last.id] : [])]
    .map((lender) => ({ id, options: optionsOf(lender) ?? {}, lender }))
    .filter(({ options }) => !areSame(options, {}));
}

/**
 * One folder can hold several games, which share no tileset.
 * @param {Entry} a
 * @param {Entry} b
 */
function areMadeAlike(a, b) {
  const type = (/** @type {Entry} */ { path }) => keyOf(path).split(".").at(-1);
  if (type(a) !== type(b)) return false;
  return a.named.size + b.named.size === 0 || [...a.named].some((name) => b.named.has(name));
}
