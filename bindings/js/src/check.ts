// Checks of what a game passes. WebAssembly would turn "3" into 3, 1.5 into 1 and `undefined` into 0.

import type { Point, Rect, Tag } from "./types.js";

export const MAX_COORDINATE = 2 ** 28;

export function refuse(name: string, wanted: string, value: unknown): never {
  const Fault = typeof value === "number" ? RangeError : TypeError;
  throw new Fault(`\`${name}\` must be ${wanted}, not ${show(value)}`);
}

function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return String(value);
  return `an instance of ${value.constructor?.name ?? "Object"}`;
}

export function finite(value: unknown, name: string): number {
  return Number.isFinite(value) ? (value as number) : refuse(name, "a finite number", value);
}

export function between(value: unknown, name: string, least: number, most: number): number {
  if (typeof value === "number" && value >= least && value <= most) return value;
  return refuse(name, `a number from ${least} to ${most}`, value);
}

export function whole(value: unknown, name: string, least = 0, most = 2 ** 32 - 1): number {
  if (typeof value === "number" && value % 1 === 0 && value >= least && value <= most) return value;
  return refuse(name, `a whole number from ${least} to ${most}`, value);
}

export function pixel(value: unknown, name: string): number {
  return whole(value, name, -MAX_COORDINATE, MAX_COORDINATE);
}

export function id(value: unknown, name = "id"): number {
  if (Number.isSafeInteger(value) && (value as number) > 0) return value as number;
  return refuse(name, "a collider's id", value);
}

/** JavaScript's bit operators give signed numbers, as in `~HERO`. */
export function bits(value: unknown, name: string): number {
  return whole(value, name, -(2 ** 31)) >>> 0;
}

export function tag(value: Tag, name: string): bigint {
  if (typeof value === "bigint" && BigInt.asUintN(64, value) === value) return value;
  return BigInt(whole(value, name, 0, Number.MAX_SAFE_INTEGER));
}

export function flag(value: unknown, name: string): boolean {
  return typeof value === "boolean" ? value : refuse(name, "true or false", value);
}

export function text(value: unknown, name: string): string {
  return typeof value === "string" ? value : refuse(name, "a string", value);
}

export function callback<T>(value: T, name: string): T {
  return typeof value === "function" ? value : refuse(name, "a function", value);
}

/** Its index among the choices. */
export function choice(value: unknown, name: string, choices: readonly string[]): number {
  const index = choices.indexOf(value as string);
  return index >= 0 ? index : refuse(name, `one of "${choices.join('", "')}"`, value);
}

/** Converts each item, and each hole. */
export function list<T, U>(
  value: readonly T[],
  name: string,
  each: (it: T, name: string) => U,
): U[] {
  if (!Array.isArray(value)) refuse(name, "an array", value);
  return Array.from(value, (item, index) => each(item, `${name}[${index}]`));
}

export function bytes(value: unknown, name: string): Uint8Array {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  // By its tag, since a test runner or a frame has a `Uint8Array` of its own.
  if (ArrayBuffer.isView(value) && /Uint8/.test(Object.prototype.toString.call(value))) {
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  return refuse(name, "a Uint8Array", value);
}

export function object<T>(value: T, name: string): T {
  const isObject = typeof value === "object" && value !== null && !(Symbol.iterator in value);
  return isObject ? value : refuse(name, "an object", value);
}

/** An object with no other keys than those known. */
export function options<T>(value: T, name: string, known: readonly string[]): T {
  for (const key in object(value, name)) {
    if (known.includes(key)) continue;
    const plain = (word: string) => word.replaceAll("_", "").toLowerCase();
    const meant = known.find((it) => plain(it) === plain(key));
    const hint = meant ? `did you mean \`${meant}\`?` : `it can have ${known.join(", ")}`;
    throw new TypeError(`\`${name}\` has an unknown key ${show(key)}: ${hint}`);
  }
  return value;
}

export function point(value: Point | readonly [number, number], name: string): [number, number] {
  const isPair = Array.isArray(value) && value.length === 2;
  const { x, y } = isPair ? { x: value[0], y: value[1] } : object(value as Point, name);
  return [pixel(x, `${name}.x`), pixel(y, `${name}.y`)];
}

export function rect(value: Rect, name: string): [number, number, number, number] {
  const size = (side: "width" | "height") =>
    whole(value[side], `${name}.${side}`, 0, 2 * MAX_COORDINATE);
  return [...point(object(value, name), name), size("width"), size("height")];
}
