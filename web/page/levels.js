// Choosing and loading the designer's own levels.

/** @import { Drop } from "./drop.js" */
/** @import { Engine, Options, Report } from "./engine.js" */
/** @import { Settings } from "./settings.js" */
import { Catalog, PART } from "./catalog.js";
import { find, make, showError, showNotice } from "./dom.js";
import { onDrop } from "./drop.js";
import { Files, keyOf, nameOf } from "./files.js";
import { LevelList } from "./list.js";
import { Loader } from "./loader.js";
import { OptionsForm } from "./options.js";
import { keep, recall } from "./store.js";

/** The path of the built-in level. */
const BUILT_IN = "";
/** How many of the levels in one drop are tried, until one loads. */
const MAX_TRIES = 16;

export class Levels {
  #engine;
  #settings;
  #onLoaded;
  #files = new Files();
  #catalog;
  #loader;
  #list = new LevelList((path, level) => this.#inTurn(() => this.#choose(path, level)));
  #form;
  #queue = Promise.resolve();
  /** The file that is chosen. If it does not load, the level before it is still being played. */
  #path = BUILT_IN;
  /** @type {Options} The chosen file's. The built-in level holds a settings file's for the next. */
  #options = {};
  #isLoaded = true;
  /** The file that is being played. */
  #playing = BUILT_IN;

  /**
   * @param {Engine} engine
   * @param {Settings} settings
   * @param {(id: string, title: string) => void} onLoaded
   */
  constructor(engine, settings, onLoaded) {
    this.#engine = engine;
    this.#settings = settings;
    this.#onLoaded = onLoaded;
    this.#form = new OptionsForm(engine.fields(), (key, value) =>
      this.#inTurn(() => this.#setOption(key, value)),
    );
    this.#catalog = new Catalog(engine, this.#files);
    this.#loader = new Loader(engine, this.#files);
    this.#options = /** @type {Options} */ (recall(`options:${BUILT_IN}`) ?? {});
    onDrop((drop) => this.#inTurn(async () => this.#receive(await drop)));
    this.#showList();
  }

  get options() {
    return this.#options;
  }

