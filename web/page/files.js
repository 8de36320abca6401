// The files that were dropped. They are read only when a level asks for them.

/** @typedef {Map<string, File>} Files By path. */

/** Best first. A PNG beside a map is likelier its tileset than a level. */
const LEVEL_TYPES = [/\.(ldtk|tmx|tmj)$/i, /\.(json|xml)$/i, /\.txt$/i, /\.png$/i];
const PART_TYPES = /\.(tsx|tsj|tx|tj|ldtkl)$/i;
const MAX_FILE_MIB = 64;
const MAX_FILES = 20_000;

/**
 * @param {Iterable<File>} list
 * @returns {Files}
 */
export function byName(list) {
  return new Map(Array.from(list, (file) => [file.name, file]));
}

/**
 * All that was dropped, with the contents of folders.
 * @param {DataTransfer} transfer
 * @returns {Promise<Files>}
 */
export async function collect(transfer) {
  const entries = Array.from(transfer.items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return byName(transfer.files);
  /** @type {Files} */
  const files = new Map();
  // The loop also visits the entries that it adds.
  for (const entry of entries) {
    if (entries.length > MAX_FILES) throw new Error(`The folder has over ${MAX_FILES} files.`);
    if (entry.name.startsWith(".")) continue;
    if (entry.isDirectory) {
      entries.push(...(await list(/** @type {FileSystemDirectoryEntry} */ (entry))));
    } else {
      const source = /** @type {FileSystemFileEntry} */ (entry);
      files.set(entry.fullPath.slice(1), await new Promise((ok, fail) => source.file(ok, fail)));
    }
  }
  return files;
}

/** @param {FileSystemDirectoryEntry} folder */
async function list(folder) {
  const reader = folder.createReader();
  const entries = [];
  while (entries.length <= MAX_FILES) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((ok, fail) => reader.readEntries(ok, fail));
    if (batch.length === 0) break;
    entries.push(...batch);
  }
  return entries;
}

/**
 * The paths that could be levels: those of the best type that there is.
 * @param {Files} files
 */
export function levelsAmong(files) {
  const paths = [...files.keys()].filter((path) => !PART_TYPES.test(path)).sort();
  const type = LEVEL_TYPES.find((type) => paths.some((path) => type.test(path)));
  return type ? paths.filter((path) => type.test(path)) : paths;
}

/**
 * Loose files have lost their folders, so this takes the one whose path ends most like `path`.
 * @param {Files} files
 * @param {string} path
 */
export function lookUp(files, path) {
  const backwards = (/** @type {string} */ text) => text.toLowerCase().split("/").reverse();
  const wanted = backwards(path);
  let best = { file: files.get(path), shared: files.has(path) ? Infinity : 0 };
  for (const [name, file] of files) {
    const parts = backwards(name);
    const differs = wanted.findIndex((part, index) => part !== parts[index]);
    const shared = differs < 0 ? wanted.length : differs;
    if (shared > best.shared) best = { file, shared };
  }
  return best.file;
}

/** @param {File} file */
export async function bytesOf(file) {
  if (file.size > MAX_FILE_MIB << 20)
    throw new Error(`it is over the limit of ${MAX_FILE_MIB} MiB`);
  return new Uint8Array(await file.arrayBuffer());
}
