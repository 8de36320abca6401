// The paint on each level, as strokes that can be undone.

/** @import { Engine, Point, Stroke } from "./engine.js" */
import { find, onClick, showNotice } from "./dom.js";
import { keep, recall } from "./store.js";

export class Painting {
  #engine;
  #key = "";
  /** @type {Stroke[]} */
  #strokes = [];
  /** @type {Stroke | null} The one that is being drawn. */
  #wet = null;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    const undo = () => this.#replace(this.#strokes.slice(0, -1));
    onClick("undo", undo);
    addEventListener("keydown", ({ key, ctrlKey, metaKey, shiftKey, target }) => {
      const isTyping = target instanceof Element && target.matches("#options input");
      if (key === "z" && (ctrlKey || metaKey) && !shiftKey && !isTyping) undo();
    });
    onClick("clear", () => {
      if (confirm("Remove all your paint from this level?")) this.#replace([]);
    });
  }

  /** @param {string} level Names the level that has just been loaded, which gets its paint back. */
  open(level) {
    this.#key = `paint:${level}`;
    this.#strokes = /** @type {Stroke[]} */ (recall(this.#key) ?? []);
    this.#wet = null;
    this.#showButtons();
    if (this.#strokes.length === 0) return;
    showNotice("This level has your paint on it.");
    this.#engine.send({ repaint: this.#strokes });
  }

  /**
   * @param {Point} at
   * @param {number} radius
   * @param {boolean} erase
   */
  begin(at, radius, erase) {
    this.#wet = { points: [at], radius, erase };
    this.#strokes.push(this.#wet);
    this.extend(at);
  }

  /** @param {Point} to */
  extend(to) {
    if (!this.#wet) return;
    const { points } = this.#wet;
    if (points.length > 1 && String(points.at(-1)) === String(to)) return;
    points.push(to);
    this.#engine.send({ paint: { ...this.#wet, points: points.slice(-2) } });
  }

  end() {
    if (this.#wet) this.#keep();
  }

  /** @param {Stroke[]} strokes */
  #replace(strokes) {
    if (this.#strokes.length === 0) return;
    this.#strokes = strokes;
    this.#keep();
    this.#engine.send({ repaint: strokes });
  }

  #keep() {
    this.#wet = null;
    keep(this.#key, this.#strokes.length > 0 ? this.#strokes : null);
    this.#showButtons();
  }

  #showButtons() {
    for (const id of ["undo", "clear"]) {
      find(id, HTMLButtonElement).disabled = this.#strokes.length === 0;
    }
  }
}
