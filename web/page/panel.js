// The sliders, and the Rust that they stand for.

/** @import { Control, Engine } from "./engine.js" */
import { find, make, onClick, setText, showError } from "./dom.js";

const TOKENS = /(?<keyword>\blet\b)|(?<type>\b[A-Z]\w+)|(?<literal>\b(?:true|false|\d[\d.]*))|./gs;

export class Panel {
  #engine;
  #onChange;
  /** @type {Map<string, {input: HTMLInputElement, output: HTMLElement, unset: HTMLElement}>} */
  #rows = new Map();

  /**
   * @param {Engine} engine
   * @param {() => void} onChange
   */
  constructor(engine, onChange) {
    this.#engine = engine;
    this.#onChange = onChange;
    for (const style of ["platformer", "classic", "top_down"]) {
      onClick(style, () => this.#set("style", style === "platformer" ? null : style));
    }
    onClick("copy", () => this.#copy().catch(showError));
  }

  /** Call it when the level or the settings have changed. */
  refresh() {
    const { style, controls, code, is_changed, warnings } = this.#engine.panel();
    find(style, HTMLInputElement).checked = true;
    for (const control of controls) this.#show(control);
    find("code", HTMLElement).replaceChildren(...highlight(code));
    setText(find("copy", HTMLElement), "Copy");
    find("reset", HTMLButtonElement).disabled = !is_changed;
    find("spawn", HTMLElement).replaceChildren(
      ...warnings.map((line) => make("li", { className: "warning" }, line)),
    );
    // The keys and the touch buttons of an ability are shown only while it is on.
    for (const element of document.querySelectorAll("[data-needs]")) {
      const needed = controls.find(({ name }) => name === element.getAttribute("data-needs"));
      element.toggleAttribute("hidden", !needed?.value);
    }
  }

  /**
   * @param {string} name
   * @param {number | boolean | string | null} value
   */
  #set(name, value) {
    try {
      this.#engine.send({ set: { name, value } });
      this.#onChange();
    } catch (error) {
      showError(error);
    }
    this.refresh();
  }

  /** @param {Control} control */
  #show(control) {
    const { input, output, unset } = this.#rows.get(control.name) ?? this.#addRow(control);
    const { range, value, enabled, is_set } = control;
    const [min, max, step] = range;
    if (typeof value === "boolean") input.checked = value;
    // A range that shrank with the value would slip from under the pointer.
    else if (input.matches(":active")) input.valueAsNumber = value;
    else Object.assign(input, { min, max, step, value });
    input.disabled = !enabled;
    setText(output, String(Number(Number(value).toFixed(2))));
    unset.hidden = !is_set;
  }

  /** @param {Control} control */
  #addRow({ group, name, hint, value }) {
    const isSwitch = typeof value === "boolean";
    const input = make("input", { id: name, type: isSwitch ? "checkbox" : "range" });
    const output = make("output", {});
    const title = `Let ${name} follow the level again`;
    const unset = make("button", { type: "button", id: `unset-${name}`, title }, "↺");
    input.addEventListener("input", () =>
      this.#set(name, isSwitch ? input.checked : input.valueAsNumber),
    );
    unset.addEventListener("click", () => this.#set(name, null));
    const label = make(
      "label",
      { title: hint },
      ...(isSwitch ? [input, name] : [name, input, output]),
    );
    const row = make("div", { className: isSwitch ? "switch" : "slider" }, label, unset);
    find(group, HTMLElement).append(row);
    this.#rows.set(name, { input, output, unset });
    return { input, output, unset };
  }

  async #copy() {
    if (!navigator.clipboard) throw new Error("This page may not copy: select the code instead.");
    await navigator.clipboard.writeText(this.#engine.panel().code);
    setText(find("copy", HTMLElement), "Copied");
  }
}

/** @param {string} code */
function highlight(code) {
  return Array.from(code.matchAll(TOKENS), ({ 0: text, groups = {} }) => {
    const className = Object.keys(groups).find((name) => groups[name]);
    return className ? make("span", { className }, text) : text;
  });
}
