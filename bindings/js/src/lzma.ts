// A decoder for what `pack.rs` writes: the `.lzma` format with a known length, lc=1, lp=0 and pb=0.
// Browsers have none built in, and those on npm weigh more than a tenth of the core module.

/** The chances that bits are 0, in 1/2048. Each adapts to the bits that it is used for. */
const chances = (count: number) => new Uint16Array(count).fill(1024);

/** The states below this come after a literal, and the rest after a copy. */
const AFTER_COPY = 7;

/** @internal */
export function decompress(input: Uint8Array): Uint8Array {
  const header = new DataView(input.buffer, input.byteOffset);
  const output = new Uint8Array(header.getUint32(5, true));
  // The range and the code. As variables, each new value would be an allocation.
  const coder = Uint32Array.of(-1, header.getUint32(14)) as Uint32Array & { 0: number; 1: number };
  let read = 18;

  /** Says on which side of `bound` the code is, and narrows the range to that side. */
  function choose(bound: number, above: number): number {
    const side = coder[1] < bound ? 0 : 1;
    coder[0] = side ? above : bound;
    coder[1] -= side * bound;
    if (coder[0] < 2 ** 24) {
      coder[0] <<= 8;
      coder[1] = (coder[1] << 8) | (input[read++] as number);
    }
    return side;
  }

  function bit(table: Uint16Array, index: number): number {
    const chance = table[index] as number;
    const bound = (coder[0] >>> 11) * chance;
    const value = choose(bound, coder[0] - bound);
    table[index] = value ? chance - (chance >> 5) : chance + ((2048 - chance) >> 5);
    return value;
  }

  /** A number, from its highest bit or from its lowest. */
  function tree(table: Uint16Array, root: number, bits: number, isReversed = false): number {
    let node = 1;
    let reversed = 0;
    for (let index = 0; index < bits; index++) {
      node = 2 * node + bit(table, root + node);
      reversed |= (node & 1) << index;
    }
    return isReversed ? reversed : node - (1 << bits);
  }

  const literals = chances(2 * 768);
  /** Until it differs, it is coded beside the byte that another copy would have given. */
  function literal(before: number, expected: number | undefined): number {
    let node = 1;
    for (let shift = 7; shift >= 0; shift--) {
      const guess = expected === undefined ? -1 : (expected >> shift) & 1;
      node = 2 * node + bit(literals, 768 * (before >> 7) + 256 * (guess + 1) + node);
      if ((node & 1) !== guess) expected = undefined;
    }
    return node;
  }

  function length(table: Uint16Array): number {
    if (!bit(table, 0)) return 2 + tree(table, 8, 3);
    return bit(table, 1) ? 18 + tree(table, 24, 8) : 10 + tree(table, 16, 3);
  }

  const [slots, near, lowest] = [chances(4 * 64), chances(128), chances(16)];
  function distance(count: number): number {
    const slot = tree(slots, 64 * Math.min(count - 2, 3), 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    let value = (2 | (slot & 1)) << bits;
    if (slot < 14) return value + tree(near, value - slot, bits, true);
    for (let shift = bits - 1; shift >= 4; shift--) {
      value += choose(coder[0] >>> 1, coder[0] >>> 1) << shift;
    }
    return value + tree(lowest, 0, 4, true);
  }

  const [flags, lengths, repeatLengths] = [chances(6 * 12), chances(280), chances(280)];
  const recent: [number, ...number[]] = [0, 0, 0, 0];
  let state = 0;
  const flag = (question: number) => bit(flags, 12 * question + state);
  for (let at = 0; at < output.length; ) {
    const wasCopy = state >= AFTER_COPY;
    if (!flag(0)) {
      const expected = wasCopy ? output[at - recent[0] - 1] : undefined;
      output[at] = literal(output[at - 1] ?? 0, expected);
      state = Math.max(0, state - (state < 10 ? 3 : 6));
      at++;
      continue;
    }
    let count: number;
    if (flag(1)) {
      const which = flag(2) && 1 + (flag(3) && 1 + flag(4));
      const isShort = which === 0 && !flag(5);
      recent.unshift(...recent.splice(which, 1));
      count = isShort ? 1 : length(repeatLengths);
      state = wasCopy ? 11 : isShort ? 9 : 8;
    } else {
      count = length(lengths);
      recent.unshift(distance(count));
      recent.pop();
      state = wasCopy ? 10 : 7;
    }
    for (; count > 0; count--, at++) output[at] = output[at - recent[0] - 1] as number;
  }
  return output;
}
