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
};

/** @type {[number, Button][]} In the standard gamepad mapping. */
const PAD_BUTTONS = [
  [0, "jump"],
  [1, "blast"],
  [2, "blast"],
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
    addEventListener("pointerdown", ({ target, pointerId }) => {
      const button = target instanceof HTMLElement && target.dataset.button;
      if (button) this.#press(pointerId, /** @type {Button} */ (button));
    });
    addEventListener("pointerup", (event) => this.#held.delete(event.pointerId));
    addEventListener("pointercancel", (event) => this.#held.delete(event.pointerId));
    addEventListener("blur", () => this.#held.clear());
  }

  /** The buttons for one tick. */
  take() {
    const buttons = [...this.#held.values(), ...this.#tapped, ...gamepadButtons()];
    this.#tapped.clear();
    return buttons;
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

/** @param {KeyboardEvent} event */
function isForThePage({ ctrlKey, metaKey, altKey, target }) {
  const onControl = target instanceof Element && target.matches("input, select, button");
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
