// Reads the row of doubles that `reply.rs` wrote, in the same order, into plain objects.

import { running } from "./engine.js";
import { SIDES } from "./names.js";
import type * as T from "./types.js";

let memory: WebAssembly.Memory | undefined;
let row = new Float64Array();
let next = 0;

export function read<R>(pointer: number, value: () => R): R {
  // A view is emptied when the memory grows.
  if (row.length === 0 || memory !== running.memory) {
    memory = running.memory as WebAssembly.Memory;
    row = new Float64Array(memory.buffer);
  }
  next = pointer >>> 3;
  return value();
}

export function readOptional<R>(pointer: number, value: () => R): R | null {
  return read(pointer, flag) ? value() : null;
}

export function readList<R>(pointer: number, item: () => R): R[] {
  return read(pointer, () => list(item));
}

/** A whole number comes out as an integer. As a double, it makes V8 undo its optimised code for ever. */
function cell(at: number): number {
  const value = row[at] as number;
  return (value | 0) === value ? value | 0 : value;
}

export const number = (): number => cell(next++);
export const flag = (): boolean => number() !== 0;
export const optional = <R>(value: () => R): R | null => (flag() ? value() : null);
export const named = <R>(names: readonly R[]): R => names[number()] as R;

export function list<R>(item: () => R, length = number()): R[] {
  const items: R[] = [];
  for (let left = length; left > 0; left--) items.push(item());
  return items;
}

export function tag(): T.Tag {
  const [high, low] = [number(), number()];
  return high < 2 ** 21 ? high * 2 ** 32 + low : (BigInt(high) << 32n) | BigInt(low);
}

export const side = (): T.Side => named(SIDES);
export const point = (): T.Point => ({ x: number(), y: number() });
export const rect = (): T.Rect => ({ x: number(), y: number(), width: number(), height: number() });
export const slope = (): T.Slope => ({ rise: number(), run: number() });
const hit = (): T.Hit => ({ id: number(), side: side() });
const encounter = (): T.Encounter => ({
  body: number(),
  blocked: optional(hit),
  sensors: list(number),
});

export const castHit = (): T.CastHit => ({
  id: number(),
  x: number(),
  y: number(),
  face: optional(side),
});

export const contact = (): T.Contact => ({
  id: number(),
  point: point(),
  area: rect(),
  normal: point(),
});

export const moved = (): T.Moved => {
  const at = next;
  next += 11;
  return {
    x: cell(at),
    y: cell(at + 1),
    floor: cell(at + 2) || null,
    blockedX: hitAt(at + 3),
    blockedY: hitAt(at + 5),
    atLedge: cell(at + 7) !== 0,
    stuck: cell(at + 8) !== 0,
    sensors: list(number, cell(at + 9)),
    encounters: list(encounter, cell(at + 10)),
  };
};

function hitAt(at: number): T.Hit | null {
  return cell(at) === 0 ? null : { id: cell(at), side: SIDES[cell(at + 1)] as T.Side };
}

export const movedAlong = (): T.MovedAlong => ({
  ...moved(),
  tangent: point(),
  blocked: optional(hit),
});

export const platformMoved = (): T.PlatformMoved => ({
  x: number(),
  y: number(),
  crushed: list(number),
  encounters: list(encounter),
});

export const bounced = (): T.Bounced => ({
  x: number(),
  y: number(),
  velocity: point(),
  atRest: flag(),
  hit: optional(hit),
  stuck: flag(),
  sensors: list(number),
  encounters: list(encounter),
});
