// What happens when files are dropped.

/** @import { Drop } from "./drop.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Entry, Game, Level } from "./game.js" */
/** @import { Levels } from "./levels.js" */
/** @import { Settings } from "./settings.js" */
/** @import { Shelf } from "./shelf.js" */
import { messageOf, showNotice } from "./dom.js";
import { keyOf, nameOf } from "./files.js";
import { asks } from "./game.js";
import { isDamage, load } from "./loader.js";
import { forAnyLevel } from "./options.js";
import { remember } from "./records.js";
import { settingsAmong } from "./settings.js";
import { survey } from "./survey.js";
import { PICTURE, SETTINGS, WORLD } from "./types.js";

/** @typedef {{entry: Entry, error: unknown}} Fault */

/** How many of the levels in one drop are checked for damage, and tried until one loads. */
const MAX_CHECKED = 64;

export class Intake {
  #engine;
  #shelf;
  #levels;
  #settings;

  /**
   * @param {Engine} engine
   * @param {Shelf} shelf
   * @param {Levels} levels
   * @param {Settings} settings
   */
  constructor(engine, shelf, levels, settings) {
    this.#engine = engine;
    this.#shelf = shelf;
    this.#levels = levels;
    this.#settings = settings;
  }

  /** @param {Drop} files */
  async receive(files) {
    const drop = await survey(files, this.#engine);
    const settings = await settingsAmong(drop.entries);
    const playing = this.#shelf.locate(this.#levels.chosen)?.game;
    const kin = await this.#shelf.kinOf(drop, playing);
    const isOfUse = kin || drop.entries.some(({ kind }) => kind !== "other");
    if (isOfUse) return this.#take(drop, kin, { settings });
    if (settings) await this.#openSettings(settings, this.#levels.chosen);
    else if (!drop.entries.some(({ path }) => SETTINGS.test(path))) {
      throw new Error("None of those files is a level.");
    }
  }

  /**
   * @param {Game} drop
   * @param {Game | undefined} kin The game that it joins, if any.
   * @param {{settings?: Entry, isTold?: boolean}} how
   */
  async #take(drop, kin, { settings, isTold = false }) {
    const [before, rival] = [this.#shelf.games, this.#shelf.rivalOf(drop)];
    const { game, arrived } = await this.#shelf.add(drop, kin, isTold);
    const targets = targetsOf(game, arrived);
    const faults = await this.#playOne(game, targets, arrived, settings);

    const causes = new Set(faults.map(({ error }) => messageOf(error)));
    const isAlone = game.entries.length === 1 && game.latest?.level !== this.#levels.chosen;
    if (faults.some(spoilsGoodCopy)) {
      this.#shelf.games = before;
      causes.add("The files from before this drop are still in use.");
    } else if (isAlone && faults.some(isBeyondHelp)) {
      this.#shelf.games = before;
    } else {
      // A tileset's picture that came first was taken for a mask.
      const { chosen } = this.#levels;
      if (chosen && !this.#shelf.locate(chosen)) await this.#levels.choose(null);
      if (!isTold) this.#offerOther(drop, kin, rival, before);
      if (targets.length === 0) {
        if (settings) await this.#openSettings(settings, this.#levels.chosen);
        const [only, ...more] = drop.entries;
        const what = only && more.length === 0 ? `${nameOf(only.path)} is` : "These files are";
        showNotice(`${what} kept for a map or a project. Drop that too.`);
      }
    }
    if (causes.size > 0) throw new Error([...causes].join("\n"));
  }

  /**
   * Plays the first level that loads, unless one that was good is now damaged.
   * @param {Game} game
   * @param {Entry[]} targets
   * @param {Entry[]} arrived
   * @param {Entry | undefined} settings
   * @returns {Promise<Fault[]>} Every damaged level, and the first other if none plays.
   */
  async #playOne(game, targets, arrived, settings) {
    const [checked, unchecked] = [targets.slice(0, MAX_CHECKED), targets.length - MAX_CHECKED];
    const damaged = checked.length > 1 ? await this.#damagedAmong(game, checked) : [];
    if (damaged.some(spoilsGoodCopy)) return damaged;
    // A picture is no stand-in for a map that does not load.
    const isPicture = (/** @type {Entry | undefined} */ entry) => PICTURE.test(entry?.path ?? "");
    const sound = checked.filter((entry) => !damaged.some((fault) => fault.entry === entry));
    const rivals = sound.filter((entry) => isPicture(entry) === isPicture(targets[0]));

    /** @type {Fault[]} */
    const failed = [];
    for (const entry of settings ? rivals.slice(0, 1) : rivals) {
      const opening = this.#open(entry.level, settings, levelIn(entry, arrived));
      const fault = await opening.then(
        () => null,
        (error) => ({ entry, error }),
      );
      if (fault) {
        failed.push(fault);
        continue;
      }
      const warnings = failed.map(({ error }) => `passed over: ${messageOf(error)}`);
      if (unchecked > 0) warnings.push(`${unchecked} more levels are not read until you pick them`);
      this.#levels.report.warn(warnings);
      return damaged;
    }
    const [first, ...others] = failed;
    // It stays chosen, so that its options can be corrected.
    if (first && others.length > 0) await this.#levels.choose(first.entry.level).catch(() => {});
    return [...damaged, ...failed.slice(0, 1)];
  }

  /**
   * @param {Game} game
   * @param {Entry[]} entries
   */
  async #damagedAmong(game, entries) {
    /** @type {Fault[]} */
    const faults = [];
    for (const entry of entries) {
      const { options } = await this.#levels.choiceOf(entry.level);
      await load(this.#engine, { game, entry }, forAnyLevel(options), false).catch((error) => {
        if (isDamage(error)) faults.push({ entry, error });
      });
    }
    return faults;
  }

  /**
   * @param {Level} level
   * @param {Entry | undefined} settings
   * @param {string | undefined} name
   */
  async #open(level, settings, name) {
    const isOpened = settings && (await this.#openSettings(settings, level));
    if (!isOpened) await this.#levels.choose(level, name);
  }

  /**
   * @param {Entry} settings
   * @param {Level | null} level Whose options it replaces.
   * @returns {Promise<boolean>} False if the designer said no.
   */
  async #openSettings({ path, file }, level) {
    const { options } = await this.#levels.choiceOf(level);
    const given = this.#settings.open(nameOf(path), await file.text(), options);
    if (given) await this.#levels.setOptions(given, level);
    return given !== null;
  }

  /**
   * Which game a file belongs to is a guess, so one click takes the drop again the other way.
   * @param {Game} drop
   * @param {Game | undefined} kin The game that it has joined.
   * @param {Game | undefined} rival One that has a namesake of its files.
   * @param {readonly Game[]} before
   */
  #offerOther(drop, kin, rival, before) {
    const other = (kin ?? rival)?.latest?.path;
    if (!other) return;
    const again = async () => {
      this.#shelf.games = before;
      for (const entry of before.flatMap(({ levels }) => levels)) {
        if (entry.level.id) await remember(entry.level.id, entry);
      }
      await this.#take(drop.afresh(), kin ? undefined : rival, { isTold: true });
    };
    const [guess, otherwise] = kin
      ? [`This drop joined the game of ${other}.`, "It is another game"]
      : [`This drop is kept apart from the earlier ${other}.`, "It is the same game"];
    this.#levels.report.offer(guess, otherwise, () => this.#levels.inTurn(again));
  }
}

