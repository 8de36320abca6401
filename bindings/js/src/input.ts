import * as check from "./check.js";
import { engine } from "./engine.js";

/** The buttons that are held. The controller works out which were just pressed. */
export interface Input {
  left?: boolean;
  right?: boolean;
  up?: boolean;
  down?: boolean;
  jump?: boolean;
  dash?: boolean;
  grab?: boolean;
  /** A gamepad's axis from -1 to 1, with its dead zone taken out. */
  stick?: number;
  /** Its other axis. Positive is down. */
  stickY?: number;
}

/** @internal Each button's bit in Rust's `Input::to_bits`. */
export const BUTTONS = { left: 1, right: 2, up: 4, down: 8, jump: 16, dash: 64, grab: 128 };
const NAMES = Object.keys(BUTTONS) as (keyof typeof BUTTONS)[];
const KEYS = [...NAMES, "stick", "stickY"];

/** An input as one number, for a packet or a replay. Whatever takes an input takes that too. */
export const Input = Object.freeze({
  toBits(input: Input | number): number {
    if (typeof input === "number") return check.whole(input, "input", 0, 2 ** 24 - 1);
    const { stick = 0, stickY = 0 } = check.options(input, "input", KEYS);
    const axis = (value: number, name: string) => check.between(value, name, -1, 1);
    const isStill = stick === 0 && stickY === 0;
    let bits = isStill ? 0 : engine().stick_bits(axis(stick, "stick"), axis(stickY, "stickY"));
    for (const name of NAMES) {
      const held = input[name];
      if (held !== undefined && check.flag(held, name)) bits |= BUTTONS[name];
    }
    return bits;
  },

  fromBits(bits: number): Required<Input> {
    check.whole(bits, "bits", 0, 2 ** 24 - 1);
    const buttons = Object.fromEntries(NAMES.map((name) => [name, (bits & BUTTONS[name]) !== 0]));
    const axis = (shift: number) => Math.max(-1, Math.min(((bits << shift) >> 24) / 100, 1));
    return { ...buttons, stick: axis(16), stickY: axis(8) } as Required<Input>;
  },
});
