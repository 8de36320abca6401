// The WebAssembly module, as typed calls. `src/playground.rs` is the other side of it.

/**
 * @typedef {"left" | "right" | "up" | "down" | "jump" | "dash" | "grab" | "blast"} Button
 * @typedef {[number, number]} Point In the level's pixels.
 * @typedef {{points: Point[], radius: number, erase: boolean}} Stroke
 * @typedef {Record<string, string[] | string | number | boolean | null>} Options A settings file's
 *   `[level]` table.
 * @typedef {[[key: string, type: string, help: string, example: string], choices: string[]]} Field
 * @typedef {{name: string, levels: string[], choices: string[], warnings: string[]}} Report
 * @typedef {{group: string, name: string, hint: string, range: [number, number, number],
 *   value: number | boolean, is_set: boolean, enabled: boolean}} Control
 * @typedef {{style: string, controls: Control[], code: string, is_changed: boolean,
 *   warnings: string[]}} PanelState
 * @typedef {{feet: Point, stance: string, ticks: number, coins: [number, number],
 *   caption: string | null, demo: boolean, corner: Point, shrink: number,
 *   notice: string | null, target: Point | null, needs_plan: boolean, search: number}} State
 * @typedef {{search: number, ground: number[], is_complete: boolean, origin: Point | null}} Ground
 * @typedef {"ready" | {progress: number | null} | Ground} Thought
 * @typedef {{inputs: string, is_last: boolean, trail?: Point[], falls_short?: boolean}} Plan
 * @typedef {"restart" | "built_in" | {go: Point} | {teleport: Point} | {paint: Stroke}
 *   | {repaint: Stroke[]} | {set: {name: string, value: number | boolean | string | null}}
 *   | {demo: boolean} | {follow: Plan}} Command
 * @typedef {{memory: WebAssembly.Memory, inbox(length: number): number,
 *   call(requestLength: number): number, reply(): number}} Exports
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export async function fetchModule() {
  const response = await fetch("pixelstep.wasm");
  if (!response.ok) throw new Error(`cannot fetch pixelstep.wasm: status ${response.status}`);
  // Not streamed, because some static hosts give wasm the wrong media type.
  return WebAssembly.instantiate(await response.arrayBuffer());
}

/** A level did not load. */
export class LoadError extends Error {
  /** @param {{error: string, kind: string}} reply The kind is the name of Rust's `ErrorKind`. */
  constructor({ error, kind }) {
    super(error);
    this.kind = kind;
  }
}

export class Engine {
  #wasm;

  /** @type {(request: unknown, file?: Uint8Array) => void} Hears all that changes the game. */
  onCommand = () => {};

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.#wasm = /** @type {Exports} */ (instance.exports);
  }

  /** @param {Command} command */
  send(command) {
    this.#command(command);
  }

  /**
   * @param {Button[]} held
   * @returns {boolean} Whether the hero has an errand and no plan.
   */
  tick(held) {
    return this.#command({ tick: held });
  }

  /**
   * Does what another engine's `onCommand` heard.
   * @param {unknown} request
   * @param {Uint8Array} [file]
   */
  repeat(request, file) {
    this.#call(request, file);
  }

  /**
   * Searches for a moment. Null means that there is nothing to do.
   * @param {boolean} overlay
   * @returns {Thought | null}
   */
  think(overlay) {
    return this.#ask({ think: overlay });
  }

  /** @returns {Plan | null} */
  plan() {
    return this.#ask("plan");
  }

  /** @returns {State} */
  state() {
    return this.#ask("state");
  }

  /** @returns {Field[]} One for each level option that a form can set. */
  fields() {
    return this.#ask("options");
  }

  /** @returns {PanelState} */
  panel() {
    return this.#ask("panel");
  }

  /**
   * The picture is in the module's memory, so it must be used before the next call.
   * @param {[number, number]} size
   * @param {boolean} contacts
   */
  draw(size, contacts) {
    return new ImageData(this.#call({ draw: { size, contacts } }), size[0]);
  }

  /**
   * Takes the hero from a settings file, or throws and changes nothing.
   * @param {string} text
   * @returns {Options}
   */
  openSettings(text) {
    return this.#command({ open_settings: text });
  }

  /**
   * @param {Options} options
   * @returns {string}
   */
  saveSettings(options) {
    return this.#ask({ save_settings: options });
  }

  /**
   * @param {Uint8Array} file
   * @returns {boolean}
   */
  isTextMap(file) {
    return this.#ask("is_text_map", file);
  }

  /**
   * Loads a level and starts to play it, or throws and leaves the old one. One at a time.
   * @param {{path: string, options: Options, plays: boolean}} load If not `plays`, it only checks.
   * @param {string[]} beside Files that it finds by looking in a folder, and so cannot ask for.
   * @param {(path: string) => Promise<Uint8Array>} read
   * @returns {Promise<Report>}
   */
  async load(load, beside, read) {
    const send = (load.plays ? this.#command : this.#ask).bind(this);
    const handOver = (/** @type {string} */ path) =>
      read(path).then(
        (bytes) => send({ file: { path } }, bytes),
        (error) => send({ file: { path, error: error.message } }),
      );
    try {
      for (let needs = [load.path, ...beside]; ; ) {
        await Promise.all(needs.map(handOver));
        /** @type {Report | {needs: string[]} | {error: string, kind: string}} */
        const reply = send({ load });
        if ("error" in reply) throw new LoadError(reply);
        if (!("needs" in reply)) return reply;
        needs = reply.needs;
      }
    } finally {
      send("forget_files");
    }
  }

  /**
   * A request that changes the game. One that fails has changed nothing.
   * @param {unknown} request
   * @param {Uint8Array} [file]
   */
  #command(request, file) {
    const reply = this.#ask(request, file);
    this.onCommand(request, file);
    return reply;
  }

  /**
   * @param {unknown} request
   * @param {Uint8Array} [file]
   */
  #ask(request, file) {
    return JSON.parse(decoder.decode(this.#call(request, file)));
  }

  /**
   * @param {unknown} request
   * @param {Uint8Array} file
   */
  #call(request, file = new Uint8Array()) {
    const wasm = this.#wasm;
    const json = encoder.encode(JSON.stringify(request));
    // A call can grow the memory, which replaces its buffer. Addresses are unsigned.
    const bytesAt = (/** @type {number} */ address, /** @type {number} */ length) =>
      new Uint8ClampedArray(wasm.memory.buffer, address >>> 0, length);
    const size = json.length + file.length;
    const inbox = bytesAt(wasm.inbox(size), size);
    inbox.set(json);
    inbox.set(file, json.length);
    const length = wasm.call(json.length);
    const reply = bytesAt(wasm.reply(), Math.abs(length));
    if (length < 0) throw new Error(decoder.decode(reply));
    return reply;
  }
}
