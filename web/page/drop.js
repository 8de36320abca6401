// Taking files from the designer: by drag and drop, or from a picker.

import { find, onClick } from "./dom.js";

/**
 * @typedef {() => Promise<File>} Source
 * @typedef {Map<string, Source>} Drop By path. A loose file's path is its name.
 */

const MAX_FILES = 100_000;
/** Hidden files and downloaded packages. */
const PASSED_OVER = /(^|\/)(\.|node_modules(\/|$))/;

/** @param {(drop: Promise<Drop>) => void} receive */
export function onDrop(receive) {
  const hover = (/** @type {boolean} */ on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    if (hover(event.dataTransfer?.types.includes("Files") ?? false)) event.preventDefault();
  });
  addEventListener("dragleave", () => hover(false));
  addEventListener("drop", (event) => {
    hover(false);
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    // A drop can be read only during its event.
    receive(collect(event.dataTransfer));
  });
  for (const id of ["files", "folder", "settings"]) {
    const picker = find(id, HTMLInputElement);
    onClick(`open-${id}`, () => picker.click());
    picker.addEventListener("change", () => {
      receive(Promise.resolve(listed(picker.files ?? [])));
      picker.value = "";
    });
  }
}

/**
 * @param {Iterable<File>} files
 * @returns {Drop}
 */
function listed(files) {
  const wanted = Array.from(files).filter((file) => !isPassedOver(file.webkitRelativePath));
  return new Map(wanted.map((file) => [file.webkitRelativePath || file.name, async () => file]));
}

/**
 * What was itself dropped or picked never is.
 * @param {string} path
 */
function isPassedOver(path) {
  return PASSED_OVER.test(path.replace(/^[^/]*/, ""));
}

/**
 * All that was dropped, with the contents of folders.
 * @param {DataTransfer} transfer
 * @returns {Promise<Drop>}
 */
async function collect(transfer) {
  const entries = Array.from(transfer.items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return listed(transfer.files);
  /** @type {Drop} */
  const drop = new Map();
  // The loop also visits the entries that it adds.
  for (const entry of entries) {
    if (entries.length > MAX_FILES) throw new Error(`The folder has over ${MAX_FILES} files.`);
    const path = entry.fullPath.slice(1);
    if (isPassedOver(path)) continue;
    if (entry.isDirectory) {
      await addChildren(/** @type {FileSystemDirectoryEntry} */ (entry), entries);
    } else {
      const source = /** @type {FileSystemFileEntry} */ (entry);
      drop.set(path, () => new Promise((ok, fail) => source.file(ok, fail)));
    }
  }
  return drop;
}

/**
 * @param {FileSystemDirectoryEntry} folder
 * @param {FileSystemEntry[]} entries
 */
async function addChildren(folder, entries) {
  const reader = folder.createReader();
  while (entries.length <= MAX_FILES) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((ok, fail) => reader.readEntries(ok, fail));
    if (batch.length === 0) break;
    entries.push(...batch);
  }
}
