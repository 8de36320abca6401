// The types of file, by their names.

export const PROJECT = /\.(ldtk|world|yyp|project\.gmx)$/i;
export const WORLD = /\.world$/i;
export const GAMEMAKER = /\.(yyp|project\.gmx)$/i;
export const MAP = /\.(tmx|tmj)$/i;
/** Levels or not by their content. */
export const DATA = /\.(json|xml)$/i;
export const TILED_MAP = /\.(tmx|tmj|json|xml)$/i;
export const TILED_PROJECT = /\.tiled-project$/i;
export const GAMEMAKER_ASSET = /\.(yy|(?<!project\.)gmx)$/i;
export const TEXT = /\.txt$/i;
export const PICTURE = /\.png$/i;
export const SETTINGS = /\.toml$/i;
/** Files that a level uses, and that are never one. */
export const PART = /\.(tsx|tsj|tx|tj|ldtkl|tiled-project|yy|(?<!project\.)gmx)$/i;

const LEVEL_TYPES = [PROJECT, MAP, DATA, TEXT, PICTURE];
const { compare } = new Intl.Collator("en", { numeric: true });

/**
 * Orders levels, the likeliest to be wanted first.
 * @param {{path: string}} a
 * @param {{path: string}} b
 */
export function byType(a, b) {
  const rank = (/** @type {string} */ path) => LEVEL_TYPES.findIndex((type) => type.test(path));
  return rank(a.path) - rank(b.path) || compare(a.path, b.path);
}
