// What levels, stages and searches say. `json.rs` writes these.

import type { Id, Kind, Point, Rect, Side } from "../types.js";

export type Role =
  | "ladder"
  | "water"
  | "hazard"
  | "ice"
  | "crate"
  | "lock"
  | "key"
  | "checkpoint"
  | "exit"
  | "pickup";

/** A custom property. One that refers to another object is `{ object: id }`. */
export type Property =
  boolean | number | string | null | Point | Property[] | { [name: string]: Property };

/** An object, entity or instance of a level file. */
export interface LevelObject {
  id: string;
  name: string;
  class: string;
  layer: string;
  bounds: Rect;
  /** The points of a polygon or a line. */
  path: Point[];
  properties: Record<string, Property>;
  flipX: boolean;
  flipY: boolean;
  /** In degrees. */
  rotation: number;
  tile: { tileset: string; id: number } | null;
  references: { object: string; level: string }[];
}

/** One of a level's colliders. */
export interface Part {
  kind: Kind;
  name: string;
  material: string | null;
}

export interface LevelInfo {
  name: string;
  bounds: Rect;
  /** Where it is among the levels of its project. */
  worldPosition: Point;
  tileSize: number | null;
  /** Where the hero's feet begin. */
  spawn: Point | null;
  properties: Record<string, Property>;
  objects: LevelObject[];
  neighbours: { name: string; side: Side | null }[];
  /** All the levels in its file. */
  levelNames: string[];
  /** What the loader took for collision, and why. */
  choices: string[];
  /** What it left out. */
  unused: string[];
  warnings: string[];
}

export type EventKind =
  | "respawned"
  | "jumped"
  | "dashed"
  | "dropped"
  | "grabbed"
  | "bumped"
  | "landed"
  | "entered"
  | "collected"
  | "opened"
  | "checkpoint"
  | "finished"
  | "left"
  | "crushed"
  | "died"
  | "changedRoom"
  | "roomUnloaded"
  | "roomLoaded";

/** One thing that happened in a tick, at `x` and `y`. */
export interface StageEvent extends Point {
  kind: EventKind;
  hero: number | null;
  collider: Id | null;
  role: Role | null;
  room: number;
  /** What the collider is in the level's file. */
  object: LevelObject | null;
}

/** A hero as it was when you asked. `x` and `y` are the middle of its bottom edge. */
export interface Hero extends Point {
  body: Id;
  floor: Id | null;
  isAlive: boolean;
  /** The sensors that it is in. */
  sensors: Id[];
  room: number;
  checkpoint: Point;
  deaths: number;
  pickups: number;
}

export interface Lock {
  id: Id;
  keys: Id[];
  /** How many more keys it takes. */
  needs: number;
}

/** What a search found. Finding no route is no proof that there is none. */
export interface Reach {
  /** The goals and then the exits. */
  goals: (Point & {
    /** An input for each tick, as bits, which replays exactly. */
    route: number[] | null;
    /** The nearest place that was reached. */
    nearest: Point | null;
  })[];
  keys: {
    id: Id;
    ticks: number | null;
    isOnRoute: boolean;
    behind: Id[];
    isBehindOwnLock: boolean;
  }[];
  /** Every stretch of ground that the hero would fit on. */
  ground: { positions: Point[]; isReached: boolean; isInTrap: boolean }[];
  /** Places that the hero can get into, and can then neither leave nor die in. */
  traps: (Point & { area: Rect; needsKey: boolean; hasCheckpoint: boolean })[];
  /** It is false if the budget ran out. */
  isComplete: boolean;
  ticksPlayed: number;
}

export interface Path {
  positions: Point[];
  ticks: number;
}
