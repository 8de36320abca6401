// Draws the reachable ground, and where the hero is going, over the picture.

/** @import { Ground, Point, State } from "./engine.js" */
import { find } from "./dom.js";

/** The names of the colours in style.css, by the kind of ground. */
const KINDS = ["--unreached", "--reached", "--trap"];
const EDGE = "#12111f";

export class Overlay {
  #switch = find("reach", HTMLInputElement);
  #colours = KINDS.map((name) => getComputedStyle(document.body).getPropertyValue(name));
  /** @type {Ground | null} */
  #ground = null;
  /** @type {Point[]} */
  trail = [];
  summary = "";

  /** @param {Ground} found */
  setGround(found) {
    this.#ground = found;
    const { ground, origin, is_complete } = found;
    let [reached, all] = [0, 0];
    for (let at = 0; at < ground.length; at += 4) {
      all += ground[at + 3] ?? 0;
      if (ground[at] !== 0) reached += ground[at + 3] ?? 0;
    }
    const from = origin ? origin.join(", ") : "the start";
    const share = `${Math.floor((100 * reached) / all)}% of the ground from ${from}`;
    this.summary = all === 0 ? "There is no ground to stand on" : share;
    if (!is_complete) this.summary += ", when the search stopped at its limit";
  }

  /** For another level, over which the last one's ground would mean nothing. */
  clear() {
    this.#ground = null;
  }

  /** @param {number} search */
  isOf(search) {
    return this.#ground?.search === search;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {State} state
   */
  draw(pen, { corner, shrink, search, target, needs_plan }) {
    const { width, height } = pen.canvas;
    const toX = (/** @type {number} */ x) => Math.ceil((x - corner[0]) / shrink);
    const toY = (/** @type {number} */ y) => Math.ceil((y - corner[1]) / shrink);
    /** @type {(colour: string, x: number, y: number, width: number, height: number) => void} */
    const fill = (colour, ...box) => {
      pen.fillStyle = colour;
      pen.fillRect(...box);
    };

    const runs = (this.#switch.checked && this.#ground?.ground) || [];
    // The last result stays, faintly, until the next one comes.
    pen.globalAlpha = this.isOf(search) ? 1 : 0.4;
    for (let at = 0; at < runs.length; at += 4) {
      const [x, y] = [toX(runs[at + 1] ?? 0), toY(runs[at + 2] ?? 0)];
      const length = Math.ceil((runs[at + 3] ?? 0) / shrink);
      if (x >= width || x + length < 0 || y < 0 || y > height) continue;
      fill(EDGE, x, y - 2, length, 4);
      fill(this.#colours[runs[at] ?? 0] ?? EDGE, x, y - 1, length, 2);
    }
    pen.globalAlpha = 1;

    if (!target) return;
    for (const [x, y] of needs_plan ? [] : this.trail) {
      fill(EDGE, toX(x) - 1, toY(y) - 5, 3, 3);
      fill("white", toX(x), toY(y) - 4, 1, 1);
    }
    const [x, y] = [toX(target[0]), toY(target[1])];
    fill(EDGE, x - 4, y - 1, 9, 3);
    fill(EDGE, x - 1, y - 4, 3, 9);
    fill("white", x - 3, y, 7, 1);
    fill("white", x, y - 3, 1, 7);
  }
}
