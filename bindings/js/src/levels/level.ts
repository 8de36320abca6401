import * as check from "../check.js";
import { download, locate } from "../engine.js";
import { at } from "../queries.js";
import { Resource, rawOf } from "../resource.js";
import { Shape } from "../shape.js";
import type { Id } from "../types.js";
import { World } from "../world.js";
import { levels, type Raw } from "./engine.js";
import { Route } from "./route.js";
import { type Settings, withSettings } from "./settings.js";
import type { LevelInfo, Part } from "./types.js";

type File = Uint8Array | ArrayBuffer | string;

export interface OpenOptions {
  /** Its `level` table says what collides, where the defaults are wrong. */
  settings?: Settings;
  /** Gives a file by its path, in place of fetching it. It throws if there is none. */
  read?: (path: string) => File | Promise<File>;
}

/** The colliders that a level has added to a world. */
export interface LevelIds {
  /** The plain solid ground. */
  solid: Id;
  /** All of them. */
  parts: (Part & { id: Id })[];
  /** Those that move. Call `movePlatformTo` for each, on every tick. */
  platforms: { id: Id; route: Route }[];
}

export interface Project {
  levels: Level[];
  /** The levels that could not be loaded. */
  leftOut: { name: string; cause: string }[];
}

/** A level's path, and a reader of the files that it names, which asks only the level's own host. */
function beside(source: string | URL): [string, (path: string) => Promise<File>] {
  const url = locate(source);
  const first = decodeURIComponent(url.pathname);
  const read = (path: string) => {
    const file = new URL(url);
    file.pathname = path.split("/").map(encodeURIComponent).join("/");
    return download(path === first ? url : file);
  };
  return [first, read];
}

/** The collision and the objects of a Tiled, LDtk, GameMaker, PNG or text level. */
export class Level extends Resource {
  /** @internal */
  static override label = "Level";

  /** Its name, bounds, spawn and objects, and what the loader chose. */
  readonly info: LevelInfo;

  private constructor(raw: Raw.Level) {
    super(raw);
    this.info = JSON.parse(raw.describe());
  }

  /** @internal */
  get raw(): Raw.Level {
    return this.held as Raw.Level;
  }

  /** A level that is drawn in characters, such as `#` for ground and `@` for the hero. */
  static fromText(text: string): Level {
    return new Level(levels().Level.from_text(check.text(text, "text")));
  }

  /** Loads a level, with the tilesets and images that it names, from a URL or in Node from a path. */
  static async open(source: string | URL, options: OpenOptions = {}): Promise<Level> {
    return (await Level.#load(source, options, false)).levels[0] as Level;
  }

  /** Loads all the levels of a project or a world, for a stage of many rooms. */
  static openProject(source: string | URL, options: OpenOptions = {}): Promise<Project> {
    return Level.#load(source, options, true);
  }

  static async #load(
    source: string | URL,
    options: OpenOptions,
    isProject: boolean,
  ): Promise<Project> {
    const { settings = {}, read: own } = check.options(options, "options", ["settings", "read"]);
    if (!(source instanceof URL)) check.text(source, "source");
    const [first, read] =
      own === undefined ? beside(source) : [String(source), check.callback(own, "read")];
    const loader = withSettings(settings, (raw) => new (levels().Loader)(first, raw));
    const fetchInto = async (path: string) => {
      try {
        const file = await read(path);
        loader.insert(
          path,
          typeof file === "string"
            ? new TextEncoder().encode(file)
            : check.bytes(file, "read(path)"),
        );
      } catch (error) {
        // The loader can do without some files, and otherwise says which one it lacks and why.
        loader.refuse(path, error instanceof Error ? error.message : String(error));
      }
    };
    try {
      let state: { needs: string[]; leftOut: Project["leftOut"] };
      do {
        state = JSON.parse(loader.load(isProject));
        await Promise.all(state.needs.map(fetchInto));
      } while (state.needs.length > 0);
      const all: Level[] = [];
      for (let raw = loader.level(0); raw; raw = loader.level(all.length)) all.push(new Level(raw));
      return { levels: all, leftOut: state.leftOut };
    } finally {
      loader.free();
    }
  }

  /** A copy of the plain solid ground. */
  solid(): Shape {
    return Shape.of(this.raw.solid());
  }

  /** Adds its colliders to a world of your own, with its top-left corner at a place. */
  addTo(world: World, x = 0, y = 0): LevelIds {
    const json = this.raw.add_at(rawOf(world, "world", World), ...at(x, y));
    const added: { solid: Id; ids: Id[]; parts: Part[] } = JSON.parse(json);
    const parts = added.parts.map((part, index) => ({ id: added.ids[index] as Id, ...part }));
    const platforms = parts.flatMap(({ id }, index) => {
      const route = this.raw.route(index, x, y);
      return route ? [{ id, route: Route.of(route) }] : [];
    });
    return { solid: added.solid, parts, platforms };
  }
}
