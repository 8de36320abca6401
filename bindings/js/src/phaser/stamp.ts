// The pixels of one tile, as Phaser draws it.

import * as Phaser from "phaser";
import { borrow } from "../resource.js";
import { Shape } from "../shape.js";
import { opaque } from "./fit.js";

export const TILE_SHAPES = ["outline", "cell", "alpha"] as const;
type TileShape = (typeof TILE_SHAPES)[number];
type Tileset = Phaser.Tilemaps.Tileset;
type Outline = Phaser.Types.Tilemaps.TiledObject;

/** One object of Tiled's collision editor, with its origin at the tile's corner. Points have none. */
function outlined(outline: Outline, tile: string): Shape | null {
  const { x = 0, y = 0, width = 0, height = 0, rotation = 0 } = outline;
  if (outline.polyline) throw new Error(`${tile} has an open line as its collision: close it`);
  if (!outline.polygon && (Math.round(width) < 1 || Math.round(height) < 1)) return null;
  if (outline.ellipse) {
    const upright = Shape.ellipse(Math.round(width), Math.round(height));
    return borrow(
      borrow(upright, (it) => it.rotated(rotation)),
      (it) => it.withOrigin(it.origin.x - Math.round(x), it.origin.y - Math.round(y)),
    );
  }
  const box = [
    { x: 0, y: 0 },
    { x: width, y: 0 },
    { x: width, y: height },
    { x: 0, y: height },
  ];
  const corners = (outline.polygon ?? box).map((corner) => {
    const turned = new Phaser.Math.Vector2(corner).rotate(Phaser.Math.DegToRad(rotation));
    return { x: Math.round(x + turned.x), y: Math.round(y + turned.y) };
  });
  const isFlat = (axis: "x" | "y") => corners.every((it) => it[axis] === corners[0]?.[axis]);
  return isFlat("x") || isFlat("y") ? null : Shape.polygon(corners);
}

/** A tile as it is in its tileset. */
function upright(tileset: Tileset, index: number, source: TileShape): Shape {
  const { tileWidth: width, tileHeight: height } = tileset;
  const name = `tile ${index - tileset.firstgid} of the tileset "${tileset.name}"`;
  if (source === "alpha") {
    const corner = tileset.getTileTextureCoordinates(index) as { x: number; y: number } | null;
    if (!tileset.image || !corner)
      throw new Error(`${name} has no image: call \`addTilesetImage\``);
    return opaque(tileset.image.getSourceImage(), { ...corner, width, height });
  }
  const group = tileset.getTileCollisionGroup(index) as { objects?: Outline[] } | null;
  const outlines = source === "outline" ? (group?.objects ?? []) : [];
  const pieces = outlines.flatMap((outline) => outlined(outline, name) ?? []);
  if (pieces.length === 0) return Shape.rect(width, height);
  const shape = Shape.empty(width, height);
  for (const piece of pieces) borrow(piece, (it) => shape.fill(it, 0, 0));
  return shape;
}

/** A tile flipped, turned and scaled, with its origin at its cell's top-left corner. */
export function stamp(
  tile: Phaser.Tilemaps.Tile,
  source: TileShape,
  scaleX: number,
  scaleY: number,
): Shape {
  const tileset =
    tile.tileset ?? tile.tilemap?.tilesets.find((it) => it.containsTileIndex(tile.index));
  if (!tileset) throw new Error(`no tileset has the tile ${tile.index} at ${tile.x}, ${tile.y}`);
  const [halfX, halfY] = [tileset.tileWidth / 2, tileset.tileHeight / 2];
  const [cos, sin] = [Math.cos, Math.sin].map((it) => Number(it(tile.rotation).toFixed(9))) as [
    number,
    number,
  ];
  const reachX = Math.abs(halfX * cos) + Math.abs(halfY * sin);
  const reachY = Math.abs(halfX * sin) + Math.abs(halfY * cos);
  const [left, top] = [
    Math.floor((halfX - reachX) * scaleX),
    Math.floor((halfY - reachY) * scaleY),
  ];
  const size = [
    Math.ceil((halfX + reachX) * scaleX) - left,
    Math.ceil((halfY + reachY) * scaleY) - top,
  ] as const;
  const drawn = borrow(upright(tileset, tile.index, source), (pixels) =>
    Shape.fromFn(...size, (column, row) => {
      const [x, y] = [(left + column + 0.5) / scaleX - halfX, (top + row + 0.5) / scaleY - halfY];
      const across = (x * cos + y * sin) * (tile.flipX ? -1 : 1);
      const down = (y * cos - x * sin) * (tile.flipY ? -1 : 1);
      return pixels.contains(Math.floor(halfX + across), Math.floor(halfY + down));
    }),
  );
  const { x, y } = tileset.tileOffset;
  return borrow(drawn, (it) => it.withOrigin(Math.round(x) - left, Math.round(y) - top));
}
