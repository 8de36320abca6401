// The plain objects that go in and come out. Lengths are pixels, and speeds pixels a tick.

import type { JUMPS, KINDS, SIDES, STANCES } from "./names.js";

/** Names a collider in its world, and in that world's clones and saves. It is never 0. */
export type Id = number;
/** A whole number of your own, from 0 up. One that is over 2⁵³ is a `bigint`. */
export type Tag = number | bigint;
export type Side = (typeof SIDES)[number];
export type Kind = (typeof KINDS)[number];
export type Stance = (typeof STANCES)[number];
export type Jump = (typeof JUMPS)[number];

/** A place or a velocity. `x` points right and `y` down. */
export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

/** What stopped a body, and on which of the body's own sides. */
export interface Hit {
  id: Id;
  side: Side;
}

/** What a body met while something carried or pushed it. */
export interface Encounter {
  body: Id;
  blocked: Hit | null;
  sensors: Id[];
}

/** What a move did. `x` and `y` are where the body is now. */
export interface Moved extends Point {
  /** What it stands on. It is null in the air, on the way up, and while sliding. */
  floor: Id | null;
  /** What stopped it sideways. Set your speed on that axis to zero. */
  blockedX: Hit | null;
  blockedY: Hit | null;
  /** It stopped at a ledge, by `stopAtLedges`. */
  atLedge: boolean;
  /** It began inside a solid. */
  stuck: boolean;
  /** Every sensor that it touched on the way, in order. */
  sensors: Id[];
  encounters: Encounter[];
}

export interface MovedAlong extends Moved {
  /** One pixel along the ground. */
  tangent: Point;
  blocked: Hit | null;
}

export interface Bounced extends Point {
  /** Add gravity to it, and pass it to the next move. */
  velocity: Point;
  atRest: boolean;
  /** What it bounced off. */
  hit: Hit | null;
  stuck: boolean;
  sensors: Id[];
  encounters: Encounter[];
}

export interface PlatformMoved extends Point {
  /** The bodies that had nowhere to go. */
  crushed: Id[];
  encounters: Encounter[];
}

/** `x` and `y` are a ray's first pixel in the collider, or a shape's last position before it. */
export interface CastHit extends Point {
  id: Id;
  /** The side of the collider that was hit, or null if the cast began inside it. */
  face: Side | null;
}

export interface Contact {
  id: Id;
  /** The touched pixel that is nearest the middle of `area`. */
  point: Point;
  area: Rect;
  /** Straight out of the surface, and one pixel long. */
  normal: Point;
}

export interface Slope {
  rise: number;
  run: number;
}

/** Two shares, each from 0 to 1. */
export interface Bounce {
  /** How much of the speed into a surface comes back. */
  bounciness: number;
  /** How much of the speed along it is lost. The default is 0. */
  friction?: number;
}

/** What a query finds. */
export interface Filter {
  /** The default is all. */
  kinds?: readonly Kind[];
  /** 32 bits. The default is all. */
  layers?: number;
  /** Up to eight colliders to leave out. */
  excluding?: readonly Id[];
}
