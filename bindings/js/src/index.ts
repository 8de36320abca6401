import { starter, type WasmSource } from "./engine.js";
import * as glue from "./generated/core.js";
import { packed } from "./generated/core-packed.js";

export * from "./api.js";

/**
 * Starts pixelstep. Await it once before any other call. The WebAssembly is built in, so `source`
 * is only for a game that serves or compiles `pixelstep/core.wasm` itself.
 */
export const init: (source?: WasmSource) => Promise<void> = starter(glue, packed, false);
