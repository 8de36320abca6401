// The form of level options. The engine describes them, by their keys in a settings file.

/** @import { Field, Options } from "./engine.js" */
import { find, make } from "./dom.js";

/** Between selectors, which have commas of their own. */
const SEPARATOR = ";";
/** @type {Record<string, string>} Where the options go that are always in sight. */
const PLACES = { solid: "main-options", one_way: "main-options", whole_world: "whole-world" };

export class OptionsForm {
  #form = find("options", HTMLFormElement);
  /** @type {Options} */
  #shown = {};

  /**
   * @param {Field[]} fields
   * @param {(key: string, value: Options[string]) => void} onChange
   */
  constructor(fields, onChange) {
    for (const field of fields) {
      find(PLACES[field[0][0]] ?? "more-options", HTMLElement).append(labelled(field));
    }
    this.#form.addEventListener("change", ({ target }) => {
      if (isField(target)) onChange(target.name, read(target));
    });
  }

  /**
   * Sets only the fields that have changed, since another may be being typed in.
   * @param {Options | null} options Null for the built-in level, which takes none.
   */
  show(options) {
    this.#form.hidden = options === null;
    for (const field of Array.from(this.#form.elements).filter(isField)) {
      const value = options?.[field.name] ?? "";
      if (JSON.stringify(value) === JSON.stringify(this.#shown[field.name] ?? "")) continue;
      if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = !!value;
      else field.value = Array.isArray(value) ? value.join(`${SEPARATOR} `) : String(value);
      // No option that is in force stays out of sight.
      if (value) field.closest("details")?.toggleAttribute("open", true);
    }
    this.#shown = options ?? {};
  }
}

/** @param {string} key */
export const titleOf = (key) =>
  key.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

/** @param {Options} options */
export function forAnyLevel({ level: _, ...others }) {
  return others;
}

/**
 * Whether they differ at most in the level that they name.
 * @param {Options} a
 * @param {Options} b
 */
export function areSame(a, b) {
  const [one, other] = [a, b].map((it) => JSON.stringify(Object.entries(forAnyLevel(it)).sort()));
  return one === other;
}

/**
 * @param {Options} options
 * @param {Options} more Its lists are added to those of `options`.
 */
export function adding(options, more) {
  const sum = { ...options };
  for (const [key, value] of Object.entries(more)) {
    const old = options[key];
    sum[key] =
      Array.isArray(value) && Array.isArray(old) ? [...new Set([...old, ...value])] : value;
  }
  return sum;
}

/** @param {Field} field */
function labelled([[name, type, title, placeholder], choices]) {
  const text = titleOf(name);
  if (type === "select") {
    // The first choice is the default, which is not set.
    const options = choices.map((word, index) =>
      make("option", { value: index ? word : "" }, word),
    );
    return make("label", { title }, text, make("select", { name }, ...options));
  }
  const input = make("input", {
    name,
    type,
    placeholder,
    spellcheck: false,
    autocapitalize: "off",
  });
  if (type === "checkbox") return make("label", { title, className: "inline" }, input, text);
  return make("label", { title }, text, input);
}

/**
 * @param {unknown} element
 * @returns {element is HTMLInputElement | HTMLSelectElement}
 */
function isField(element) {
  return element instanceof HTMLInputElement || element instanceof HTMLSelectElement;
}

/** @param {HTMLInputElement | HTMLSelectElement} field */
function read(field) {
  if (field instanceof HTMLSelectElement) return field.value || null;
  if (field.type === "checkbox") return field.checked || null;
  if (field.type === "number") return field.value ? field.valueAsNumber : null;
  const selectors = field.value.split(SEPARATOR).map((selector) => selector.trim());
  return selectors.some(Boolean) ? selectors.filter(Boolean) : null;
}
