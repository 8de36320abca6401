/// <reference lib="esnext.disposable" preserve="true" />

import { refuse } from "./check.js";
import { type Engine, running } from "./engine.js";

interface Raw {
  free(): void;
}

/**
 * Something that lives in WebAssembly's memory. The garbage collector frees it in time, but only
 * between tasks, so call `free` on what is large or made often.
 */
export abstract class Resource {
  /** @internal For messages, since a minifier renames classes. */
  static label = "";
  #name: string;
  #raw: Raw | null;
  #engine = running.engine;

  /** @internal */
  constructor(raw: Raw) {
    const name = new.target.label;
    if (!(raw instanceof Object && "__wbg_ptr" in raw)) {
      throw new TypeError(`a ${name} is not made by \`new ${name}\` with those arguments`);
    }
    this.#name = name;
    this.#raw = raw;
  }

  /** @internal */
  protected get held(): unknown {
    if (!this.#raw) throw new Error(`this ${this.#name} has been freed`);
    if (this.#engine !== running.engine) {
      const old = this.#raw;
      this.#raw = this.carry(old, this.#engine as Engine, running.engine as Engine);
      this.#engine = running.engine;
      old.free();
    }
    return this.#raw;
  }

  /** @internal Copies what was made before `pixelstep/levels` started into that module. */
  protected carry(_raw: Raw, _from: Engine, _to: Engine): Raw {
    throw new Error(`a ${this.#name} belongs to the second module`);
  }

  get isFreed(): boolean {
    return !this.#raw;
  }

  /** Gives its memory back. Any later use of it throws, but freeing it again does nothing. */
  free(): void {
    this.#raw?.free();
    this.#raw = null;
  }

  [Symbol.dispose](): void {
    this.free();
  }
}

/** @internal What WebAssembly has of an argument, if that is of this class. */
export function rawOf<T>(
  value: { raw: T },
  name: string,
  kind: { label: string; prototype: object },
): T {
  const isOne = Object.prototype.isPrototypeOf.call(kind.prototype, value);
  return isOne ? value.raw : refuse(name, `a ${kind.label}`, value);
}

/** @internal Uses something, and then frees it whatever happens. */
export function borrow<T extends Raw, R>(thing: T, use: (it: T) => R): R {
  try {
    return use(thing);
  } finally {
    thing.free();
  }
}

/** @internal As text, since JSON has no 64-bit numbers. */
export function hex(checksum: bigint): string {
  return checksum.toString(16).padStart(16, "0");
}
