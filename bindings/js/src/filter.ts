import * as check from "./check.js";
import { KINDS } from "./names.js";
import type * as T from "./types.js";

const only = (...kinds: T.Kind[]): T.Filter => Object.freeze({ kinds: Object.freeze(kinds) });

/** What a query finds. */
export type Filter = T.Filter;

/** The usual filters. Narrow one as in `{ ...Filter.SOLIDS, excluding: [hero] }`. */
export const Filter = Object.freeze({
  ALL: only(...KINDS),
  /** What blocks a body from every side. */
  SOLIDS: only("solid", "solidBody", "pushableBody"),
  SENSORS: only("sensor"),
  BODIES: only("body", "solidBody", "pushableBody"),
});

/** @internal */
export function filterRow(filter: Filter): Float64Array {
  check.options(filter, "filter", ["kinds", "layers", "excluding"]);
  const { kinds = KINDS, layers = ~0, excluding = [] } = filter;
  const bits = check.list(kinds, "kinds", (it, name) => 1 << check.choice(it, name, KINDS));
  const head = [bits.reduce((all, bit) => all | bit, 0), check.bits(layers, "layers")];
  return new Float64Array(head.concat(check.list(excluding, "excluding", check.id)));
}
