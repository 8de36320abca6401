// The level that is chosen, and its options.

/** @import { Engine, Options } from "./engine.js" */
/** @import { Level } from "./game.js" */
/** @import { Shelf } from "./shelf.js" */
import { find, showError } from "./dom.js";
import { nameOf } from "./files.js";
import { LevelList } from "./list.js";
import { isDamage, isOfKind, load } from "./loader.js";
import { adding, areSame, OptionsForm } from "./options.js";
import { recognise } from "./recognise.js";
import { BUILT_IN, canvasOf, keepOptions, optionsOf, remember } from "./records.js";
import { Report } from "./report.js";
import { onOtherTab } from "./store.js";
import { GAMEMAKER, PROJECT } from "./types.js";

/** @typedef {{level: Level | null, id: string, options: Options}} Choice Null is the built-in. */

export class Levels {
  #engine;
  #shelf;
  #onLoaded;
  #list = new LevelList((level, name) => this.inTurn(() => this.choose(level, name)));
  #form;
  #queue = Promise.resolve();
  /** @type {Choice} If it does not load, the level before it is still being played. */
  #choice = builtIn();
  /** @type {unknown} Which of a project's levels is shown in the list. */
  #name;

  /**
   * @param {Engine} engine
   * @param {Shelf} shelf
   * @param {(canvas: string, title: string) => void} onLoaded
   */
  constructor(engine, shelf, onLoaded) {
    this.#engine = engine;
    this.#shelf = shelf;
    this.#onLoaded = onLoaded;
    this.#form = new OptionsForm(engine.fields(), (key, value) =>
      this.inTurn(() => {
        const { [key]: _, ...others } = this.options;
        return this.setOptions(value === null ? others : { ...others, [key]: value });
      }),
    );
    this.report = new Report(engine.fields(), (more) =>
      this.inTurn(() => this.setOptions(adding(this.options, more))),
    );
    onOtherTab(() => {
      const kept = optionsOf(this.#choice.id);
      if (kept && !areSame(kept, this.options)) this.inTurn(() => this.choose(this.chosen));
    });
    this.#showList();
  }

  get chosen() {
    return this.#choice.level;
  }

  get options() {
    return this.#choice.options;
  }

  /**
   * The engine takes one level's files at a time. Whatever goes wrong is shown.
   * @param {() => Promise<void>} task
   */
  inTurn(task) {
    const card = find("level-card", HTMLElement);
    const turn = this.#queue.then(async () => {
      showError(null);
      await task().catch((error) => this.report.fail(error));
      this.#showList();
      if (this.#queue === turn) card.ariaBusy = "false";
    });
    this.#queue = turn;
    card.ariaBusy = "true";
  }

  /**
   * Plays a level with its own options or, if it has none, with borrowed ones that fit it.
   * @param {Level | null} level
   * @param {unknown} name Which level of a project. By default, the one that is chosen.
   * @returns {Promise<void>}
   */
  async choose(level, name = level === this.chosen ? this.options.level : undefined) {
    const where = this.#shelf.locate(level);
    if (!level || !where) return this.#play(builtIn());
    const named = typeof name === "string" ? { level: name } : undefined;
    const { tries, doubt } = await recognise(this.#shelf, where);
    for (const [index, { id, options, lender }] of tries.entries()) {
      const choice = { level, id, options: { ...options, ...named } };
      try {
        await this.#play(choice);
      } catch (error) {
        const isRenamed = isOfKind(error, "NoSuchLevel") && level.names.includes(String(name));
        if (isRenamed) return this.choose(level, null);
        if (index + 1 < tries.length && !isOfKind(error, "Unreadable")) continue;
        // No option mends a damaged file, unless an option is what reads it.
        if (!isDamage(error) || (!level.hasLoaded && !areSame(options, {}))) this.#select(choice);
        throw error;
      }
      if (lender !== undefined) keepOptions(id, options);
      if (lender === BUILT_IN) keepOptions(BUILT_IN, null);
      const other = doubt(id);
      if (other) this.#offerOther(level, other);
      return;
    }
  }

  /**
   * Keeps options for a level, and plays it.
   * @param {Options} options
   * @param {Level | null} level
   */
  async setOptions(options, level = this.chosen) {
    const choice = { ...(await this.choiceOf(level)), options };
    keepOptions(choice.id, options);
    await this.#claim(choice);
    await this.#play(choice).catch((error) => {
      this.#select(choice);
      throw error;
    });
  }

  /**
   * A level with its own options.
   * @param {Level | null} level
   * @returns {Promise<Choice>}
   */
  async choiceOf(level) {
    if (level === this.chosen) return this.#choice;
    const where = this.#shelf.locate(level);
    const own =
      where && (await recognise(this.#shelf, where)).tries.find((it) => !("lender" in it));
    return own ? { level, ...own } : builtIn();
  }

  /**
   * @param {Level} level
   * @param {{hasMatch: boolean, otherId: string}} doubt
   */
  #offerOther(level, { hasMatch, otherId }) {
    const [verb, otherwise] = hasMatch ? ["has", "another"] : ["does not have", "that"];
    const guess = `It ${verb} the options and paint of an earlier file of this name.`;
    this.report.offer(guess, `It is ${otherwise} level`, () =>
      this.inTurn(() => {
        level.id = otherId;
        return this.choose(level);
      }),
    );
  }

  /** @param {Choice} choice It is chosen only if it loads. */
  async #play(choice) {
    const { level, id, options } = choice;
    const where = this.#shelf.locate(level);
    if (!level || !where) {
      this.#engine.send("built_in");
      this.#select(choice);
      return this.#onLoaded(BUILT_IN, "");
    }
    const { name, levels, choices, warnings } = await load(this.#engine, where, options, true);
    await this.#claim(choice);
    this.#select(choice, name);
    this.report.show(warnings, choices);
    const part = options.whole_world ? "the whole world" : levels.length > 1 ? name : "";
    const title = [nameOf(where.entry.path), part].filter(Boolean).join(": ");
    this.#onLoaded(canvasOf(id, name, options), title);
  }

  /** @param {Choice} choice */
  async #claim({ level, id }) {
    const entry = this.#shelf.locate(level)?.entry;
    if (!entry) return;
    entry.level.id = id;
    await remember(id, entry);
  }

  /**
   * @param {Choice} choice
   * @param {unknown} name
   */
  #select(choice, name = choice.options.level) {
    this.#form.show(choice.level ? choice.options : null);
    choice.level?.touch();
    [this.#choice, this.#name] = [choice, name];
    this.report.show([], []);
  }

  #showList() {
    const { level, options } = this.#choice;
    const entries = this.#shelf.games.flatMap(({ levels }) => levels);
    this.#list.show(entries, level, this.#name);
    const path = this.#shelf.locate(level)?.entry.path ?? "";
    const isWorld =
      (PROJECT.test(path) || Number(level?.names.length) > 1) && !GAMEMAKER.test(path);
    find("whole-world", HTMLElement).hidden = !options.whole_world && !isWorld;
    find("intro", HTMLElement).hidden = level !== null;
  }
}

/** @returns {Choice} */
const builtIn = () => ({ level: null, id: BUILT_IN, options: optionsOf(BUILT_IN) ?? {} });
