// The WebAssembly module, as typed calls. `src/playground.rs` is the other side of it.

/**
 * @typedef {"left" | "right" | "up" | "down" | "jump" | "dash" | "grab" | "blast"} Button
 * @typedef {[number, number]} Point In the level's pixels.
 * @typedef {{points: Point[], radius: number, erase: boolean}} Stroke
 * @typedef {Record<string, string[] | string | number | boolean | null>} Options A settings file's
 *   `[level]` table.
 * @typedef {{name: string, levels: string[], choices: string[], warnings: string[]}} Report
 * @typedef {{group: string, name: string, hint: string, range: [number, number, number],
 *   value: number | boolean, is_set: boolean, enabled: boolean}} Control
 * @typedef {{style: string, controls: Control[], code: string, is_changed: boolean,
 *   warnings: string[]}} PanelState
 * @typedef {{feet: Point, stance: string, ticks: number, coins: [number, number],
 *   caption: string | null, demo: boolean, corner: Point, shrink: number,
 *   notice: string | null}} State
 * @typedef {"restart" | "built_in" | {tick: Button[]} | {teleport: Point} | {paint: Stroke}
 *   | {repaint: Stroke[]} | {set: {name: string, value: number | boolean | string | null}}
 *   | {demo: boolean}} Command
 * @typedef {{memory: WebAssembly.Memory, inbox(length: number): number,
 *   call(requestLength: number): number, reply(): number}} Exports
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Engine {
  #wasm;

  /** @param {Exports} wasm */
  constructor(wasm) {
    this.#wasm = wasm;
  }

  static async start() {
    const response = await fetch("pixelstep.wasm");
    if (!response.ok) throw new Error(`cannot fetch pixelstep.wasm: status ${response.status}`);
    // Not streamed, because some static hosts give wasm the wrong media type.
    const { instance } = await WebAssembly.instantiate(await response.arrayBuffer());
    return new Engine(/** @type {Exports} */ (instance.exports));
  }

  /** @param {Command} command */
  send(command) {
    this.#call(command);
  }

  /** @returns {State} */
  state() {
    return this.#ask("state");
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
    return this.#ask({ open_settings: text });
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
   * @param {string} path
   * @param {Options} options
   * @param {string[]} beside Files that it finds by looking in a folder, and so cannot ask for.
   * @param {(path: string) => Promise<Uint8Array>} read
   * @returns {Promise<Report>}
   */
  async load(path, options, beside, read) {
    const handOver = (/** @type {string} */ path) =>
      read(path).then(
        (bytes) => this.#call({ file: { path } }, bytes),
        (error) => this.#call({ file: { path, error: error.message } }),
      );
    try {
      for (let needs = [path, ...beside]; ; ) {
        await Promise.all(needs.map(handOver));
        /** @type {Report | {needs: string[]}} */
        const reply = this.#ask({ load: { path, options } });
        if (!("needs" in reply)) return reply;
        needs = reply.needs;
      }
    } finally {
      this.#call("forget_files");
    }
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
