// What the page says of a level. The program's flags in it become buttons.

/** @import { Field, Options } from "./engine.js" */
import { find, make, showError } from "./dom.js";
import { titleOf } from "./options.js";

export class Report {
  #list = find("report", HTMLElement);
  #types;
  #flag;
  #onAdvice;

  /**
   * @param {Field[]} fields
   * @param {(more: Options) => void} onAdvice Its lists add to those that are set.
   */
  constructor(fields, onAdvice) {
    this.#types = new Map(fields.map(([[key, type]]) => [key, type]));
    const flags = Array.from(this.#types, ([key, type]) =>
      key.replaceAll("_", "-").concat(type === "checkbox" ? "" : " \\S+"),
    );
    this.#flag = `--(?:${flags.join("|")})`;
    this.#onAdvice = onAdvice;
  }

  /**
   * @param {string[]} warnings
   * @param {string[]} choices
   */
  show(warnings, choices) {
    this.#list.replaceChildren(...choices.map((line) => make("li", {}, line)));
    this.warn(warnings);
  }

  /** @param {string[]} warnings */
  warn(warnings) {
    const item = (/** @type {string} */ line) =>
      make("li", { className: "warning" }, ...this.#withButtons(line));
    this.#list.prepend(...warnings.map(item));
  }

  /**
   * Says what the page has guessed, and offers the other choice.
   * @param {string} guess
   * @param {string} otherwise
   * @param {() => void} onclick
   */
  offer(guess, otherwise, onclick) {
    const button = make("button", { type: "button", className: "advice", onclick }, otherwise);
    this.#list.prepend(make("li", { className: "guess" }, `${guess} `, button));
  }

  /** @param {unknown} error */
  fail(error) {
    showError(error);
    const text = find("error", HTMLElement);
    text.replaceChildren(...this.#withButtons(text.textContent ?? ""));
  }

  /** @param {string} line */
  #withButtons(line) {
    const pieces = line.split(new RegExp(`(${this.#flag}(?: ${this.#flag})*)`));
    return pieces.map((piece, index) => (index % 2 === 0 ? piece : this.#button(piece)));
  }

  /** @param {string} flags */
  #button(flags) {
    /** @type {Options} */
    const more = {};
    for (const [flag] of flags.matchAll(new RegExp(this.#flag, "g"))) {
      const [name = "", value] = flag.slice(2).split(" ");
      const key = name.replaceAll("-", "_");
      const isList = value !== undefined && this.#types.get(key) === "text";
      more[key] = isList ? [.../** @type {string[]} */ (more[key] ?? []), value] : (value ?? true);
    }
    const said = Object.entries(more).filter(([, value]) => value !== true);
    const label = said.map(([key, value]) => `${titleOf(key)}: ${[value].flat().join("; ")}`);
    const onclick = () => this.#onAdvice(more);
    return make("button", { type: "button", className: "advice", onclick }, label.join(", "));
  }
}
