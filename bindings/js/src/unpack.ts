// The built-in WebAssembly, from the text that the build made of it. `pack.rs` has the format.

import { decompress } from "./lzma.js";

const [SEQUELS, STARTS, STREAMS] = [256, 512, 24];
const [TWO_BYTES, BY_SEQUEL] = [64, 128];

/** @internal */
export function unpack(packed: string): Uint8Array {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return interleave(decompress(bytes));
}

/** Puts each operand back after its instruction. */
function interleave(split: Uint8Array): Uint8Array {
  const next = new Uint32Array(split.buffer, STARTS, STREAMS);
  const module = new Uint8Array(split.length - STARTS - next.byteLength - 1);
  let at = 0;
  const byte = (index: number) => split[index] as number;
  function take(stream: number): number {
    const value = byte((next[stream] as number)++);
    module[at++] = value;
    return value;
  }
  while (at < module.length) {
    const rule = byte(take(0));
    if (rule === 0) continue;
    if (rule & TWO_BYTES) take(0);
    const sequel = rule & BY_SEQUEL ? byte(SEQUELS + byte(next[0] as number)) : 0;
    while (take((rule % TWO_BYTES) + sequel) >= 0x80);
  }
  return module;
}
