// The settings file that the `pixelstep` program takes. It is also what a reload brings back.

/** @import { Engine, Options } from "./engine.js" */
/** @import { Entry } from "./game.js" */
import { make, messageOf, showNotice } from "./dom.js";
import { keep, onOtherTab, recall } from "./store.js";
import { SETTINGS } from "./types.js";

const NONE = "version = 1\n";

export class Settings {
  #engine;
  #onReplaced;
  #name = "settings.toml";
  /** What was last opened or saved, and so is in a file. */
  #filed = NONE;

  /**
   * @param {Engine} engine
   * @param {() => void} onReplaced
   */
  constructor(engine, onReplaced) {
    this.#onReplaced = onReplaced;
    this.#engine = engine;
    onOtherTab(() => {
      if ((recall("hero") ?? NONE) === engine.saveSettings({})) return;
      this.restore();
      onReplaced();
    });
  }

  /** Brings back the hero from before a reload. */
  restore() {
    this.#engine.openSettings(String(recall("hero") ?? NONE));
  }

  /** Keeps the hero for a reload. */
  keep() {
    keep("hero", this.#engine.saveSettings({}));
  }

  reset() {
    if (!confirm("Put every slider and switch back to its default?")) return;
    this.#engine.openSettings(NONE);
    this.keep();
    this.#onReplaced();
  }

  /** @param {Options} options */
  save(options) {
    this.#filed = this.#text(options);
    const text = this.#engine.saveSettings(options);
    const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
    make("a", { href, download: this.#name }).click();
    URL.revokeObjectURL(href);
  }

  /**
   * Takes the hero from a file, after asking if that loses anything.
   * @param {string} name
   * @param {string} text
   * @param {Options} options Those that the file's would replace.
   * @returns {Options | null} The file's options, or null if the designer said no.
   */
  open(name, text, options) {
    const before = this.#text(options);
    const opened = this.#take(name, text);
    const after = this.#text(opened);
    const isSafe = [NONE, this.#filed, after].includes(before);
    if (!isSafe && !confirm(`Replace your unsaved settings with those of ${name}?`)) {
      this.#engine.openSettings(before);
      return null;
    }
    [this.#name, this.#filed] = [name, after];
    this.keep();
    this.#onReplaced();
    return opened;
  }

  /**
   * The settings for comparing. Which level is chosen is no work to lose.
   * @param {Options} options
   */
  #text(options) {
    return this.#engine.saveSettings({ ...options, level: null });
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  #take(name, text) {
    try {
      return this.#engine.openSettings(text);
    } catch (error) {
      throw new Error(`${name}: ${messageOf(error)}`);
    }
  }
}

/**
 * The settings file of a drop. A folder can have other TOML files, such as Cargo.toml.
 * @param {Entry[]} entries
 */
export async function settingsAmong(entries) {
  const found = [];
  for (const entry of entries.filter(({ path }) => SETTINGS.test(path))) {
    const text = await entry.file.text().catch(() => "");
    const isOurs = /^version\s*=\s*\d/m.test(text) && /^\[(level|hero|rules|feel)\]/m.test(text);
    if (isOurs || entries.length === 1) found.push(entry);
  }
  if (found.length > 1) showNotice("There are several settings files: drop the one to use.");
  return found.length === 1 ? found[0] : undefined;
}
