import * as check from "./check.js";
import { engine } from "./engine.js";
import * as reply from "./reply.js";
import type { Bounce, Point } from "./types.js";

/** @internal */
export function shares(how: Bounce): [number, number] {
  const { bounciness, friction = 0 } = check.options(how, "bounce", ["bounciness", "friction"]);
  return [check.between(bounciness, "bounciness", 0, 1), check.between(friction, "friction", 0, 1)];
}

/** What a velocity becomes when it meets a surface with a contact's normal, worked out in integers. */
export function bounce(normal: Point, vx: number, vy: number, how: Bounce): Point {
  const { x, y } = check.object(normal, "normal");
  const pointer = engine().bounce(
    check.finite(x, "normal.x"),
    check.finite(y, "normal.y"),
    check.finite(vx, "vx"),
    check.finite(vy, "vy"),
    ...shares(how),
  );
  return reply.read(pointer, reply.point);
}
