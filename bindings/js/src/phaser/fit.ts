// The shape of a game object.

import type * as Phaser from "phaser";
import * as check from "../check.js";
import { borrow } from "../resource.js";
import { Shape } from "../shape.js";
import type { Point, Rect } from "../types.js";

/** A sprite, an image, a rectangle, a zone, or any other game object with a place and a size. */
export type Placed = Phaser.GameObjects.GameObject &
  Pick<
    Phaser.GameObjects.Sprite,
    "x" | "y" | "rotation" | "scaleX" | "scaleY" | "width" | "height" | "originX" | "originY"
  >;

export const OUTLINES = ["box", "ellipse", "alpha"] as const;

/** Sizes are in the pixels of the texture, and are scaled with the game object, as in Arcade. */
export interface FitOptions {
  /**
   * `"alpha"` is the opaque pixels of its present frame. A `Shape` has its origin at the game
   * object's position, and is never scaled. The default is `"box"`.
   */
  shape?: (typeof OUTLINES)[number] | Shape;
  /** The default is the game object's. */
  width?: number;
  height?: number;
  /** From the game object's top-left corner. The default puts it in the middle. */
  offsetX?: number;
  offsetY?: number;
}

/** The opaque pixels of an area of a picture. */
export function opaque(image: unknown, { x, y, width, height }: Rect): Shape {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  context.drawImage(image as CanvasImageSource, x, y, width, height, 0, 0, width, height);
  return Shape.fromImageData(context.getImageData(0, 0, width, height));
}

/** The whole pixels that a part of a texture covers on one axis, counted from the position. */
function span(offset: number, size: number, origin: number, scale: number) {
  const edge = Math.min((offset - origin) * scale, (offset + size - origin) * scale);
  const start = Math.ceil(edge - 1e-9);
  const length = Math.max(1, Math.round(size * Math.abs(scale)));
  /** The texture's pixel at one of those. */
  const source = (at: number) => Math.floor((edge + at + 0.5) / scale + origin);
  return { start, length, remainder: start - edge, source };
}

/**
 * A shape for the object as it is drawn now. The object is `remainder` past its collider's position,
 * so that its edges are on whole pixels even if its origin is not.
 */
export function fit(object: Placed, options: FitOptions): { shape: Shape; remainder: Point } {
  const { shape = "box", width = object.width, height = object.height } = options;
  if (shape instanceof Shape) return { shape: shape.clone(), remainder: { x: 0, y: 0 } };
  check.choice(shape, "shape", OUTLINES);
  const size = (value: number, name: string) => check.between(value, name, 0.5, 65_536);
  const { offsetX = Math.floor((object.width - size(width, "width")) / 2) } = options;
  const { offsetY = Math.floor((object.height - size(height, "height")) / 2) } = options;
  const x = span(
    check.finite(offsetX, "offsetX"),
    size(width, "width"),
    object.originX * object.width,
    object.scaleX,
  );
  const y = span(
    check.finite(offsetY, "offsetY"),
    size(height, "height"),
    object.originY * object.height,
    object.scaleY,
  );
  const whole =
    shape === "alpha"
      ? borrow(picture(object), (pixels) =>
          Shape.fromFn(x.length, y.length, (across, down) =>
            pixels.contains(x.source(across), y.source(down)),
          ),
        )
      : Shape[shape === "box" ? "rect" : shape](x.length, y.length);
  return {
    shape: borrow(whole, (it) => it.withOrigin(-x.start, -y.start)),
    remainder: { x: x.remainder, y: y.remainder },
  };
}

/** The opaque pixels of an object's frame, with its trim and its flips. */
function picture(object: Placed): Shape {
  const { frame, flipX, flipY } = object as Partial<Phaser.GameObjects.Sprite>;
  if (
    !frame ||
    frame.source.isGLTexture ||
    frame.source.isRenderTexture ||
    object.type === "TileSprite"
  ) {
    throw new TypeError(
      `an "alpha" shape needs a sprite or an image with a picture, not this ${object.type}`,
    );
  }
  const area = { x: frame.cutX, y: frame.cutY, width: frame.cutWidth, height: frame.cutHeight };
  let shape = Shape.empty(frame.realWidth, frame.realHeight);
  borrow(opaque(frame.source.image, area), (trimmed) => shape.fill(trimmed, frame.x, frame.y));
  if (flipX) shape = borrow(shape, (it) => it.flippedX());
  return flipY ? borrow(shape, (it) => it.flippedY()) : shape;
}