/** @param {Fault} fault */
const spoilsGoodCopy = ({ entry, error }) => entry.level.hasLoaded && isDamage(error);

/** @param {Fault} fault A world may only lack its maps. */
const isBeyondHelp = ({ entry, error }) => isDamage(error) && !WORLD.test(entry.path);

/**
 * The levels that a drop is for: its own, unless it only brings more of the one that was last played.
 * @param {Game} game
 * @param {Entry[]} arrived
 */
function targetsOf({ levels, latest }, arrived) {
  const paths = new Set(arrived.map(({ path }) => path));
  const own = levels.filter(({ path }) => paths.has(path));
  if (!latest) return own;
  const isPart = (/** @type {Entry} */ { path }) =>
    WORLD.test(latest.path) || asks(latest.level, path);
  const others = own.filter((entry) => entry !== latest);
  if (others.every(isPart)) return [latest];
  return own.includes(latest) ? [latest, ...others] : others;
}

/**
 * The project's level that a lone file holds, such as `Cave` for `0003-Cave.ldtkl`.
 * @param {Entry} project
 * @param {Entry[]} arrived
 */
function levelIn({ level }, [only, ...more]) {
  const stem = (/** @type {string} */ path) => keyOf(path).replace(/^\d{4}-|\.\w+$/g, "");
  if (!only || more.length > 0 || !/\.(ldtkl|tmx|tmj|yy)$/i.test(only.path)) return undefined;
  return level.names.find((name) => stem(name) === stem(only.path));
}
