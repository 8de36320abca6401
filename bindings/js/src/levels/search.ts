import * as check from "../check.js";
import { Controller } from "../controller.js";
import { Resource, rawOf } from "../resource.js";
import type { Id, Point, Rect } from "../types.js";
import { World } from "../world.js";
import { levels, type Raw } from "./engine.js";
import { Graph } from "./graph.js";
import { Route, ticks } from "./route.js";
import { Stage } from "./stage.js";
import type { Reach } from "./types.js";

export interface SearchOptions {
  /** Pixels for the hero to cover. */
  goals?: readonly Point[];
  /** Goals that also end the level. */
  exits?: readonly Point[];
  /** Sensors that kill. */
  hazards?: readonly Id[];
  checkpoints?: readonly Id[];
  /** Solids that open, each with the sensors that are its keys. */
  locks?: readonly { id: Id; keys: readonly Id[] }[];
  /** What moves, as `Level.addTo` lists it. */
  platforms?: readonly { id: Id; route: Route }[];
  /** The level's extent. */
  bounds?: Rect;
  /** The tick that the platforms are at. */
  tick?: number;
  /** The defaults are 60 million ticks and 200 MB. */
  budget?: { ticks?: number; megabytes?: number };
  /** If false, it holds the same buttons for a whole jump, and is several times quicker. */
  airControl?: boolean;
}

const OPTIONS = [
  "goals",
  "exits",
  "hazards",
  "checkpoints",
  "locks",
  "platforms",
  "bounds",
  "tick",
  "budget",
  "airControl",
];

const ids = (list: readonly Id[], name: string) =>
  Float64Array.from(check.list(list, name, check.id));

function configure(start: Raw.Search, options: SearchOptions): Raw.Search {
  check.options(options, "options", OPTIONS);
  const { goals = [], exits = [], hazards = [], checkpoints = [], locks = [] } = options;
  const { platforms = [], bounds, tick, budget = {}, airControl = true } = options;
  check.options(budget, "budget", ["ticks", "megabytes"]);
  let search = start.with_sensors(ids(hazards, "hazards"), ids(checkpoints, "checkpoints"));
  for (const goal of check.list(goals, "goals", check.point)) search = search.with_goal(...goal);
  for (const exit of check.list(exits, "exits", check.point)) search = search.with_exit(...exit);
  for (const { id, keys } of check.list(locks, "locks", check.object)) {
    search = search.with_lock(check.id(id), ids(keys, "keys"));
  }
  for (const { id, route } of check.list(platforms, "platforms", check.object)) {
    search = search.with_platform(check.id(id), rawOf(route, "route", Route));
  }
  if (bounds !== undefined) search = search.with_bounds(...check.rect(bounds, "bounds"));
  if (tick !== undefined) search = search.with_tick(ticks(tick, "tick"));
  return search.with_effort(
    budget.ticks === undefined ? null : ticks(budget.ticks, "budget.ticks"),
    budget.megabytes === undefined
      ? null
      : check.whole(budget.megabytes, "budget.megabytes", 0, 2000),
    check.flag(airControl, "airControl"),
  );
}

/** Finds where a hero can get to, by playing its real controller on a copy of the world. */
export class Search extends Resource {
  /** @internal */
  static override label = "Search";

  constructor(world: World, controller: Controller, options?: SearchOptions);
  /** @internal */
  constructor(raw: Raw.Search, controller: null, options: SearchOptions);
  constructor(
    world: World | Raw.Search,
    controller: Controller | null,
    options: SearchOptions = {},
  ) {
    const { Search } = levels();
    const start =
      world instanceof Search
        ? world
        : new Search(
            rawOf(world, "world", World),
            rawOf(controller as Controller, "controller", Controller),
          );
    super(configure(start, options));
  }

  /** Knows all that a stage does, in every room. Only the goals are left to give. */
  static onStage(stage: Stage, hero = 0, options: SearchOptions = {}): Search {
    const start = levels().Search.on_stage(rawOf(stage, "stage", Stage), check.whole(hero, "hero"));
    return new Search(start, null, options);
  }

  get #raw(): Raw.Search {
    return this.held as Raw.Search;
  }

  /** Searches to the end, which can take seconds. */
  run(): Reach {
    const steps = this.steps();
    for (;;) {
      const step = steps.next();
      if (step.done) return step.value;
    }
  }

  /** Searches a little at a time, as between frames. It yields its progress, from 0 to 1. */
  *steps(): Generator<number, Reach, void> {
    const exploration = this.#raw.start();
    let isOver = false;
    try {
      while (exploration.step()) yield exploration.progress();
      isOver = true;
      return JSON.parse(exploration.finish());
    } finally {
      if (!isOver) exploration.free();
    }
  }

  /** Maps the ways that this kind of body can go, for enemies to follow. */
  graph(): Graph {
    return Graph.of(this.#raw.graph());
  }
}
