// The canvas: showing the level at a whole-number zoom, and the tools that point at it.

/** @import { Engine, Point, State } from "./engine.js" */
/** @import { Overlay } from "./overlay.js" */
/** @import { Painting } from "./painting.js" */
import { find, onClick } from "./dom.js";

/** The zoom is chosen so that about this much of the level fits. */
const USUAL = { width: 340, height: 216 };
/** A canvas with more pixels than this would cost frames. */
const MOST_PIXELS = 1_000_000;
const FEWEST_ROWS = 64;

export class Screen {
  #engine;
  #painting;
  #overlay;
  #stage = find("stage", HTMLElement);
  #canvas = find("screen", HTMLCanvasElement);
  #brush = find("brush", HTMLElement);
  #radius = find("radius", HTMLInputElement);
  #contacts = find("contacts", HTMLInputElement);
  /** CSS pixels to a pixel of the canvas. */
  #zoom = 1;
  /** How many steps in from the usual zoom the designer has gone. */
  #steps = 0;
  /** @type {Pick<State, "corner" | "shrink">} */
  #camera = { corner: [0, 0], shrink: 1 };

  /**
   * @param {Engine} engine
   * @param {Painting} painting
   * @param {Overlay} overlay
   */
  constructor(engine, painting, overlay) {
    this.#overlay = overlay;
    this.#engine = engine;
    this.#painting = painting;
    const canvas = this.#canvas;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    // A swipe that scrolls the page ends in no click.
    canvas.addEventListener("click", (event) => this.#click(event));
    canvas.addEventListener("pointerleave", () => {
      this.#brush.hidden = true;
    });
    canvas.addEventListener("lostpointercapture", () => painting.end());
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    onClick("zoom-in", () => this.#steps++);
    onClick("zoom-out", () => this.#steps--);
  }

  focus() {
    this.#canvas.focus({ preventScroll: true });
  }

  /** Draws a frame, and returns the state that it shows. */
  draw() {
    this.#fit();
    const { width, height } = this.#canvas;
    const picture = this.#engine.draw([width, height], this.#contacts.checked);
    const pen = this.#canvas.getContext("2d");
    pen?.putImageData(picture, 0, 0);
    const state = this.#engine.state();
    if (pen) this.#overlay.draw(pen, state);
    this.#camera = state;
    Object.assign(this.#canvas.dataset, { corner: state.corner, shrink: state.shrink });
    return state;
  }

  /** A bigger stage shows more of the level, so that every pixel stays square and the same size. */
  #fit() {
    const canvas = this.#canvas;
    const width = Math.max(1, this.#stage.clientWidth) * devicePixelRatio;
    const height = Math.max(1, this.#stage.clientHeight) * devicePixelRatio;
    const least = Math.ceil(Math.sqrt((width * height) / MOST_PIXELS));
    const most = Math.max(least, Math.floor(height / FEWEST_ROWS));
    const usual = Math.max(least, Math.round(Math.min(width / USUAL.width, height / USUAL.height)));
    const dots = Math.max(least, Math.min(usual + this.#steps, most));
    this.#steps = Math.max(least - usual, Math.min(this.#steps, Math.max(0, most - usual)));
    find("zoom-out", HTMLButtonElement).disabled = dots === least;
    find("zoom-in", HTMLButtonElement).disabled = dots === most;

    const size = { width: Math.ceil(width / dots), height: Math.ceil(height / dots) };
    if (size.width !== canvas.width || size.height !== canvas.height) Object.assign(canvas, size);
    this.#zoom = dots / devicePixelRatio;
    canvas.style.width = `${size.width * this.#zoom}px`;
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  #pointAt({ offsetX, offsetY }) {
    const { corner, shrink } = this.#camera;
    const scaled = (/** @type {number} */ offset) => Math.floor((offset / this.#zoom) * shrink);
    return [corner[0] + scaled(offsetX), corner[1] + scaled(offsetY)];
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (tool() === "go") this.#engine.send({ go: this.#pointAt(event) });
    if (tool() === "teleport") this.#engine.send({ teleport: this.#pointAt(event) });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!isBrush() || !event.isPrimary) return;
    this.#canvas.setPointerCapture(event.pointerId);
    const erase = tool() === "erase" || event.button === 2;
    const radius = this.#radius.valueAsNumber * this.#camera.shrink;
    this.#painting.begin(this.#pointAt(event), radius, erase);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!event.isPrimary) return;
    const size = `${2 * this.#radius.valueAsNumber * this.#zoom}px`;
    const [left, top] = [`${event.offsetX}px`, `${event.offsetY}px`];
    Object.assign(this.#brush.style, { left, top, width: size, height: size });
    this.#brush.hidden = !isBrush();
    this.#painting.extend(this.#pointAt(event));
  }
}

function tool() {
  return document.querySelector("[name=tool]:checked")?.id;
}

function isBrush() {
  return tool() === "paint" || tool() === "erase";
}
