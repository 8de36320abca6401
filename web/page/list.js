// The list of levels. A project's levels are a group in it.

import { find, make } from "./dom.js";

export class LevelList {
  #select = find("level", HTMLSelectElement);
  /** @type {Map<string, {names: string[], loaded: string}>} For each file that has been loaded. */
  #projects = new Map();
  /** @type {[path: string, level?: string][]} One for each option. */
  #entries = [];

  /** @param {(path: string, level?: string) => void} onChoose */
  constructor(onChoose) {
    this.#select.addEventListener("change", () => {
      const entry = this.#entries[this.#select.selectedIndex];
      if (entry) onChoose(...entry);
    });
  }

  /**
   * @param {string} path
   * @param {string[]} names
   * @param {string} loaded
   */
  setLevels(path, names, loaded) {
    this.#projects.set(path, { names, loaded });
  }

  /** @param {string} path */
  levelsOf(path) {
    return this.#projects.get(path)?.names ?? [];
  }

  /**
   * @param {string[]} paths
   * @param {string} chosen
   * @param {unknown} level By default, the one of `chosen` that was last loaded.
   */
  show(paths, chosen, level = this.#projects.get(chosen)?.loaded) {
    this.#entries = [];
    const option = (/** @type {string} */ path, /** @type {string | undefined} */ name) => {
      this.#entries.push([path, name]);
      return new Option(name ?? (path || "The built-in level"));
    };
    const item = (/** @type {string} */ path) => {
      const names = this.levelsOf(path);
      if (names.length < 2) return option(path, undefined);
      return make("optgroup", { label: path }, ...names.map((name) => option(path, name)));
    };
    this.#select.replaceChildren(...["", ...paths].map(item));
    const exact = this.#entries.findIndex(([path, name]) => path === chosen && name === level);
    const first = this.#entries.findIndex(([path]) => path === chosen);
    this.#select.selectedIndex = exact < 0 ? first : exact;
  }
}
