// Telling an edited file from another game's file of the same name. Many games have a level1.tmx.

/** @import { DroppedFile } from "./files.js" */

/**
 * What an edit mostly leaves alone: the files that a file names, its sizes, and the names in it.
 * @typedef {{hash: number, marks: string[]}} Traits
 */

/** The least `likeness` of a file and an edit of it. */
export const ALIKE = 2 / 3;
/** That of a file and a copy of it. */
export const IDENTICAL = 2;

const MAX_MARKS = 100;
const FILE_TYPE = /\.(png|bmp|gif|jpe?g|tsx|tsj|tx|tj|tmx|tmj|json|xml|ldtkl|yy)(?=["'])/gi;
const NAME = /\b(?:name|identifier|iid)"?\s?[=:]\s?"([^"]{1,80})"|>([^<>\s]{1,80})</g;

/** @type {WeakMap<DroppedFile, Promise<Traits | null>>} */
const known = new WeakMap();

/**
 * @param {DroppedFile} file
 * @returns {Promise<Traits | null>} Null if it cannot be read, as when it has since been edited.
 */
export function traitsOf(file) {
  const traits = known.get(file) ?? study(file).catch(() => null);
  known.set(file, traits);
  return traits;
}

/**
 * The share of the fewer marks that both have, so a file that is cut short is like the whole.
 * @param {Traits | null} a
 * @param {Traits | null} b
 */
export function likeness(a, b) {
  if (!a || !b) return 1;
  if (a.hash === b.hash) return IDENTICAL;
  const fewer = Math.min(a.marks.length, b.marks.length);
  return fewer === 0 ? 1 : shared(a, b).length / fewer;
}

/**
 * Whether two maps have a tileset, the size of their tiles and a name, such as a layer's, in common.
 * @param {Traits | null} a
 * @param {Traits | null} b
 */
export function areSiblings(a, b) {
  const marks = a && b ? shared(a, b) : [];
  return ["file", "tile", "name"].every((kind) => marks.some((mark) => mark.startsWith(kind)));
}

/**
 * The names, in lower case, of the files that a text mentions.
 * @param {string} text
 */
export function filesIn(text) {
  const names = Array.from(text.matchAll(FILE_TYPE), ({ 0: type, index }) => {
    const before = text.slice(Math.max(0, index - 255), index).split(/["/\\]/);
    return `${before.at(-1)}${type}`.toLowerCase();
  });
  return new Set(names);
}

/** @type {(a: Traits, b: Traits) => string[]} */
const shared = (a, b) => a.marks.filter((mark) => b.marks.includes(mark));

/** @param {DroppedFile} file */
async function study(file) {
  const bytes = await file.bytes();
  let hash = 0;
  for (let at = 0; at < bytes.length; at++) {
    hash = Math.imul(hash ^ (bytes[at] ?? 0), 0x01000193) + 1;
  }
  const isPng = bytes[0] === 0x89 && bytes.length >= 24;
  return { hash, marks: isPng ? marksOfPng(bytes) : marksOfText(await file.text()) };
}

/** @param {Uint8Array} bytes A picture that has grown one way keeps two of the three. */
function marksOfPng({ buffer }) {
  const header = new DataView(buffer);
  return ["png", `width ${header.getUint32(16)}`, `height ${header.getUint32(20)}`];
}

/** @param {string} text */
function marksOfText(text) {
  const [tile, width, height] = ["tilewidth", "width", "height"].map(
    (key) => new RegExp(`\\b${key}"?\\s?[=:]\\s?"?(\\d+)`).exec(text)?.[1],
  );
  const files = [...filesIn(text)].slice(0, MAX_MARKS / 2);
  const marks = new Set(files.map((name) => `file ${name}`));
  if (tile) marks.add(`tile ${tile}`);
  if (width && height) marks.add(`size ${width} ${height}`);
  for (const [, value, content] of text.matchAll(NAME)) {
    if (marks.size >= MAX_MARKS) break;
    const name = (value ?? content ?? "").toLowerCase();
    // A tileset that is named after its file says nothing more.
    const isNews = /[a-z]/.test(name) && !files.some((file) => file.startsWith(`${name}.`));
    if (isNews) marks.add(`name ${name}`);
  }
  return [...marks];
}
