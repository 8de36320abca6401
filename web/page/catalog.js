// Which of the dropped files are levels.

/** @import { Engine } from "./engine.js" */
/** @import { Files } from "./files.js" */
import { folderOf, keyOf } from "./files.js";

const PROJECT = /\.(ldtk|world|yyp|project\.gmx)$/i;
const MAP = /\.(tmx|tmj)$/i;
/** Levels or not by their content. */
const DATA = /\.(json|xml)$/i;
const TEXT = /\.txt$/i;
const PICTURE = /\.png$/i;
/** In the order in which they are listed. */
const LEVEL_TYPES = [PROJECT, MAP, DATA, TEXT, PICTURE];

/** Files that a level uses, and that are never one. */
export const PART = /\.(tsx|tsj|tx|tj|ldtkl|tiled-project|yy|(?<!project\.)gmx)$/i;
const NAMES_PICTURES = /\.(ldtk|ldtkl|tmx|tmj|tsx|tsj|json|xml)$/i;
const GAMEMAKER = /\.(yyp|project\.gmx)$/i;

const MASK_NAME = /mask|colli/i;
const MASK_COLOURS = 4;
/** A plain picture that is smaller is likelier a bullet or a cursor. */
const MASK_SIDE = 64;

export class Catalog {
  #engine;
  #files;
  /** @type {Set<string>} */
  #levels = new Set();
  /** @type {Map<string, Set<string>>} The names of the pictures that each file mentions. */
  #art = new Map();

  /**
   * @param {Engine} engine
   * @param {Files} files
   */
  constructor(engine, files) {
    this.#engine = engine;
    this.#files = files;
  }

  /** The files that are levels, the likeliest first. */
  levels() {
    const rank = (/** @type {string} */ path) => LEVEL_TYPES.findIndex((type) => type.test(path));
    const { compare } = new Intl.Collator("en", { numeric: true });
    return [...this.#levels].sort((a, b) => rank(a) - rank(b) || compare(a, b));
  }

  /** @param {string} path A file that has turned out to be a level. */
  include(path) {
    this.#levels.add(path);
  }

  /** @param {string} path */
  isArt(path) {
    return [...this.#art.values()].some((names) => names.has(keyOf(path)));
  }

  /**
   * Looks at files that have just been dropped. A level that is dropped again damaged stays listed.
   * @param {string[]} paths
   */
  async add(paths) {
    for (const path of paths) {
      if (await this.#isMap(path).catch(() => false)) this.#levels.add(path);
    }
    for (const path of this.#levels) {
      if (this.isArt(path)) this.#levels.delete(path);
    }
    const games = this.#files.paths().filter((path) => GAMEMAKER.test(path));
    const isSprite = (/** @type {string} */ path) =>
      games.some((game) => folderOf(game) && path.startsWith(folderOf(game)));
    const pictures = paths.filter((path) => PICTURE.test(path));
    const unused = pictures.filter((path) => !isSprite(path) && !this.isArt(path));
    for (const path of unused) {
      if (await this.#isLikeMask(path).catch(() => false)) this.#levels.add(path);
    }
    const isOnlyPictures = !paths.some((path) => this.#levels.has(path) || PART.test(path));
    if (isOnlyPictures) for (const path of unused) this.#levels.add(path);
  }

  /**
   * Also notes the pictures that the file uses.
   * @param {string} path
   */
  async #isMap(path) {
    if (TEXT.test(path)) return this.#engine.isTextMap(await this.#files.bytes(path));
    const text = NAMES_PICTURES.test(path) ? await this.#files.text(path).catch(() => "") : "";
    if (text) this.#art.set(path, picturesIn(text));
    if (!DATA.test(path)) return PROJECT.test(path) || MAP.test(path);
    if (text.trimStart().startsWith("<")) return /<map\s[^<>]*tilewidth/.test(text);
    const { layers, tilewidth, defs, levels } = JSON.parse(text);
    return Boolean((layers && tilewidth) || (defs && levels));
  }

  /** @param {string} path */
  async #isLikeMask(path) {
    if (MASK_NAME.test(keyOf(path))) return true;
    // A sample of its pixels is enough, and bounds the work.
    const picture = await createImageBitmap(new Blob([await this.#files.bytes(path)]));
    const isBig = Math.max(picture.width, picture.height) >= MASK_SIDE;
    const sample = new OffscreenCanvas(128, 128).getContext("2d", { willReadFrequently: true });
    if (!sample) return false;
    sample.imageSmoothingEnabled = false;
    sample.drawImage(picture, 0, 0, 128, 128);
    picture.close();
    const { size } = new Set(new Uint32Array(sample.getImageData(0, 0, 128, 128).data.buffer));
    return isBig && size > 1 && size <= MASK_COLOURS;
  }
}

/** @param {string} text */
function picturesIn(text) {
  const names = Array.from(text.matchAll(/\.png(?=["'])/gi), ({ index }) => {
    const before = text.slice(Math.max(0, index - 255), index).split(/["/\\]/);
    return `${before.at(-1)}.png`.toLowerCase();
  });
  return new Set(names);
}
