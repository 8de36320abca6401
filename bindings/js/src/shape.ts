import * as check from "./check.js";
import { type Engine, engine } from "./engine.js";
import type { Shape as Raw } from "./generated/core.js";
import * as reply from "./reply.js";
import { borrow, Resource, rawOf } from "./resource.js";
import type { Point, Rect } from "./types.js";

const MAX_SHAPE_SIZE = 65_536;
/** The most pixels that pass through memory as a byte each. */
const MAX_BYTES = 2 ** 28;

function size(width: number, height: number): [number, number] {
  const side = (value: number, name: string) => check.whole(value, name, 1, MAX_SHAPE_SIZE);
  return [side(width, "width"), side(height, "height")];
}

function area(width: number, height: number): number {
  size(width, height);
  return check.whole(width * height, "width * height", 1, MAX_BYTES);
}

/** What a canvas's `getImageData` gives: four bytes for each pixel, of which alpha is the last. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray | Uint8Array;
}

/**
 * A set of pixels in a rectangular frame. A collider's position is where its shape's origin is. A
 * world keeps its own copy, so you can free a shape once it is added. Copies share their pixels.
 */
export class Shape extends Resource {
  /** @internal */
  static override label = "Shape";

  private constructor(raw: Raw) {
    super(raw);
  }

  /** @internal */
  static of(raw: Raw): Shape {
    return new Shape(raw);
  }

  /** @internal */
  get raw(): Raw {
    return this.held as Raw;
  }

  /** @internal */
  protected override carry(raw: Raw, _: Engine, to: Engine): Raw {
    return to.Shape.load(raw.save());
  }

  static rect(width: number, height: number): Shape {
    return new Shape(engine().Shape.rect(...size(width, height)));
  }

  static ellipse(width: number, height: number): Shape {
    return new Shape(engine().Shape.ellipse(...size(width, height)));
  }

  /** A frame with no pixels yet. */
  static empty(width: number, height: number): Shape {
    return new Shape(engine().Shape.empty(...size(width, height)));
  }

  /** The pixels whose centres are inside a polygon, or on its edge. It can be concave. */
  static polygon(corners: readonly (Point | readonly [number, number])[]): Shape {
    const numbers = check.list(corners, "corners", check.point).flat();
    return new Shape(engine().Shape.polygon(Int32Array.from(numbers)));
  }

  /** A picture of `#` and `.`, with a line for each row. */
  static fromText(text: string): Shape {
    return new Shape(engine().Shape.from_text(check.text(text, "text")));
  }

  /** The pixels that are at least half opaque (128). `alpha` has a byte for each, in reading order. */
  static fromAlpha(
    width: number,
    height: number,
    alpha: Uint8Array | Uint8ClampedArray | ArrayBuffer | readonly number[],
  ): Shape {
    area(width, height);
    const bytes = Array.isArray(alpha)
      ? Uint8Array.from(alpha, (it) => check.whole(it, "alpha", 0, 255))
      : check.bytes(alpha, "alpha");
    return new Shape(engine().Shape.from_alpha(width, height, bytes));
  }

  /** The pixels of an `ImageData` that are at least half opaque. */
  static fromImageData(image: Pixels): Shape {
    const { width, height, data } = check.object(image, "image");
    const [count, bytes] = [area(width, height), check.bytes(data, "image.data")];
    if (bytes.length !== 4 * count) {
      throw new RangeError(`${bytes.length} bytes are not ${width}x${height} pixels of RGBA`);
    }
    const alpha = new Uint8Array(count);
    for (let index = 0; index < count; index++) alpha[index] = bytes[4 * index + 3] as number;
    return Shape.fromAlpha(width, height, alpha);
  }

  /** The pixels for which `hasPixel` is true. */
  static fromFn(width: number, height: number, hasPixel: (x: number, y: number) => boolean): Shape {
    check.callback(hasPixel, "hasPixel");
    const alpha = new Uint8Array(area(width, height));
    for (let y = 0, index = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        alpha[index++] = check.flag(hasPixel(x, y), "hasPixel(x, y)") ? 255 : 0;
      }
    }
    return Shape.fromAlpha(width, height, alpha);
  }

  /** One shape from a grid of smaller ones. Each tile's origin is at its cell's top-left corner. */
  static fromTiles(
    columns: number,
    rows: number,
    cell: { width: number; height: number },
    tile: (column: number, row: number) => Shape | null | undefined,
  ): Shape {
    const [width, height] = size(check.object(cell, "cell").width, cell.height);
    check.whole(
      check.whole(columns, "columns") * check.whole(rows, "rows"),
      "columns * rows",
      1,
      MAX_BYTES,
    );
    check.callback(tile, "tile");
    const shape = Shape.empty(columns * width, rows * height);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const brush = tile(column, row);
        if (brush === null || brush === undefined) continue;
        shape.raw.fill(rawOf(brush, "tile(column, row)", Shape), column * width, row * height);
      }
    }
    return shape;
  }

  get width(): number {
    return this.frame.width;
  }

  get height(): number {
    return this.frame.height;
  }

  /** Where the origin is, from the frame's top-left corner. */
  get origin(): Point {
    const { x, y } = this.frame;
    return { x: 0 - x, y: 0 - y };
  }

  /** The frame, counted from the origin. It never grows. */
  get frame(): Rect {
    return reply.read(this.raw.frame(), reply.rect);
  }

  /** The rectangle round its pixels, or null if it has none. */
  get bounds(): Rect | null {
    return reply.readOptional(this.raw.bounds(), reply.rect);
  }

  get pixelCount(): number {
    return this.raw.pixel_count();
  }

  /** Whether it has this pixel, counted from the origin. */
  contains(x: number, y: number): boolean {
    return this.raw.contains(check.pixel(x, "x"), check.pixel(y, "y"));
  }

  clone(): Shape {
    return new Shape(this.raw.copy());
  }

  /** A copy with its origin there. Put a character's between its feet. */
  withOrigin(x: number, y: number): Shape {
    return new Shape(this.raw.with_origin(check.pixel(x, "x"), check.pixel(y, "y")));
  }

  /** A copy that is mirrored left to right. An origin that was set is mirrored with it. */
  flippedX(): Shape {
    return new Shape(this.raw.flipped_x());
  }

  flippedY(): Shape {
    return new Shape(this.raw.flipped_y());
  }

  /** A copy that is turned clockwise about its origin. */
  rotated(degrees: number): Shape {
    return new Shape(this.raw.rotated(check.finite(degrees, "degrees")));
  }

  /** Adds the pixels of a brush that are within the frame, and says how many are new. */
  fill(brush: Shape, x: number, y: number): number {
    return this.#paint("fill", brush, x, y);
  }

  /** Removes the pixels of a brush, and says how many went. */
  carve(brush: Shape, x: number, y: number): number {
    return this.#paint("carve", brush, x, y);
  }

  #paint(how: "fill" | "carve", brush: Shape, x: number, y: number): number {
    // A copy, as the brush may be this very shape.
    return borrow(rawOf(brush, "brush", Shape).copy(), (copy) =>
      this.raw[how](copy, check.pixel(x, "x"), check.pixel(y, "y")),
    );
  }

  /** The runs of pixels in each row, of the whole shape or of an area, as for drawing it. */
  rowSpans(area: Rect = this.frame): Rect[] {
    return reply.readList(this.raw.row_spans_in(...check.rect(area, "area")), reply.rect);
  }

  /** Closed loops of corners: clockwise round pixels, and anticlockwise round holes. */
  outline(): Point[][] {
    return reply.readList(this.raw.outline(), () => reply.list(reply.point));
  }
}
