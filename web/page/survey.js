// What each file of a drop is.

/** @import { Drop } from "./drop.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Entry, Kind } from "./game.js" */
import { DroppedFile, folderOf, keyOf } from "./files.js";
import { Game, Level } from "./game.js";
import { filesIn } from "./traits.js";
import { DATA, GAMEMAKER, MAP, PART, PICTURE, PROJECT, SETTINGS, TEXT } from "./types.js";

const NAMES_FILES = /\.(ldtk|ldtkl|world|tmx|tmj|tsx|tsj|tx|tj|json|xml)$/i;
/** What is left of a Tiled or LDtk file that is cut short. */
const LEVEL_KEY = /"(layers|tilewidth|compressionlevel|__header__|defs)"/;

const MASK_NAME = /mask|colli/i;
const MASK_COLOURS = 4;
/** A plain picture that is smaller is likelier a bullet or a cursor. */
const MASK_SIDE = 64;

/**
 * @param {Drop} drop
 * @param {Engine} engine
 * @returns {Promise<Game>} The drop as a game of its own.
 */
export async function survey(drop, engine) {
  /** @type {Entry[]} */
  const entries = [];
  for (const [path, source] of drop) {
    const file = new DroppedFile(source);
    // The loader says why a level cannot be read.
    const text = NAMES_FILES.test(path) ? await file.text().catch(() => "") : "";
    const bytes = TEXT.test(path) && (await file.bytes().catch(() => null));
    const kind = bytes && engine.isTextMap(bytes) ? "level" : kindOf(path, text);
    entries.push({ path, file, kind, named: filesIn(text), level: new Level() });
  }
  const files = entries.filter(({ path }) => !SETTINGS.test(path));
  const isBare = files.every(({ kind }) => kind === "other");
  // The loader knows best what is wrong with these, and may even find one a level.
  const doubtful = files.filter(({ path }) => files.length === 1 || isLooseData(path));
  if (isBare) for (const entry of doubtful) entry.kind = "maybe";
  await findMasks(new Game(entries));
  return new Game(entries);
}

/** @param {string} path */
const isLooseData = (path) => DATA.test(path) && !folderOf(path);

/**
 * @param {string} path
 * @param {string} text
 * @returns {Kind}
 */
function kindOf(path, text) {
  if (PROJECT.test(path) || MAP.test(path)) return "level";
  if (PART.test(path)) return "part";
  if (!DATA.test(path)) return "other";
  if (text.trimStart().startsWith("<")) {
    if (/<map\s[^<>]*tilewidth/.test(text)) return "level";
    return /<(tileset|template)\b/.test(text) ? "part" : "other";
  }
  try {
    const { layers, tilewidth, defs, levels, type } = JSON.parse(text);
    if ((layers && tilewidth) || (defs && levels)) return "level";
    return tilewidth || type === "template" ? "part" : "other";
  } catch {
    return LEVEL_KEY.test(text) ? "maybe" : "other";
  }
}

/** @param {Game} drop */
async function findMasks(drop) {
  const games = drop.entries.filter(({ path }) => GAMEMAKER.test(path));
  const isSprite = (/** @type {string} */ path) =>
    games.some((game) => folderOf(game.path) && path.startsWith(folderOf(game.path)));
  const unused = drop.entries.filter(
    ({ path }) => PICTURE.test(path) && !isSprite(path) && !drop.names(path),
  );
  // A damaged map may have lost the names of its pictures.
  const isDamaged = drop.levels.some(({ path, kind }) => kind === "maybe" && DATA.test(path));
  for (const entry of unused) {
    const isMask =
      MASK_NAME.test(keyOf(entry.path)) ||
      (!isDamaged && (await looksLikeMask(entry.file).catch(() => false)));
    if (isMask) entry.kind = "maybe";
  }
  const isOnlyPictures = drop.entries.every(({ kind }) => kind === "other");
  if (isOnlyPictures) for (const entry of unused) entry.kind = "maybe";
}

/** @param {DroppedFile} file */
async function looksLikeMask(file) {
  // A sample of its pixels is enough, and bounds the work.
  const picture = await createImageBitmap(new Blob([await file.bytes()]));
  const isBig = Math.max(picture.width, picture.height) >= MASK_SIDE;
  const sample = new OffscreenCanvas(128, 128).getContext("2d", { willReadFrequently: true });
  if (!sample) return false;
  sample.imageSmoothingEnabled = false;
  sample.drawImage(picture, 0, 0, 128, 128);
  picture.close();
  const { size } = new Set(new Uint32Array(sample.getImageData(0, 0, 128, 128).data.buffer));
  return isBig && size > 1 && size <= MASK_COLOURS;
}
