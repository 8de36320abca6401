// What the browser keeps of each level, and knowing a level again after a reload.
//
//     level:ID                  its path, its traits, and when it was last played
//     options:ID                its options
//     paint:[ID, name, scale]   the strokes on it, or on the level of that name in it

/** @import { Options } from "./engine.js" */
/** @import { Entry } from "./game.js" */
/** @import { Traits } from "./traits.js" */
import { keyOf, maySharePlace } from "./files.js";
import { forAnyLevel } from "./options.js";
import { keep, keysOf, recall } from "./store.js";
import { ALIKE, likeness, traitsOf } from "./traits.js";

/** @typedef {{path: string, traits: Traits | null, time: number}} Played */

/** The id of the built-in level. */
export const BUILT_IN = "";

/** @param {string} id */
export const optionsOf = (id) => /** @type {Options | null} */ (recall(`options:${id}`));

/**
 * A level can be renamed, so which one was chosen is not kept.
 * @param {string} id
 * @param {Options | null} options
 */
export function keepOptions(id, options) {
  keep(`options:${id}`, options && forAnyLevel(options));
}

/**
 * Paint is in the level's pixels, which some options move.
 * @param {string} id
 * @param {string} name
 * @param {Options} options
 */
export function canvasOf(id, name, { whole_world, scale }) {
  return JSON.stringify([id, whole_world ? null : name, scale ?? 1]);
}

/**
 * @param {string} id
 * @param {Entry} entry
 */
export async function remember(id, { path, file }) {
  keep(`level:${id}`, { path, traits: await traitsOf(file), time: Date.now() });
}

/**
 * The kept levels of this one's name, the likeliest to be it first. One that was kept with no traits
 * has its path for an id, and is `unproven`.
 * @param {Entry} entry
 */
export async function namesakesOf({ path, file }) {
  const traits = await traitsOf(file);
  const withWork = new Set([...keysOf("options:"), ...keysOf("paint:[").map(idOfCanvas)]);
  const kept = [...new Set([...keysOf("level:"), ...withWork])].flatMap((id) => {
    const played = /** @type {Played | null} */ (recall(`level:${id}`));
    const was = played?.path ?? id;
    if (keyOf(was) !== keyOf(path)) return [];
    const bare = was === path ? 0.9 : ALIKE;
    const alike = maySharePlace(was, path) ? (played ? likeness(played.traits, traits) : bare) : 0;
    return { id, alike, time: played?.time ?? 0, unproven: !played, hasWork: withWork.has(id) };
  });
  return kept.sort((a, b) => b.alike - a.alike || b.time - a.time);
}

/** @param {Entry} entry */
export const newId = ({ path, level }) => `${path} ${Date.now()} ${level.born}`;

/** @param {string} rest A key of paint, after its bracket. */
const idOfCanvas = (rest) => String(JSON.parse(`[${rest}`)[0]);
