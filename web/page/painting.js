// The paint on each level, as strokes that can be undone.

/** @import { Engine, Point, Stroke } from "./engine.js" */
import { find, onClick, showNotice } from "./dom.js";
import { keep, onOtherTab, recall } from "./store.js";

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
    const undo = () => this.#wet ?? this.#replace(this.#kept().slice(0, -1));
    onClick("undo", undo);
    addEventListener("keydown", ({ key, ctrlKey, metaKey, shiftKey, target }) => {
      const isTyping = target instanceof Element && target.matches("#options input");
      if (key === "z" && (ctrlKey || metaKey) && !shiftKey && !isTyping) undo();
    });
    onClick("clear", () => {
      if (confirm("Remove all your paint from this level?")) this.#replace([]);
    });
    onOtherTab(() => {
      if (!this.#wet) this.#show(this.#kept());
    });
  }

  /** @param {string} level Names the level that has just been loaded, which gets its paint back. */
  open(level) {
    this.#key = `paint:${level}`;
    [this.#strokes, this.#wet] = [[], null];
    if (this.#kept().length > 0) showNotice("This level has your paint on it.");
    this.#show(this.#kept());
  }

  /**
   * @param {Point} at
   * @param {number} radius
   * @param {boolean} erase
   */
  begin(at, radius, erase) {
    this.#wet = { points: [at], radius, erase };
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
    if (!this.#wet) return;
    // Another tab may have painted meanwhile.
    const strokes = [...this.#kept(), this.#wet];
    this.#strokes = [...this.#strokes, this.#wet];
    this.#replace(strokes);
  }

  #kept() {
    return /** @type {Stroke[]} */ (recall(this.#key) ?? []);
  }

  /** @param {Stroke[]} strokes */
  #replace(strokes) {
    this.#wet = null;
    keep(this.#key, strokes.length > 0 ? strokes : null);
    this.#show(strokes);
  }

  /** @param {Stroke[]} strokes */
  #show(strokes) {
    const isNew = JSON.stringify(strokes) !== JSON.stringify(this.#strokes);
    this.#strokes = strokes;
    for (const id of ["undo", "clear"]) find(id, HTMLButtonElement).disabled = strokes.length === 0;
    if (isNew) this.#engine.send({ repaint: strokes });
  }
}
