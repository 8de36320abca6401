// The list of levels. A project's levels are a group in it.

/** @import { Entry, Level } from "./game.js" */
import { find, make } from "./dom.js";
import { byType } from "./types.js";

export class LevelList {
  #select = find("level", HTMLSelectElement);
  /** @type {[level: Level | null, name?: string][]} One for each option. */
  #items = [];

  /** @param {(level: Level | null, name?: string) => void} onChoose Null is the built-in level. */
  constructor(onChoose) {
    this.#select.addEventListener("change", () => {
      const item = this.#items[this.#select.selectedIndex];
      if (item) onChoose(...item);
    });
  }

  /**
   * @param {Entry[]} entries
   * @param {Level | null} chosen
   * @param {unknown} chosenName Which level of it, if it is a project.
   */
  show(entries, chosen, chosenName) {
    this.#items = [[null]];
    /** @type {Map<string, number>} Two games can have a level at the same path. */
    const counts = new Map();
    /** @type {(text: string, level: Level, name?: string) => HTMLOptionElement} */
    const option = (text, level, name) => {
      this.#items.push([level, name]);
      return new Option(text);
    };
    const item = (/** @type {Entry} */ { path, level }) => {
      const count = (counts.get(path) ?? 0) + 1;
      counts.set(path, count);
      const label = count > 1 ? `${path} (game ${count})` : path;
      if (level.names.length < 2) return option(label, level);
      return make("optgroup", { label }, ...level.names.map((name) => option(name, level, name)));
    };
    const sorted = entries.toSorted((a, b) => byType(a, b) || a.level.born - b.level.born);
    this.#select.replaceChildren(new Option("The built-in level"), ...sorted.map(item));
    const exact = this.#items.findIndex(([level, name]) => level === chosen && name === chosenName);
    const first = this.#items.findIndex(([level]) => level === chosen);
    this.#select.selectedIndex = exact < 0 ? first : exact;
  }
}
