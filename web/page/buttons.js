// Which buttons are held, on the keyboard, a gamepad or the touch screen.

/** @import { Button } from "./engine.js" */

/** @type {Record<string, Button | undefined>} By place on the keyboard, whatever its layout. */
const KEYS = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  KeyA: "left",
  KeyD: "right",
  KeyW: "up",
  KeyS: "down",
  Space: "jump",
  KeyZ: "jump",
  KeyX: "blast",
  ShiftLeft: "dash",
  ShiftRight: "dash",
  KeyC: "dash",
  KeyV: "grab",
};

/** @type {[number, Button][]} In the standard gamepad mapping. */
const PAD_BUTTONS = [
  [0, "jump"],
  [1, "blast"],
  [2, "dash"],
  [4, "grab"],
  [5, "grab"],
  [12, "up"],
  [13, "down"],
  [14, "left"],
  [15, "right"],
];

const DEAD_ZONE = 0.5;

export class Buttons {
  /** @type {Map<string | number, Button>} By key code or pointer id. */
  #held = new Map();
  /** @type {Set<Button>} Pressed since the last tick, so that a short tap is not lost. */
  #tapped = new Set();
  /** @type {Set<number>} The pointers that went down on a button. */
  #thumbs = new Set();

  /** @param {() => void} restart */
  constructor(restart) {
    addEventListener("keydown", (event) => {
      if (isForThePage(event)) return;
      if (event.code === "KeyR" && !event.repeat) restart();
      const button = KEYS[event.code];
      if (!button) return;
      event.preventDefault();
      this.#press(event.code, button);
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("pointerdown", (event) => {
      if (!buttonUnder(event)) return;
      this.#thumbs.add(event.pointerId);
      this.#follow(event);
    });
    addEventListener("pointermove", (event) => this.#follow(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      addEventListener(type, ({ pointerId }) => {
        this.#thumbs.delete(pointerId);
        this.#held.delete(pointerId);
      });
    }
    addEventListener("blur", () => this.#held.clear());
  }

  /** The buttons for one tick. */
  take() {
    const buttons = [...this.#held.values(), ...this.#tapped, ...gamepadButtons()];
    this.#tapped.clear();
    return buttons;
  }

  /**
   * A thumb holds whichever button it is over now.
   * @param {PointerEvent} event
   */
  #follow(event) {
    if (!this.#thumbs.has(event.pointerId)) return;
    const button = buttonUnder(event);
    if (!button) this.#held.delete(event.pointerId);
    else if (button !== this.#held.get(event.pointerId)) this.#press(event.pointerId, button);
  }

  /**
   * @param {string | number} source
   * @param {Button} button
   */
  #press(source, button) {
    this.#held.set(source, button);
    this.#tapped.add(button);
  }
}

/**
 * A touch's own target stays the element on which it began.
 * @param {PointerEvent} event
 */
function buttonUnder({ clientX, clientY }) {
  const element = document.elementFromPoint(clientX, clientY);
  return /** @type {Button | undefined} */ (element?.getAttribute("data-button") ?? undefined);
}

/** @param {KeyboardEvent} event */
function isForThePage({ ctrlKey, metaKey, altKey, target }) {
  const onControl = target instanceof Element && target.matches("input, select, button, summary");
  return ctrlKey || metaKey || altKey || onControl;
}

/** @returns {Generator<Button>} */
function* gamepadButtons() {
  // Some browsers offer gamepads only on secure pages.
  for (const pad of navigator.getGamepads?.() ?? []) {
    if (!pad) continue;
    const [x = 0, y = 0] = pad.axes;
    if (Math.abs(x) > DEAD_ZONE) yield x < 0 ? "left" : "right";
    if (Math.abs(y) > DEAD_ZONE) yield y < 0 ? "up" : "down";
    for (const [index, button] of PAD_BUTTONS) {
      if (pad.buttons[index]?.pressed) yield button;
    }
  }
}
