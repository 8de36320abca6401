// The pictures, drawn in code so that the example needs no files.

import type Phaser from "phaser";

type Paint = (x: number, y: number) => string | false;

const ground =
  (top: (x: number) => number): Paint =>
  (x, y) =>
    y >= top(x) && (y < top(x) + 3 ? "#6abe30" : earth(x, y));
const earth = (x: number, y: number) => ((x * 7 + y * y * 3) % 23 === 0 ? "#6d4128" : "#8f563b");
const plank: Paint = (x, y) => y < 4 && (y === 3 || x % 16 === 15 ? "#8a6f30" : "#d9a066");
const ladder: Paint = (x, y) => x > 2 && x < 13 && (x < 5 || x > 10 || y % 4 === 1) && "#c7a55a";
const disc = (x: number, y: number, size: number) =>
  Math.hypot(x + 0.5 - size / 2, y + 0.5 - size / 2) < size / 2;

/** Each tile, by its character in the level. */
export const TILES: Record<string, Paint> = {
  "#": earth,
  "=": ground(() => 0),
  "/": ground((x) => 15 - x),
  "\\": ground((x) => x),
  u: ground((x) => 15 - (x >> 1)),
  U: ground((x) => 7 - (x >> 1)),
  "-": plank,
  H: ladder,
  T: (x, y) => plank(x, y) || ladder(x, y),
  G: (x, y) => x > 3 && x < 12 && (y % 8 === 0 || x === 4 || x === 11 ? "#595652" : "#9badb7"),
};

const SPRITES: Record<string, [width: number, height: number, paint: Paint]> = {
  tiles: [
    16 * Object.keys(TILES).length,
    16,
    (x, y) => Object.values(TILES)[x >> 4]?.(x % 16, y) ?? false,
  ],
  hero: [
    10,
    14,
    (x, y) => {
      if (y < 3) return (x > 0 || y > 0) && "#d95763";
      if (y < 7) return y === 4 && (x === 5 || x === 8) ? "#222034" : "#eec39a";
      return y < 12 ? "#306082" : (x < 4 || x > 5) && "#222034";
    },
  ],
  slime: [
    12,
    8,
    (x, y) => disc(x, y, 12) && (y === 4 && (x === 3 || x === 8) ? "#ffffff" : "#b04fc4"),
  ],
  crate: [16, 16, (x, y) => (x % 15 === 0 || y % 15 === 0 || x === y ? "#663931" : "#df8f46")],
  ball: [8, 8, (x, y) => disc(x, y, 8) && (y < 4 ? "#ffffff" : "#d95763")],
  coin: [8, 8, (x, y) => disc(x, y, 8) && (x === 4 && y > 1 && y < 6 ? "#df7126" : "#fbf236")],
  key: [
    12,
    6,
    (x, y) =>
      (x < 6
        ? disc(x, y, 6) && !disc(x - 2, y - 2, 2)
        : y === 2 || (y < 5 && y > 2 && x % 3 === 2)) && "#fbf236",
  ],
  lift: [48, 6, (_, y) => (y < 2 ? "#cbdbfc" : "#847e87")],
  flag: [12, 32, (x, y) => (x < 2 ? "#ffffff" : Math.abs(y - 5) < (12 - x) / 2 && "#d95763")],
};

export function drawTextures(textures: Phaser.Textures.TextureManager): void {
  for (const [name, [width, height, paint]] of Object.entries(SPRITES)) {
    const texture = textures.exists(name) ? null : textures.createCanvas(name, width, height);
    if (!texture) continue;
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        texture.context.fillStyle = paint(x, y) || "transparent";
        texture.context.fillRect(x, y, 1, 1);
      }
    }
    texture.refresh();
  }
}