  /**
   * The engine takes one level's files at a time.
   * @param {() => Promise<void>} task
   */
  #inTurn(task) {
    const card = find("level-card", HTMLElement);
    const turn = this.#queue.then(async () => {
      showError(null);
      await task().catch(showError);
      this.#showList();
      if (this.#queue === turn) card.ariaBusy = "false";
    });
    this.#queue = turn;
    card.ariaBusy = "true";
  }

  /** @param {Drop} drop */
  async #receive(drop) {
    const paths = this.#files.add(drop, this.#loader.filesOf(this.#path));
    await this.#catalog.add(paths);
    // A tileset's picture that came first was taken for a mask.
    if (this.#catalog.isArt(this.#playing)) await this.#choose(BUILT_IN);

    const levels = this.#catalog.levels().filter((path) => paths.includes(path));
    const user = this.#userOf(paths, levels);
    const settings = await this.#settingsAmong(paths);
    const target = user ?? levels[0] ?? this.#path;
    const given = settings && (await this.#openSettings(settings, target));
    if (given) {
      this.#select(target, given);
      this.#keepOptions();
      return this.#load();
    }
    if (user) return this.#choose(user, this.#levelIn(user, paths));
    if (levels.length > 0) return this.#chooseAmong(levels.slice(0, MAX_TRIES));
    if (!settings) return this.#explain(paths);
  }

  /**
   * The file that a drop is for, if it is the chosen one again or only brings more of a known one.
   * @param {string[]} paths
   * @param {string[]} levels
   */
  #userOf(paths, levels) {
    const chosen = this.#path;
    const isPart = (/** @type {string} */ path) =>
      this.#loader.uses(chosen, path) || this.#levelIn(chosen, [path]) !== undefined;
    if (paths.includes(chosen) || (paths.some(isPart) && levels.every(isPart))) return chosen;
    return levels.length === 0 ? this.#loader.userOf(paths) : undefined;
  }

  /**
   * The project's level that a lone file holds, such as `Cave` for `0003-Cave.ldtkl`.
   * @param {string} project
   * @param {string[]} paths
   */
  #levelIn(project, [path = "", ...more]) {
    const stem = (/** @type {string} */ path) => keyOf(path).replace(/^\d{4}-|\.\w+$/g, "");
    const isLevel = more.length === 0 && /\.(ldtkl|tmx|tmj|yy)$/i.test(path);
    return this.#list.levelsOf(project).find((name) => isLevel && stem(name) === stem(path));
  }

  /**
   * A folder can have other TOML files, such as Cargo.toml.
   * @param {string[]} paths
   */
  async #settingsAmong(paths) {
    const found = [];
    for (const path of paths.filter((path) => /\.toml$/i.test(path))) {
      const text = await this.#files.text(path).catch(() => "");
      const isOurs = /^version\s*=\s*\d/m.test(text) && /^\[(level|hero|rules|feel)\]/m.test(text);
      if (isOurs || paths.length === 1) found.push(path);
    }
    if (found.length > 1) showNotice("There are several settings files: drop the one to use.");
    return found.length === 1 ? found[0] : undefined;
  }

  /**
   * @param {string} path
   * @param {string} target The level whose options it replaces.
   */
  async #openSettings(path, target) {
    const text = await this.#files.text(path);
    return this.#settings.open(nameOf(path), text, this.#optionsOf(target) ?? {});
  }

  /** @param {string} path */
  #optionsOf(path) {
    if (path === this.#path) return this.#options;
    return /** @type {Options | null} */ (recall(`options:${path}`));
  }

  /**
   * Says why a drop has nothing to play.
   * @param {string[]} paths
   */
  async #explain(paths) {
    const [path, ...more] = paths;
    if (paths.some((path) => PART.test(path) || this.#catalog.isArt(path))) {
      const what = more.length === 0 ? `${nameOf(path ?? "")} is` : "The files are";
      return showNotice(`${what} kept for the map or project that uses them. Drop that too.`);
    }
    if (!path || more.length > 0) throw new Error("None of those files is a level.");
    // The loader knows best what is wrong with it, and may even find it a level.
    await this.#loader.load(path, {});
    this.#catalog.include(path);
    return this.#choose(path);
  }

  /** @param {string[]} paths If none loads, the first stays chosen. */
  async #chooseAmong([first = BUILT_IN, ...others]) {
    try {
      await this.#choose(first);
    } catch (error) {
      for (const path of others) {
        await this.#choose(path).catch(() => {});
        if (this.#isLoaded) return;
      }
      if (others.length === 0) throw error;
      await this.#choose(first);
    }
  }

  /**
   * A file keeps its own options. A new one takes the last file's, if they are for its kind of
   * file and fit it, since a game's maps are mostly made alike.
   * @param {string} path
   * @param {string} [level]
   */
  async #choose(path, level) {
    /** @type {Options} */
    const named = level === undefined ? {} : { level };
    const own = this.#optionsOf(path);
    if (own || path === BUILT_IN) {
      this.#select(path, { ...own, ...named });
      return this.#load();
    }
    const kind = (/** @type {string} */ path) => keyOf(path).split(".").at(-1);
    const isAlike = this.#path === BUILT_IN || kind(path) === kind(this.#path);
    const last = isAlike ? forAnyLevel(this.#options) : {};
    this.#select(path, { ...last, ...named });
    if (Object.keys(last).length === 0) return this.#load();
    try {
      await this.#load();
      this.#keepOptions();
    } catch (error) {
      if (this.#loader.filesOf(path).includes(undefined)) throw error;
      this.#select(path, named);
      await this.#load();
    }
  }

  /**
   * @param {string} path
   * @param {Options} options
   */
  #select(path, options) {
    const [was, is] = [this.#options, options].map((each) => JSON.stringify(forAnyLevel(each)));
    if (path !== this.#path || was !== is) this.#form.show(path === BUILT_IN ? null : options);
    [this.#path, this.#options] = [path, options];
  }

  /**
   * @param {string} key
   * @param {Options[string]} value
   */
  async #setOption(key, value) {
    const { [key]: _, ...others } = this.#options;
    this.#options = value === null ? others : { ...others, [key]: value };
    this.#keepOptions();
    return this.#load();
  }

  /** A level can be renamed, so which one was chosen is not kept. */
  #keepOptions() {
    keep(`options:${this.#path}`, forAnyLevel(this.#options));
  }

  async #load() {
    const path = this.#path;
    this.#isLoaded = false;
    showReport([], []);
    if (path === BUILT_IN) {
      this.#engine.send("built_in");
      this.#onLoaded(BUILT_IN, "");
    } else {
      this.#showLoaded(await this.#loader.load(path, this.#options));
    }
    [this.#playing, this.#isLoaded] = [path, true];
  }

  /** @param {Report} report */
  #showLoaded({ name, levels, choices, warnings }) {
    const [path, { whole_world, scale }] = [this.#path, this.#options];
    this.#list.setLevels(path, levels, name);
    showReport(warnings, choices);
    const part = whole_world ? "the whole world" : levels.length > 1 ? name : "";
    const title = [nameOf(path), part].filter(Boolean).join(": ");
    // Paint is in the level's pixels, which these options move.
    this.#onLoaded(JSON.stringify([path, whole_world ? null : name, scale ?? 1]), title);
  }

  #showList() {
    const { level, whole_world } = this.#options;
    this.#list.show(this.#catalog.levels(), this.#path, this.#isLoaded ? undefined : level);
    const isWorld =
      /\.(ldtk|world)$/i.test(this.#path) || this.#list.levelsOf(this.#path).length > 1;
    const hasNoWorld = /\.(yyp|gmx)$/i.test(this.#path);
    find("whole-world", HTMLElement).hidden = !whole_world && (!isWorld || hasNoWorld);
    find("intro", HTMLElement).hidden = this.#path !== BUILT_IN;
  }
}

/** @param {Options} options */
function forAnyLevel({ level: _, ...others }) {
  return others;
}

/**
 * @param {string[]} warnings
 * @param {string[]} choices
 */
function showReport(warnings, choices) {
  find("report", HTMLElement).replaceChildren(
    ...warnings.map((line) => make("li", { className: "warning" }, line)),
    ...choices.map((line) => make("li", {}, line)),
  );
}
