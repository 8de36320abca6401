import * as Phaser from "phaser";
import * as check from "../check.js";
import { borrow } from "../resource.js";
import { Shape } from "../shape.js";
import type { Id, Point, Rect, Side } from "../types.js";
import type { FitOptions } from "./fit.js";
import { Platform, type PlatformOptions } from "./platform.js";
import type { Space } from "./space.js";
import { stamp, TILE_SHAPES } from "./stamp.js";

type Tile = Phaser.Tilemaps.Tile;
export type TileLayer = Phaser.Tilemaps.TilemapLayer | Phaser.Tilemaps.TilemapGPULayer;

export interface TilesOptions extends Omit<PlatformOptions, keyof FitOptions> {
  /**
   * Which pixels of a tile count. `"outline"`, the default, is what Tiled's collision editor gave
   * it, or else its whole cell.
   */
  shape?: (typeof TILE_SHAPES)[number];
  /** Which tiles count. The default is those that collide, or for a sensor all. */
  where?: (tile: Tile) => boolean;
}

/** The way that a tile stops a body if it has each of `collideUp`, `Down`, `Left` and `Right`. */
const STOPS: Side[] = ["bottom", "top", "right", "left"];
const ALL_SIDES = 0b1111;
/** Phaser tells no one of a changed tile. So many are looked at each frame, and those near bodies. */
const CELLS_A_FRAME = 16_384;

/** The size of a layer's cells in the world, and how far a tile can reach beyond its own. */
function measure(layer: TileLayer): { cell: Point; margin: number } {
  const { baseTileWidth, baseTileHeight, orientation, name } = layer.layer;
  const cell = { x: baseTileWidth * layer.scaleX, y: baseTileHeight * layer.scaleY };
  const isWhole = (size: number) => Number.isInteger(size) && size > 0;
  if (
    orientation !== Phaser.Tilemaps.Orientation.ORTHOGONAL ||
    layer.rotation !== 0 ||
    !isWhole(cell.x) ||
    !isWhole(cell.y)
  ) {
    throw new Error(
      `the layer "${name}" must be orthogonal and upright, with cells of whole pixels`,
    );
  }
  const scale = Math.max(layer.scaleX, layer.scaleY);
  const reach = layer.tilemap.tilesets.map(
    (it) => Math.max(it.tileWidth, it.tileHeight) * 1.25 * scale + it.tileOffset.length(),
  );
  return { cell, margin: Math.ceil(Math.max(0, ...reach)) };
}

/** A tilemap's layer as scenery. It follows changes to the tiles, and moves if the layer does. */
export class Tiles extends Platform<TileLayer> {
  #cell: Point;
  #margin: number;
  #scale: Point;
  #source: (typeof TILE_SHAPES)[number];
  #where: (tile: Tile) => boolean;
  #hasSides: boolean;
  /** A number for how each cell's tile looked when it was stamped. It is 0 where there is none. */
  #looks: Float64Array;
  #stamps = new Map<number, Shape>();
  #hasOverhang = false;
  /** The one-ways of the tiles that collide only on some sides. */
  #oneWays = new Map<Side, Id>();
  #nextRow = 0;

