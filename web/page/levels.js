// Playing the user's own levels.

/** @import { Engine, Report } from "./engine.js" */
/** @import { Files } from "./files.js" */
import { find, make, onClick, showError } from "./dom.js";
import { byName, bytesOf, collect, levelsAmong, lookUp } from "./files.js";

/** How many of the files in one drop are tried as the level. */
const MAX_TRIES = 16;

export class Levels {
  #engine;
  #onLoaded;
  #form = find("choice", HTMLFormElement);
  #file = find("file", HTMLSelectElement);
  #level = find("level", HTMLSelectElement);
  /** @type {Files} */
  #files = new Map();
  /** @type {string[]} The files that the last load wanted and did not have. */
  #missing = [];
  #queue = Promise.resolve();

  /**
   * @param {Engine} engine
   * @param {() => void} onLoaded
   */
  constructor(engine, onLoaded) {
    this.#engine = engine;
    this.#onLoaded = onLoaded;
    const picker = find("files", HTMLInputElement);
    onClick("open", () => picker.click());
    onClick("built-in", () => this.#inTurn(async () => this.#playBuiltIn()));
    picker.addEventListener("change", () => {
      const files = byName(picker.files ?? []);
      picker.value = "";
      this.#inTurn(() => this.#receive(files));
    });
    this.#form.addEventListener("change", ({ target }) => {
      if (target === this.#file) this.#level.replaceChildren();
      this.#inTurn(() => this.#load());
    });
    this.#acceptDrops();
  }

  #acceptDrops() {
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
      const files = collect(event.dataTransfer);
      this.#inTurn(async () => this.#receive(await files));
    });
  }

  /**
   * The engine takes one level's files at a time.
   * @param {() => Promise<void>} task
   */
  #inTurn(task) {
    this.#queue = this.#queue.then(task).then(() => showError(null), showError);
  }

  /** @param {Files} files */
  async #receive(files) {
    const paths = levelsAmong(files);
    const awaited = this.#missing.map((path) => lookUp(files, path)).filter(Boolean);
    const isAwaited = (/** @type {string} */ path) => awaited.includes(files.get(path));
    const hasMap = paths.some((path) => !/\.png$/i.test(path) && !isAwaited(path));
    if (awaited.length > 0 && !hasMap) {
      this.#files = new Map([...this.#files, ...files]);
      return this.#load();
    }
    if (paths.length === 0) throw new Error("None of that is a level: drop the map as well.");
    this.#files = files;
    this.#form.reset();
    this.#form.hidden = false;
    this.#file.replaceChildren(...paths.map((path) => new Option(path, path)));
    this.#level.replaceChildren();
    return this.#loadFirstOf(paths.slice(0, MAX_TRIES));
  }

  /**
   * A tileset in JSON cannot be told from a map by its name.
   * @param {string[]} paths
   */
  async #loadFirstOf(paths) {
    const messages = [];
    for (const path of paths) {
      this.#file.value = path;
      try {
        return await this.#load();
      } catch (error) {
        if (this.#missing.length > 0 || !(error instanceof Error)) throw error;
        messages.push(error.message);
      }
    }
    throw new Error(messages.join("\n"));
  }

  async #load() {
    const typed = (/** @type {string} */ id) => find(id, HTMLInputElement).value.trim();
    const [path, level] = [this.#file.value, this.#level.value];
    this.#missing = [];
    this.#showReport({ levels: [], choices: [], warnings: [] });
    const choice = { path, level, solid: typed("solid"), one_way: typed("one-way") };
    const report = await this.#engine.load(choice, (path) => this.#read(path));
    this.#showReport(report);
    find("built-in", HTMLElement).hidden = false;
    this.#onLoaded();
  }

  /** @param {string} path */
  async #read(path) {
    const file = lookUp(this.#files, path);
    if (file) return bytesOf(file);
    this.#missing.push(path);
    throw new Error("drop that file too");
  }

  /** @param {Report} report */
  #showReport({ levels, choices, warnings }) {
    if (this.#level.length === 0)
      this.#level.append(...levels.map((name) => new Option(name, name)));
    find("level-field", HTMLElement).hidden = this.#level.length < 2;
    find("report", HTMLElement).replaceChildren(
      ...warnings.map((line) => make("li", { className: "warning" }, line)),
      ...choices.map((line) => make("li", {}, line)),
    );
  }

  #playBuiltIn() {
    this.#engine.send("built_in");
    this.#missing = [];
    this.#form.hidden = true;
    find("built-in", HTMLElement).hidden = true;
    find("report", HTMLElement).replaceChildren();
  }
}
