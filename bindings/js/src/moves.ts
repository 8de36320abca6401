import { shares } from "./bounce.js";
import * as check from "./check.js";
import { Queries } from "./queries.js";
import * as reply from "./reply.js";
import { rawOf } from "./resource.js";
import { Shape } from "./shape.js";
import type { Bounce, Bounced, Id, Moved, MovedAlong, PlatformMoved, Point } from "./types.js";

const { finite } = check;

/** The moves of a `World`. On each tick, move the platforms and then the bodies. */
export abstract class Moves extends Queries {
  /** Moves a body by this tick's velocity, gravity included. Fractions add up. */
  moveBody(id: Id, vx: number, vy: number): Moved {
    const pointer = this.raw.move_body(check.id(id), finite(vx, "vx"), finite(vy, "vy"));
    return reply.read(pointer, reply.moved);
  }

  /** What `moveBody` would do. */
  previewMove(id: Id, vx: number, vy: number): Moved {
    const pointer = this.raw.preview_move(check.id(id), finite(vx, "vx"), finite(vy, "vy"));
    return reply.read(pointer, reply.moved);
  }

  /** For a bullet: follows the line, and stops at the first hit. */
  moveStraight(id: Id, vx: number, vy: number): Moved {
    const pointer = this.raw.move_straight(check.id(id), finite(vx, "vx"), finite(vy, "vy"));
    return reply.read(pointer, reply.moved);
  }

  /** For a ball: bounces off the true slope of what it meets, rolls, and comes to rest. */
  moveBouncing(id: Id, vx: number, vy: number, bounce: Bounce): Bounced {
    const pointer = this.raw.move_bouncing(
      check.id(id),
      finite(vx, "vx"),
      finite(vy, "vy"),
      ...shares(bounce),
    );
    return reply.read(pointer, reply.bounced);
  }

  /** Goes a distance along the ground, and turns the body's down on walls and in loops. */
  moveAlong(id: Id, speed: number): MovedAlong {
    return reply.read(this.raw.move_along(check.id(id), finite(speed, "speed")), reply.movedAlong);
  }

  /** The same without turning. */
  moveAlongFloor(id: Id, speed: number): MovedAlong {
    const pointer = this.raw.move_along_floor(check.id(id), finite(speed, "speed"));
    return reply.read(pointer, reply.movedAlong);
  }

  /** Moves a solid, a one-way or a sensor. Nothing stops it: it carries, pushes and crushes. */
  movePlatform(id: Id, vx: number, vy: number): PlatformMoved {
    const pointer = this.raw.move_platform(check.id(id), finite(vx, "vx"), finite(vy, "vy"));
    return reply.read(pointer, reply.platformMoved);
  }

  /** The same to a position, which can have a fraction. */
  movePlatformTo(id: Id, x: number, y: number): PlatformMoved {
    const pointer = this.raw.move_platform_to(check.id(id), finite(x, "x"), finite(y, "y"));
    return reply.read(pointer, reply.platformMoved);
  }

  /** Turns a platform about its origin, to this angle clockwise, by the shorter way round. */
  turnPlatformTo(id: Id, degrees: number): PlatformMoved {
    const pointer = this.raw.turn_platform_to(check.id(id), finite(degrees, "degrees"));
    return reply.read(pointer, reply.platformMoved);
  }

  /** Gives a platform a new shape. Riders rise and sink with its surface. */
  reshapePlatform(id: Id, shape: Shape): PlatformMoved {
    const pointer = this.raw.reshape_platform(check.id(id), rawOf(shape, "shape", Shape));
    return reply.read(pointer, reply.platformMoved);
  }

  /** Lets a body fall through the one-ways that it stands on, and says whether it can. */
  dropThrough(id: Id): boolean {
    return this.raw.drop_through(check.id(id));
  }

  /** Moves a body out of a solid, to the nearest free place within a radius. */
  unstick(id: Id, radius: number): Point | null {
    const pointer = this.raw.unstick(check.id(id), check.whole(radius, "radius", 0, 255));
    return reply.readOptional(pointer, reply.point);
  }
}
