import * as check from "../check.js";
import * as reply from "../reply.js";
import { Resource } from "../resource.js";
import type { Point } from "../types.js";
import { levels, type Raw } from "./engine.js";

type Stops = readonly (Point | readonly [number, number])[];

/** @internal */
export const ticks = (value: number, name: string): number =>
  check.whole(value, name, 0, Number.MAX_SAFE_INTEGER);

/** Where a lift is on each tick. */
export class Route extends Resource {
  /** @internal */
  static override label = "Route";

  private constructor(raw: Raw.Route) {
    super(raw);
  }

  /** @internal */
  static of(raw: Raw.Route): Route {
    return new Route(raw);
  }

  /** @internal */
  get raw(): Raw.Route {
    return this.held as Raw.Route;
  }

  static #through(points: Stops, speed: number, isLoop: boolean): Route {
    const stops = Int32Array.from(check.list(points, "points", check.point).flat());
    return new Route(new (levels().Route)(stops, check.finite(speed, "speed"), isLoop));
  }

  /** Along the points and back again, at a speed in pixels a tick. */
  static backAndForth(points: Stops, speed: number): Route {
    return Route.#through(points, speed, false);
  }

  /** Along the points, and from the last to the first. */
  static looping(points: Stops, speed: number): Route {
    return Route.#through(points, speed, true);
  }

  /** The ticks until it repeats. */
  get period(): number {
    return this.raw.period();
  }

  /** What to pass to `movePlatformTo` on that tick. */
  exactPosition(tick: number): Point {
    return reply.read(this.raw.exact_position(ticks(tick, "tick")), reply.point);
  }
}
