// The WebAssembly module, as typed calls. `src/playground.rs` is the other side of it.

/**
 * @typedef {"left" | "right" | "up" | "down" | "jump" | "blast"} Button
 * @typedef {[number, number]} Point In screen pixels.
 * @typedef {{path: string, level: string, solid: string, one_way: string}} Choice
 * @typedef {{levels: string[], choices: string[], warnings: string[]}} Report
 * @typedef {{name: string, hint: string, min: number, max: number, step: number, value: number,
 *   enabled: boolean}} Control
 * @typedef {{x: number, y: number, stance: string, ticks: number, coins: [number, number],
 *   caption: string | null, demo: boolean, classic: boolean, rules: Control[], feel: Control[],
 *   code: string}} State
 * @typedef {"reset_settings" | "restart" | "built_in" | {tick: Button[]} | {teleport: Point}
 *   | {stroke: {from: Point, to: Point, radius: number, erase: boolean}}
 *   | {set: {name: string, value: number}} | {classic: boolean} | {demo: boolean}} Command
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
    return JSON.parse(decoder.decode(this.#call("state")));
  }

  /**
   * The picture is in the module's memory, so it must be used before the next call.
   * @param {number} width
   * @param {boolean} overlay
   */
  draw(width, overlay) {
    return new ImageData(this.#call({ draw: { width, overlay } }), width);
  }

  /**
   * Loads a level and starts to play it, or throws and leaves the old one.
   * @param {Choice} choice
   * @param {(path: string) => Promise<Uint8Array>} read
   * @returns {Promise<Report>}
   */
  async load(choice, read) {
    for (;;) {
      /** @type {Report | {needs: string}} */
      const reply = JSON.parse(decoder.decode(this.#call({ load: choice })));
      if (!("needs" in reply)) return reply;
      const path = reply.needs;
      await read(path).then(
        (bytes) => this.#call({ file: { path } }, bytes),
        (error) => this.#call({ file: { path, error: error.message } }),
      );
    }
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
