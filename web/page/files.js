// Every file that has been dropped, so that a level's files can come in any order.

/** @import { Drop, Source } from "./drop.js" */

const MAX_FILE_MIB = 64;

/** @param {string} path */
export const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);
/** @param {string} path With its last slash, or empty. */
export const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);
/** @param {string} path Its name in lower case, since Windows and macOS ignore case. */
export const keyOf = (path) => nameOf(path).toLowerCase();

export class Files {
  /** @type {Map<string, {source: Source, bytes?: Promise<Uint8Array<ArrayBuffer>>}>} */
  #byPath = new Map();
  /** @type {Map<string, string[]>} The newest first. */
  #byKey = new Map();

  paths() {
    return [...this.#byPath.keys()];
  }

  /**
   * A loose file replaces its namesake in a folder, since it is likely that file after an edit.
   * @param {Drop} drop
   * @param {(string | undefined)[]} inUse Decides between several namesakes.
   * @returns {string[]} The paths that they are kept under.
   */
  add(drop, inUse) {
    return Array.from(drop, ([dropped, source]) => {
      const namesakes = this.#byKey.get(keyOf(dropped)) ?? [];
      const used = namesakes.filter((path) => namesakes.length === 1 || inUse.includes(path));
      const path = (!folderOf(dropped) && used.length === 1 && used[0]) || dropped;
      this.#byPath.set(path, { source });
      this.#byKey.set(keyOf(path), [path, ...namesakes.filter((other) => other !== path)]);
      return path;
    });
  }

  /**
   * Loose files have lost their folders, so this takes the one whose path ends most like `wanted`.
   * @param {string} wanted
   */
  find(wanted) {
    if (this.#byPath.has(wanted)) return wanted;
    const backwards = (/** @type {string} */ path) => path.toLowerCase().split("/").reverse();
    const likeness = (/** @type {string} */ path) => {
      const differs = backwards(wanted).findIndex((part, at) => part !== backwards(path)[at]);
      // A loose file may be the one; a file in another folder is known not to be.
      return differs < 0 ? Infinity : differs + (folderOf(path) ? 0 : 0.5);
    };
    return this.#byKey.get(keyOf(wanted))?.toSorted((a, b) => likeness(b) - likeness(a))[0];
  }

  /**
   * A browser cannot read a file again once it has been edited, so the bytes are kept.
   * @param {string} path
   */
  bytes(path) {
    const file = this.#byPath.get(path);
    if (!file) throw new Error(`${path} has not been dropped`);
    file.bytes ??= read(file.source);
    return file.bytes;
  }

  /**
   * @param {string} path
   * @returns {Promise<string>}
   */
  async text(path) {
    const reader = new FileReader();
    // Unlike `Blob.text`, this goes by a byte order mark.
    reader.readAsText(new Blob([await this.bytes(path)]));
    await new Promise((done) => reader.addEventListener("loadend", done));
    return String(reader.result);
  }
}

/** @param {Source} source */
async function read(source) {
  const gone = () => Promise.reject(new Error("it has changed or moved: drop it again"));
  const file = await source().catch(gone);
  if (file.size > MAX_FILE_MIB << 20) {
    throw new Error(`it is over the limit of ${MAX_FILE_MIB} MiB`);
  }
  return new Uint8Array(await file.arrayBuffer().catch(gone));
}
