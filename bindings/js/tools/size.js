// What a page downloads for an entry point of the built package.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

/** @param {string} name */
const read = (name) => readFileSync(join(import.meta.dirname, "../dist", name), "utf8");

/**
 * A file in `dist`, and all that it imports from there.
 * @param {string} name
 * @returns {string[]}
 */
export function filesOf(name) {
  const imported = read(name).match(/(?<=["'`]\.\/)(index|levels|phaser|shared-[\w-]+)\.js/g) ?? [];
  return [...new Set([name, ...imported.flatMap(filesOf)])];
}

/**
 * Their bytes as a server sends them: each by itself, at gzip's usual level.
 * @param {string[]} names
 */
export function gzipped(names) {
  return names.reduce((sum, name) => sum + gzipSync(read(name)).length, 0);
}
