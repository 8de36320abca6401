import * as check from "../check.js";
import { borrow } from "../resource.js";
import type { Feel, Rules } from "../settings.js";
import { levels, type Raw } from "./engine.js";
import type { Role } from "./types.js";

type Selectors = string | readonly string[];
type Pair = readonly [number, number];
type HeroShape =
  { rect: Pair } | { ellipse: Pair } | { polygon: readonly Pair[] } | { rows: readonly string[] };

/** What in a level file collides. A selector is text such as `"layer:Clouds"`. */
export interface LevelOptions {
  solid?: Selectors;
  oneWay?: Selectors;
  /** Each with its name, as in `"ladder=layer:Vines"`. */
  sensor?: Selectors;
  material?: Selectors;
  ignore?: Selectors;
  /** Keeps the default rules on for all that no selector matches. */
  keepDefaults?: boolean;
  /** Which pixels of a tile collide. */
  shape?: "auto" | "cell" | "alpha" | "shapes";
  /** Which level of a project, if not the first. */
  level?: string;
  wholeWorld?: boolean;
  tiledProject?: string;
  alphaThreshold?: number;
  scale?: number;
}

/** The tables of a settings file. What is not set follows the level. */
export interface SettingsTables {
  level?: LevelOptions;
  hero?: {
    size?: Pair;
    shape?: HeroShape;
    crouch?: HeroShape | boolean;
    ladders?: boolean;
    spawn?: Pair;
  };
  rules?: Rules;
  feel?: Feel;
  stage?: { respawnTicks?: number; iceTicks?: number; roomMargin?: number; walls?: boolean };
  /** Which names have each role. `false` switches one off. */
  roles?: Partial<Record<Role, Selectors | false>>;
}

/** The text of a settings file, or its tables as an object. */
export type Settings = string | SettingsTables;

/** @internal */
export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** @internal */
export function camelCase(name: string): string {
  return name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

/** @internal A setting's name and value as Rust takes them. */
export function assignment(name: string, value: unknown): [string, string] {
  const isStyle = check.text(name, "name").endsWith("style") && typeof value === "string";
  // JSON would write these as null, which means "not set".
  const json = JSON.stringify(isStyle ? snakeCase(value) : value, (_, it) =>
    ["string", "boolean", "object"].includes(typeof it) ? it : check.finite(it, name),
  );
  return [snakeCase(name), json];
}

/** @internal */
export function withSettings<R>(settings: Settings, use: (raw: Raw.Settings) => R): R {
  const { Settings } = levels();
  if (typeof settings === "string") return borrow(new Settings(settings), use);
  const names = (JSON.parse(Settings.names()) as string[]).map((it) => camelCase(it).split("."));
  check.options(settings, "settings", [...new Set(names.map(([table]) => table as string))]);
  return borrow(new Settings(), (raw) => {
    for (const [table, values = {}] of Object.entries(settings)) {
      const keys = names.filter((it) => it[0] === table).map((it) => it[1] as string);
      for (const [key, value] of Object.entries(check.options(values, table, keys))) {
        if (value !== undefined) raw.set(...assignment(`${table}.${key}`, value));
      }
    }
    return use(raw);
  });
}
