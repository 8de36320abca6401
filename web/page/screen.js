// The canvas: showing the level at a whole-number zoom, and painting on it.

/** @import { Engine, Point } from "./engine.js" */
import { find } from "./dom.js";

/** The zoom is chosen so that about this many of the level's pixels fit across. */
const USUAL_WIDTH = 400;

export class Screen {
  #engine;
  #canvas = find("screen", HTMLCanvasElement);
  #brush = find("brush", HTMLElement);
  #radius = find("radius", HTMLInputElement);
  #overlay = find("overlay", HTMLInputElement);
  #erase = find("erase", HTMLInputElement);
  #teleport = find("teleport", HTMLInputElement);
  /** CSS pixels to a pixel of the canvas. */
  #zoom = 1;
  /** @type {{at: Point, erase: boolean} | null} */
  #stroke = null;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    const canvas = this.#canvas;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerleave", () => {
      this.#brush.hidden = true;
    });
    canvas.addEventListener("lostpointercapture", () => {
      this.#stroke = null;
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  focus() {
    this.#canvas.focus({ preventScroll: true });
  }

  draw() {
    this.#fit();
    const picture = this.#engine.draw(this.#canvas.width, this.#overlay.checked);
    this.#canvas.getContext("2d")?.putImageData(picture, 0, 0);
  }

  /** A wider stage shows more of the level, so that every pixel stays square and the same size. */
  #fit() {
    const canvas = this.#canvas;
    const room = find("stage", HTMLElement).clientWidth;
    const zoom =
      Math.max(1, Math.round((room * devicePixelRatio) / USUAL_WIDTH)) / devicePixelRatio;
    const width = Math.max(1, Math.ceil(room / zoom));
    if (width === canvas.width && zoom === this.#zoom) return;
    this.#zoom = zoom;
    canvas.width = width;
    canvas.style.width = `${width * zoom}px`;
  }

  /**
   * @param {PointerEvent} event
   * @returns {Point}
   */
  #pointAt({ offsetX, offsetY }) {
    return [Math.floor(offsetX / this.#zoom), Math.floor(offsetY / this.#zoom)];
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const at = this.#pointAt(event);
    const secondary = event.button === 2 || event.shiftKey;
    if (this.#teleport.checked && !secondary) {
      this.#engine.send({ teleport: at });
      return;
    }
    this.#canvas.setPointerCapture(event.pointerId);
    this.#stroke = { at, erase: secondary || this.#erase.checked };
    this.#move(event);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const radius = this.#radius.valueAsNumber;
    const size = `${2 * radius * this.#zoom}px`;
    const [left, top] = [`${event.offsetX}px`, `${event.offsetY}px`];
    Object.assign(this.#brush.style, { left, top, width: size, height: size });
    this.#brush.hidden = this.#teleport.checked;
    if (!this.#stroke) return;
    const { at: from, erase } = this.#stroke;
    this.#stroke.at = this.#pointAt(event);
    this.#engine.send({ stroke: { from, to: this.#stroke.at, radius, erase } });
  }
}
