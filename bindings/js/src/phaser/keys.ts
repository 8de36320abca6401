import * as Phaser from "phaser";
import * as check from "../check.js";
import { BUTTONS } from "../input.js";

type Key = Phaser.Input.Keyboard.Key;
type Button = "left" | "right" | "up" | "down" | "jump" | "dash" | "grab";

/** The keys of each button. `createCursorKeys()` will do: its space jumps, and its shift dashes. */
export type Keys = Partial<Record<Button | "space" | "shift", Key | readonly Key[]>>;

const BITS = { ...BUTTONS, space: BUTTONS.jump, shift: BUTTONS.dash };

/** @internal Reads keys once a tick, and misses no tap that begins and ends between two ticks. */
export class KeyReader {
  #keys: { key: Key; bit: number; onDown: () => void }[] = [];
  #tapped = 0;

  constructor(keys: Keys) {
    for (const [name, given] of Object.entries(check.options(keys, "keys", Object.keys(BITS)))) {
      const bit = BITS[name as keyof Keys];
      for (const key of [given].flat()) {
        if (!(key instanceof Phaser.Input.Keyboard.Key))
          check.refuse(`keys.${name}`, "a Phaser key", key);
        const onDown = () => {
          this.#tapped |= bit;
        };
        this.#keys.push({ key, bit, onDown });
      }
    }
    for (const { key, onDown } of this.#keys) key.on("down", onDown);
  }

  /** The buttons as an input's bits. */
  read(): number {
    const bits = this.#keys.reduce(
      (all, { key, bit }) => (key.isDown ? all | bit : all),
      this.#tapped,
    );
    this.#tapped = 0;
    return bits;
  }

  destroy(): void {
    for (const { key, onDown } of this.#keys) key.off("down", onDown);
  }
}
