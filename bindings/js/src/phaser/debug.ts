import type * as Phaser from "phaser";
import { borrow } from "../resource.js";
import type { Kind } from "../types.js";
import type { Space } from "./space.js";

const COLORS: Record<Kind, number> = {
  solid: 0xff00ff,
  oneWay: 0xffff00,
  sensor: 0x00ffff,
  body: 0x00ff00,
  solidBody: 0xff8000,
  pushableBody: 0xff8000,
};

/** Tints every pixel that collides, as far as a camera sees. */
export function drawDebug(
  graphics: Phaser.GameObjects.Graphics,
  space: Space,
  blend: number,
): void {
  const { world } = space;
  graphics.clear();
  for (const camera of graphics.scene.cameras.cameras) {
    // The camera has yet to move for this frame.
    const { x, y, width, height } = camera.worldView;
    const view = {
      x: Math.floor(x) - 32,
      y: Math.floor(y) - 32,
      width: Math.ceil(width) + 64,
      height: Math.ceil(height) + 64,
    };
    for (const id of world.overlapsRect(view)) {
      const [at, lag] = [world.collider(id), space.find(id)?.lag(blend) ?? { x: 0, y: 0 }];
      const area = { ...view, x: view.x - at.x, y: view.y - at.y };
      graphics.fillStyle(COLORS[at.kind], 0.45);
      for (const span of borrow(world.shape(id), (shape) => shape.rowSpans(area))) {
        graphics.fillRect(at.x + lag.x + span.x, at.y + lag.y + span.y, span.width, span.height);
      }
    }
  }
}
