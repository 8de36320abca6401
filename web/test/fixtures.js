// Small levels of each format, in a folder of their own.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";

export const samples = join(import.meta.dirname, "..", "..", "levels");
export const folder = mkdtempSync(join(tmpdir(), "playground-"));
after(() => rmSync(folder, { recursive: true }));

/**
 * @param {string} name
 * @param {string | Uint8Array | object} content An object is saved as JSON.
 */
export function file(name, content) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  const isRaw = typeof content === "string" || content instanceof Uint8Array;
  writeFileSync(path, isRaw ? content : JSON.stringify(content));
  return path;
}

/** A room 192 px wide that fits on the screen, with the hero at 20, 80. */
export const room = file(
  "room.txt",
  `${`#${".".repeat(22)}#\n`.repeat(9)}#.@${".".repeat(20)}#\n${"#".repeat(24)}`,
);

export const ROCK = '<tileset name="rock" tilewidth="8" tileheight="8" tilecount="1"/>';

/**
 * A Tiled map that needs `../art/rock.tsx`.
 * @param {string} layer
 */
export function map(layer) {
  return `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" source="../art/rock.tsx"/>
  <layer name="${layer}" width="2" height="1"><data encoding="csv">1,1</data></layer>
  <layer name="Sky" width="2" height="1"><data encoding="csv">0,1</data></layer>
</map>`;
}

/**
 * A Tiled map of 8 px tiles. Its first layer is a floor, and each other has one tile.
 * @param {{layers?: string[], tileset?: string, picture?: string, width?: number}} how
 */
export function tiled({ layers = ["Ground", "Sky"], tileset, picture = "a.png", width = 8 } = {}) {
  const size = `width="${width}" height="4"`;
  const layer = (/** @type {string} */ name, /** @type {number} */ index) => {
    const has = (/** @type {number} */ cell) => (index ? cell === index : cell >= 3 * width);
    const cells = Array.from({ length: 4 * width }, (_, cell) => Number(has(cell)));
    return `<layer name="${name}" ${size}><data encoding="csv">${cells}</data></layer>`;
  };
  const own = `tilewidth="8" tileheight="8" tilecount="1"><image source="${picture}"/></tileset>`;
  return `<map orientation="orthogonal" ${size} tilewidth="8" tileheight="8">
  <tileset firstgid="1" ${tileset ? `source="${tileset}"/>` : own}
  ${layers.map(layer).join("\n")}
</map>`;
}

/**
 * A PNG whose lowest quarter is black.
 * @param {import("./browser.js").Player} player
 * @param {number[]} size
 */
export async function picture(player, ...size) {
  const bytes = await player.page.evaluate(async ([width = 1, height = 1]) => {
    const pen = new OffscreenCanvas(width, height).getContext("2d");
    pen?.fillRect(0, 0.75 * height, width, height);
    return [...new Uint8Array((await (await pen?.canvas.convertToBlob())?.arrayBuffer()) ?? [])];
  }, size);
  return new Uint8Array(bytes);
}

export const cave = file("game/maps/cave.tmx", map("Ground"));
export const rock = file("game/art/rock.tsx", ROCK);

/** An LDtk project, and the files of its levels Hill and Lake, whose one layers are named so too. */
export function ldtk() {
  const names = ["Hill", "Lake"];
  const levels = names.map((identifier, index) => ({
    identifier,
    worldX: 32 * index,
    worldY: 0,
    pxWid: 32,
    pxHei: 8,
  }));
  const parts = levels.map((level) => {
    const grid = { __type: "IntGrid", __gridSize: 8, __cWid: 4, __cHei: 1, layerDefUid: 1 };
    const layer = { ...grid, __identifier: `${level.identifier}Rock`, intGridCsv: [1, 1, 1, 1] };
    return file(`ldtk/world/${level.identifier}.ldtkl`, { ...level, layerInstances: [layer] });
  });
  const project = file("ldtk/world.ldtk", {
    worldLayout: "Free",
    defs: { layers: [{ uid: 1, intGridValues: [{ value: 1, identifier: "wall" }] }], tilesets: [] },
    levels: levels.map((level) => ({
      ...level,
      layerInstances: null,
      externalRelPath: `world/${level.identifier}.ldtkl`,
    })),
  });
  return { project, parts };
}

/** The folder of a GameMaker project with the rooms rOne and rTwo. In each, a player is on a wall. */
export function gameMaker(top = "maker", leftOut = "") {
  const link = (/** @type {string} */ kind, /** @type {string} */ name) => ({
    name,
    path: `${kind}/${name}/${name}.yy`,
  });
  /** @type {(kind: string, name: string, content: object) => {name: string, path: string}} */
  const asset = (kind, name, content) => {
    if (link(kind, name).path !== leftOut) file(`${top}/${link(kind, name).path}`, content);
    return link(kind, name);
  };
  const box = {
    bbox_left: 0,
    bbox_top: 0,
    bbox_right: 15,
    bbox_bottom: 15,
    collisionKind: 1,
    collisionTolerance: 0,
  };
  const sequence = { xorigin: 0, yorigin: 0 };
  const spriteId = asset("sprites", "sBox", { width: 16, height: 16, ...box, sequence });
  const flags = { solid: false, visible: true, spriteMaskId: null, parentObjectId: null };
  const objects = ["oWall", "oPlayer"].map((name) =>
    asset("objects", name, { spriteId, ...flags }),
  );
  const rooms = ["rOne", "rTwo"].map((name, index) => {
    const at = { x: 32 * index, scaleX: 1, scaleY: 1, rotation: 0 };
    const instances = objects.map((objectId, row) => ({ objectId, ...at, y: 48 - 16 * row }));
    const roomSettings = { Width: 64, Height: 64 };
    const layers = [{ name: "Instances", instances }];
    return asset("rooms", name, { resourceType: "GMRoom", roomSettings, layers });
  });
  file(`${top}/Game.yyp`, {
    resourceType: "GMProject",
    resources: [spriteId, ...objects, ...rooms].map((id) => ({ id })),
    RoomOrderNodes: rooms.map((roomId) => ({ roomId })),
  });
  return join(folder, top);
}

/** The folder of a Studio 1.4 project with one room, whose wall is at 16, 48. */
export function studio1() {
  const tags = (/** @type {Record<string, string | number>} */ values) =>
    Object.entries(values).reduce((xml, [tag, value]) => `${xml}<${tag}>${value}</${tag}>`, "");
  const box = {
    bbox_left: 0,
    bbox_top: 0,
    bbox_right: 15,
    bbox_bottom: 15,
    colkind: 1,
    coltolerance: 0,
  };
  const sprite = tags({ width: 16, height: 16, xorig: 0, yorigin: 0, ...box });
  const none = "&lt;undefined&gt;";
  const flags = { solid: 0, visible: -1, maskName: none, parentName: none };
  const instances = '<instance objName="oWall" x="16" y="48" scaleX="1" scaleY="1" rotation="0"/>';
  file("old/sprites/sBox.sprite.gmx", tags({ sprite }));
  file("old/objects/oWall.object.gmx", tags({ object: tags({ spriteName: "sBox", ...flags }) }));
  file("old/rooms/rOld.room.gmx", tags({ room: tags({ width: 64, height: 64, instances }) }));
  const assets = tags({
    sprites: tags({ sprite: "sprites\\sBox" }),
    objects: tags({ object: "objects\\oWall" }),
    rooms: tags({ room: "rooms\\rOld" }),
  });
  file("old/Old.project.gmx", tags({ assets }));
  return join(folder, "old");
}
