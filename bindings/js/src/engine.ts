// The WebAssembly module in use, and how one is started.

import type * as Core from "./generated/core.js";
import { unpack } from "./unpack.js";

/** @internal The second module has all that the first has, so it takes the first one's place. */
export type Engine = typeof Core;

/** A URL or a path, the bytes of a `.wasm` file, a `Response`, or a `WebAssembly.Module`. */
export type WasmSource = string | object;

/** @internal */
export const running: { engine?: Engine; memory?: WebAssembly.Memory; hasLevels?: boolean } = {};

/** @internal */
export function engine(): Engine {
  if (!running.engine) throw new Error("pixelstep has not started: call `await init()` first");
  return running.engine;
}

/** The size of WebAssembly's memory. It never shrinks, but what is freed is used again. */
export function memoryBytes(): number {
  return running.memory?.buffer.byteLength ?? 0;
}

/** @internal A path is a file in Node, and is relative to the page elsewhere. */
export function locate(path: string | URL): URL {
  const paths = globalThis.process?.getBuiltinModule?.("node:url");
  const isFile = paths && typeof path === "string" && !URL.canParse(path.replace(/^\w:/, ""));
  return isFile
    ? paths.pathToFileURL(path)
    : new URL(path, globalThis.document?.baseURI ?? globalThis.location?.href);
}

/** @internal */
export async function download(url: URL): Promise<Uint8Array> {
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (files && url.protocol === "file:") return files.readFile(url);
  return contents(await fetch(url));
}

async function contents(response: Response): Promise<Uint8Array> {
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source as WebAssembly.Module;
  const given: unknown = source;
  if (typeof given === "string" || given instanceof URL)
    return compile(await download(locate(given)));
  if (given instanceof Response) return compile(await contents(given));
  return WebAssembly.compile(given as BufferSource);
}

/** @internal Makes a module's `init`, which starts it once, and can be tried again if it fails. */
export function starter(glue: Engine, packed: string, hasLevels: boolean) {
  let started: Promise<void> | undefined;
  const start = async (source?: WasmSource) => {
    if (running.hasLevels) return;
    const module = await compile(source === undefined ? unpack(packed) : source);
    const names = WebAssembly.Module.exports(module).map((it) => it.name);
    const has = (name: string) => names.some((it) => it.startsWith(name));
    if (!has("world_move_body") || has("stage_tick") !== hasLevels) {
      throw new Error(`this is not pixelstep's ${hasLevels ? "levels" : "core"}.wasm`);
    }
    const { memory } = await glue.default({ module_or_path: module });
    if (!running.hasLevels) Object.assign(running, { engine: glue, memory, hasLevels });
  };
  return (source?: WasmSource): Promise<void> => {
    started ??= start(source).catch((error) => {
      started = undefined;
      throw error;
    });
    return started;
  };
}
