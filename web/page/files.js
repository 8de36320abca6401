// A dropped file, and its path.

/** @import { Source } from "./drop.js" */

const MAX_FILE_MIB = 64;

/** @param {string} path */
export const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);
/** @param {string} path With its last slash, or empty. */
export const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);
/** @param {string} path Its name in lower case, since Windows and macOS ignore case. */
export const keyOf = (path) => nameOf(path).toLowerCase();

/**
 * Whether one path ends with the other. A drop knows only the folders that were dropped.
 * @param {string} one
 * @param {string} other
 */
export function maySharePlace(one, other) {
  const [a = "", b = ""] = [one, other].map((path) => `/${path.toLowerCase()}`);
  return a.endsWith(b) || b.endsWith(a);
}

export class DroppedFile {
  #source;
  /** @type {Promise<Uint8Array<ArrayBuffer>> | undefined} */
  #bytes;

  /** @param {Source} source */
  constructor(source) {
    this.#source = source;
  }

  /** A browser cannot read a file again once it has been edited, so the bytes are kept. */
  bytes() {
    this.#bytes ??= read(this.#source);
    return this.#bytes;
  }

  /** @returns {Promise<string>} */
  async text() {
    const reader = new FileReader();
    // Unlike `Blob.text`, this goes by a byte order mark.
    reader.readAsText(new Blob([await this.bytes()]));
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