  /** @internal */
  constructor(
    space: Space,
    layer: TileLayer,
    { shape = "outline", where, ...options }: TilesOptions,
  ) {
    check.choice(shape, "shape", TILE_SHAPES);
    if (where !== undefined) check.callback(where, "where");
    const [{ cell, margin }, { width, height }] = [measure(layer), layer.layer];
    const blank = Shape.empty(width * cell.x + 2 * margin, height * cell.y + 2 * margin);
    const frame = borrow(blank, (it) => it.withOrigin(margin, margin));
    super(space, layer, { ...options, shape: frame });
    frame.free();
    [this.#cell, this.#margin, this.#source] = [cell, margin, shape];
    this.#scale = { x: layer.scaleX, y: layer.scaleY };
    this.#where = where ?? ((tile) => options.kind === "sensor" || tile.collides);
    this.#hasSides = (options.kind ?? "solid") === "solid";
    this.#looks = new Float64Array(width * height);
    try {
      this.refresh();
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  /** Takes in every changed tile now, as before a query. Otherwise that waits for the next frame. */
  refresh(): this {
    const { width, height } = this.gameObject.layer;
    this.#scan({ x: 0, y: 0, width, height });
    return this;
  }

  /** @internal */
  override beginFrame(): void {
    const { layer, scaleX, scaleY, rotation } = this.gameObject;
    if (scaleX !== this.#scale.x || scaleY !== this.#scale.y || rotation !== 0) {
      throw new Error(
        `the layer "${layer.name}" was scaled or turned after pixelstep was given it`,
      );
    }
    super.beginFrame();
    const rows = Math.min(Math.ceil(CELLS_A_FRAME / layer.width), layer.height);
    this.#scan({ x: 0, y: this.#nextRow, width: layer.width, height: rows });
    this.#nextRow = this.#nextRow + rows < layer.height ? this.#nextRow + rows : 0;
    if (rows === layer.height) return;
    for (const member of this.space.members) {
      if (member instanceof Platform) continue;
      const reach = this.#margin + member.velocity.length() / 10;
      this.#scan(this.#cellsNear(member.bounds, reach));
    }
  }

  #cellsNear({ x, y, width, height }: Rect, reach: number): Rect {
    const [left, top] = [x - this.now.x, y - this.now.y];
    const first = {
      x: Math.floor((left - reach) / this.#cell.x),
      y: Math.floor((top - reach) / this.#cell.y),
    };
    return {
      ...first,
      width: Math.ceil((left + width + reach) / this.#cell.x) - first.x,
      height: Math.ceil((top + height + reach) / this.#cell.y) - first.y,
    };
  }

  #forEach(cells: Rect, visit: (column: number, row: number, index: number) => void): void {
    const { width, height } = this.gameObject.layer;
    const [right, bottom] = [
      Math.min(cells.x + cells.width, width),
      Math.min(cells.y + cells.height, height),
    ];
    for (let row = Math.max(cells.y, 0); row < bottom; row++) {
      for (let column = Math.max(cells.x, 0); column < right; column++)
        visit(column, row, row * width + column);
    }
  }

  /** All that decides a tile's pixels, as one number, whose lowest bits are its colliding sides. */
  #look(tile: Tile | null | undefined): number {
    if (!tile || tile.index < 0 || !this.#where(tile)) return 0;
    const flags =
      +tile.collideUp |
      (+tile.collideDown << 1) |
      (+tile.collideLeft << 2) |
      (+tile.collideRight << 3);
    const degrees = Math.round(Phaser.Math.RadToDeg(tile.rotation) + 720) % 360;
    const turn = (degrees << 2) | (+tile.flipX << 1) | +tile.flipY;
    return (tile.index * 2048 + turn) * 16 + ((this.#hasSides && flags) || ALL_SIDES);
  }

  #scan(cells: Rect): void {
    const { data } = this.gameObject.layer;
    this.#forEach(cells, (column, row, index) => {
      const tile = data[row]?.[column];
      const [old, look] = [this.#looks[index] as number, this.#look(tile)];
      if (look === old) return;
      if (tile && look !== 0 && !this.#stamps.has(look)) this.#learn(look, tile);
      this.#paint("carve", column, row, old);
      this.#looks[index] = look;
      // The old tile may have taken a part of its neighbours with it.
      const reach =
        old !== 0 && this.#hasOverhang
          ? Math.ceil(this.#margin / Math.min(this.#cell.x, this.#cell.y))
          : 0;
      const around = {
        x: column - reach,
        y: row - reach,
        width: 2 * reach + 1,
        height: 2 * reach + 1,
      };
      this.#forEach(around, (x, y, near) => this.#paint("fill", x, y, this.#looks[near] as number));
    });
  }

  #learn(look: number, tile: Tile): void {
    const shape = stamp(tile, this.#source, this.#scale.x, this.#scale.y);
    const { x, y, width, height } = shape.frame;
    this.#hasOverhang ||= x < 0 || y < 0 || x + width > this.#cell.x || y + height > this.#cell.y;
    this.#stamps.set(look, shape);
  }

  #paint(how: "fill" | "carve", column: number, row: number, look: number): void {
    const shape = this.#stamps.get(look);
    if (!shape) return;
    const [sides, { x, y }] = [look % 16, this.#corner(column, row)];
    const stops = STOPS.filter((_, bit) => (sides >> bit) & 1);
    const ids = sides === ALL_SIDES ? [this.id] : stops.map((down) => this.#oneWay(down));
    for (const id of ids) this.space.world[how](id, shape, x, y);
  }

  #corner(column: number, row: number): Point {
    return { x: this.now.x + column * this.#cell.x, y: this.now.y + row * this.#cell.y };
  }

  #oneWay(down: Side): Id {
    const { world, byId } = this.space;
    let id = this.#oneWays.get(down);
    if (id === undefined) {
      const { x, y, frame, tag, layers, mask, surfaceSpeed, enabled } = world.collider(this.id);
      const blank = borrow(Shape.empty(frame.width, frame.height), (it) =>
        it.withOrigin(x - frame.x, y - frame.y),
      );
      id = borrow(blank, (it) =>
        world.addOneWay(it, { x, y, tag, layers, mask, surfaceSpeed, enabled, down }),
      );
      world.attach(id, this.id);
      this.#oneWays.set(down, id);
      this.ids.push(id);
      byId.set(id, this);
    }
    return id;
  }

  /** Its tiles that have a pixel in an area of the world. */
  tilesIn(area: Rect): Tile[] {
    const [left, top, width, height] = check.rect(area, "area");
    const tiles: Tile[] = [];
    this.#forEach(
      this.#cellsNear(area, this.#hasOverhang ? this.#margin : 0),
      (column, row, index) => {
        const [tile, { x, y }] = [
          this.gameObject.layer.data[row]?.[column],
          this.#corner(column, row),
        ];
        const spans = this.#stamps
          .get(this.#looks[index] as number)
          ?.rowSpans({ x: left - x, y: top - y, width, height });
        if (spans?.length && this.#look(tile) !== 0) tiles.push(tile as Tile);
      },
    );
    return tiles;
  }

  override destroy(): void {
    for (const shape of this.#stamps.values()) shape.free();
    super.destroy();
  }
}
