import * as check from "./check.js";
import { Filter, filterRow } from "./filter.js";
import type { World as Raw } from "./generated/core.js";
import { SIDES } from "./names.js";
import * as reply from "./reply.js";
import { Resource, rawOf } from "./resource.js";
import { Shape } from "./shape.js";
import type { CastHit, Contact, Id, Point, Rect, Side, Slope } from "./types.js";

/** @internal */
export function at(x: number, y: number): [number, number] {
  return [check.pixel(x, "x"), check.pixel(y, "y")];
}

function line(x: number, y: number, toX: number, toY: number): [number, number, number, number] {
  return [...at(x, y), check.pixel(toX, "toX"), check.pixel(toY, "toY")];
}

function parts(hit: CastHit): [Id, number, number, number | null] {
  const [x, y] = check.point(hit, "hit");
  const face = hit.face === null ? null : check.choice(hit.face, "hit.face", SIDES);
  return [check.id(hit.id, "hit.id"), x, y, face];
}

/** The half of a `World` that only looks. Overlaps are listed in the order of adding. */
export abstract class Queries extends Resource {
  /** @internal */
  get raw(): Raw {
    return this.held as Raw;
  }

  position(id: Id): Point {
    return reply.read(this.raw.position(check.id(id)), reply.point);
  }

  /** Its position with its fraction, for a smooth camera. */
  exactPosition(id: Id): Point {
    return reply.read(this.raw.exact_position(check.id(id)), reply.point);
  }

  /** How fast it last moved. */
  velocity(id: Id): Point {
    return reply.read(this.raw.velocity(check.id(id)), reply.point);
  }

  /** How far a platform is turned, in degrees. */
  angle(id: Id): number {
    return this.raw.angle(check.id(id));
  }

  /** What a body rides now. */
  floor(id: Id): Id | null {
    return reply.readOptional(this.raw.floor(check.id(id)), reply.number);
  }

  /** What it would stand on there, as when an enemy looks for a ledge. */
  floorAt(id: Id, x: number, y: number): Id | null {
    return reply.readOptional(this.raw.floor_at(check.id(id), ...at(x, y)), reply.number);
  }

  /** The slope under it, to tilt its sprite by. */
  floorSlope(id: Id): Slope | null {
    return reply.readOptional(this.raw.floor_slope(check.id(id)), reply.slope);
  }

  /** One pixel along the ground under it, which is also right on a wall or a ceiling. */
  floorTangent(id: Id): Point | null {
    return reply.readOptional(this.raw.floor_tangent(check.id(id)), reply.point);
  }

  /** The speed of the lift or the belt that it rides, to add to a jump. */
  floorVelocity(id: Id): Point {
    return reply.read(this.raw.floor_velocity(check.id(id)), reply.point);
  }

  /** The solid that it would be inside there. */
  placeMeeting(id: Id, x: number, y: number): Id | null {
    return reply.readOptional(this.raw.place_meeting(check.id(id), ...at(x, y)), reply.number);
  }

  overlaps(id: Id, filter: Filter = Filter.ALL): Id[] {
    return reply.readList(this.raw.overlaps(check.id(id), filterRow(filter)), reply.number);
  }

  overlapsPoint(x: number, y: number, filter: Filter = Filter.ALL): Id[] {
    return reply.readList(this.raw.overlaps_point(...at(x, y), filterRow(filter)), reply.number);
  }

  overlapsRect(rect: Rect, filter: Filter = Filter.ALL): Id[] {
    const pointer = this.raw.overlaps_rect(...check.rect(rect, "rect"), filterRow(filter));
    return reply.readList(pointer, reply.number);
  }

  overlapsShape(shape: Shape, x: number, y: number, filter: Filter = Filter.ALL): Id[] {
    const raw = rawOf(shape, "shape", Shape);
    return reply.readList(
      this.raw.overlaps_shape(raw, ...at(x, y), filterRow(filter)),
      reply.number,
    );
  }

  /** What is first along a line. */
  castRay(
    x: number,
    y: number,
    toX: number,
    toY: number,
    filter: Filter = Filter.ALL,
  ): CastHit | null {
    const pointer = this.raw.cast_ray(...line(x, y, toX, toY), filterRow(filter));
    return reply.readOptional(pointer, reply.castHit);
  }

  /** The first hit on each collider along a line, nearest first. */
  castRayAll(
    x: number,
    y: number,
    toX: number,
    toY: number,
    filter: Filter = Filter.ALL,
  ): CastHit[] {
    const pointer = this.raw.cast_ray_all(...line(x, y, toX, toY), filterRow(filter));
    return reply.readList(pointer, reply.castHit);
  }

  /** How far a shape could go along a line. */
  castShape(
    shape: Shape,
    x: number,
    y: number,
    toX: number,
    toY: number,
    filter: Filter = Filter.ALL,
  ): CastHit | null {
    const raw = rawOf(shape, "shape", Shape);
    const pointer = this.raw.cast_shape(raw, ...line(x, y, toX, toY), filterRow(filter));
    return reply.readOptional(pointer, reply.castHit);
  }

  /** Where a body touches something on one of its sides, and at what angle. */
  contact(id: Id, side: Side): Contact | null {
    const pointer = this.raw.contact(check.id(id), check.choice(side, "side", SIDES));
    return reply.readOptional(pointer, reply.contact);
  }

  /** The same for a hit of `castRay`. Ask before the world changes. */
  rayContact(hit: CastHit, filter: Filter = Filter.ALL): Contact | null {
    return reply.readOptional(
      this.raw.ray_contact(...parts(hit), filterRow(filter)),
      reply.contact,
    );
  }

  /** The same for a hit of `castShape`. */
  shapeContact(shape: Shape, hit: CastHit, filter: Filter = Filter.ALL): Contact | null {
    const raw = rawOf(shape, "shape", Shape);
    const pointer = this.raw.shape_contact(raw, ...parts(hit), filterRow(filter));
    return reply.readOptional(pointer, reply.contact);
  }
}
