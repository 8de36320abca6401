import * as check from "../check.js";
import { Controller } from "../controller.js";
import { at } from "../queries.js";
import * as reply from "../reply.js";
import { Resource, rawOf } from "../resource.js";
import type { Point } from "../types.js";
import { World } from "../world.js";
import { levels, type Raw } from "./engine.js";
import { ticks } from "./route.js";
import type { Path } from "./types.js";

/** The ways that one kind of body can go. Build it again after much of the scenery has changed. */
export class Graph extends Resource {
  /** @internal */
  static override label = "Graph";

  private constructor(raw: Raw.Graph) {
    super(raw);
  }

  /** @internal */
  static of(raw: Raw.Graph): Graph {
    return new Graph(raw);
  }

  /** @internal */
  get raw(): Raw.Graph {
    return this.held as Raw.Graph;
  }

  /** It is false if the search's budget ran out. */
  get isComplete(): boolean {
    return this.raw.is_complete();
  }

  /** The way between two positions, or null if there is none. */
  path(x: number, y: number, toX: number, toY: number): Path | null {
    return JSON.parse(this.raw.path(...at(x, y), check.pixel(toX, "toX"), check.pixel(toY, "toY")));
  }

  /** A place from which the most ground can be reached. */
  bestStart(): Point | null {
    return reply.readOptional(this.raw.best_start(), reply.point);
  }
}

/** Steers one enemy along a graph. */
export class Follower extends Resource {
  /** @internal */
  static override label = "Follower";

  /** `budget` is the most ticks that it rehearses in one of yours. The default is about 800. */
  constructor(budget?: number);
  /** @internal */
  constructor(raw: Raw.Follower);
  constructor(budget?: number | Raw.Follower) {
    const { Follower } = levels();
    const make = () => new Follower(budget === undefined ? null : check.whole(budget, "budget"));
    super(budget instanceof Follower ? budget : make());
  }

  get #raw(): Raw.Follower {
    return this.held as Raw.Follower;
  }

  /** This tick's input for the controller, as bits. `tick` is the one that the platforms are at. */
  input(graph: Graph, world: World, controller: Controller, target: Point, tick = 0): number {
    return this.#raw.input(
      rawOf(graph, "graph", Graph),
      rawOf(world, "world", World),
      rawOf(controller, "controller", Controller),
      ...check.point(target, "target"),
      ticks(tick, "tick"),
    );
  }

  /** It has stopped at the target, or as near as it can get. */
  get hasArrived(): boolean {
    return this.#raw.has_arrived();
  }

  clone(): Follower {
    return new Follower(this.#raw.copy());
  }
}
