// The form of level options. Each field is named after its key in a settings file.

/** @import { Options } from "./engine.js" */
import { find } from "./dom.js";

/** Between selectors, which have commas of their own. */
const SEPARATOR = ";";

export class OptionsForm {
  #form = find("options", HTMLFormElement);

  /** @param {(key: string, value: Options[string]) => void} onChange */
  constructor(onChange) {
    this.#form.addEventListener("change", ({ target }) => {
      if (isField(target)) onChange(target.name, read(target));
    });
  }

  /**
   * Overwrites what is being typed, so call it only for another file's options.
   * @param {Options | null} options Null for the built-in level, which takes none.
   */
  show(options) {
    this.#form.hidden = options === null;
    for (const field of Array.from(this.#form.elements).filter(isField)) {
      const value = options?.[field.name] ?? "";
      if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = !!value;
      else field.value = Array.isArray(value) ? value.join(`${SEPARATOR} `) : String(value);
      // No option that is in force stays out of sight.
      if (value) field.closest("details")?.toggleAttribute("open", true);
    }
  }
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
