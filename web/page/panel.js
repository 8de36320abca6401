// The sliders, the Rust that they stand for, and the line above the picture.

/** @import { Control, Engine, State } from "./engine.js" */
import { find, make, onClick, setText, showError } from "./dom.js";

const TOKENS = /(?<keyword>\blet\b)|(?<type>\b[A-Z]\w+)|(?<literal>\b(?:true|false|\d[\d.]*))|./gs;

export class Panel {
  #engine;
  /** @type {Map<string, {input: HTMLInputElement, output: HTMLElement}>} */
  #rows = new Map();
  /** The settings that are on show, as JSON. */
  #shown = "";

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    onClick("default", () => engine.send({ classic: false }));
    onClick("classic", () => engine.send({ classic: true }));
    onClick("reset", () => engine.send("reset_settings"));
    onClick("restart", () => engine.send("restart"));
    onClick("demo", () => engine.send({ demo: !engine.state().demo }));
    onClick("copy", () => this.#copy().catch(showError));
  }

  /** @param {State} state */
  show(state) {
    const [coins, allCoins] = state.coins;
    const hero = find("hero", HTMLElement);
    setText(hero, `${state.stance} at ${state.x}, ${state.y}`);
    hero.dataset.ticks = String(state.ticks);
    setText(find("caption", HTMLElement), state.caption ?? "Your level");
    setText(find("coins", HTMLElement), allCoins ? `● ${coins}/${allCoins}` : "");
    setText(find("demo", HTMLElement), state.demo ? "Take over" : "Watch it play");

    const settings = JSON.stringify([state.classic, state.rules, state.feel, state.code]);
    if (settings === this.#shown) return;
    this.#shown = settings;
    find(state.classic ? "classic" : "default", HTMLInputElement).checked = true;
    for (const control of state.rules) this.#showControl("rules", control);
    for (const control of state.feel) this.#showControl("feel", control);
    find("code", HTMLElement).replaceChildren(...highlight(state.code));
    setText(find("copy", HTMLElement), "Copy");
  }

  /**
   * @param {string} group
   * @param {Control} control
   */
  #showControl(group, control) {
    const { input, output } = this.#rows.get(control.name) ?? this.#addRow(group, control);
    const { min, max, step, value, enabled } = control;
    Object.assign(input, { min, max, step, value, checked: value !== 0, disabled: !enabled });
    setText(output, String(Number(value.toFixed(2))));
  }

  /**
   * @param {string} group
   * @param {Control} control
   */
  #addRow(group, { name, hint, max }) {
    const isSwitch = max === 1;
    const input = make("input", { id: name, type: isSwitch ? "checkbox" : "range" });
    const output = make("output", {});
    input.addEventListener("input", () => {
      const value = isSwitch ? Number(input.checked) : input.valueAsNumber;
      this.#engine.send({ set: { name, value } });
    });
    const label = isSwitch
      ? make("label", { title: hint }, input, name)
      : make("label", { title: hint, className: "slider" }, name, input, output);
    find(group, HTMLElement).append(label);
    this.#rows.set(name, { input, output });
    return { input, output };
  }

  async #copy() {
    if (!navigator.clipboard) throw new Error("This page may not copy: select the code instead.");
    await navigator.clipboard.writeText(this.#engine.state().code);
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
