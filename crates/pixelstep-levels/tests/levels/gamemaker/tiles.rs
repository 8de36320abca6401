//! Tile layers.

use pixelstep::Rect;
use pixelstep_levels::{Options, TileShape};
use serde_json::{Value as Json, json};

use super::game::{Game, Generation, at, layer};
use crate::support::{assert_refused, assert_warns, counts, picture_of, roles, solid};

const MIRROR: i64 = 1 << 28;
const FLIP: i64 = 1 << 29;
const ROTATE: i64 = 1 << 30;
const INHERITED: i64 = 1 << 31;

/// Tile 1 has no symmetry, and tile 2 is full.
fn game(kind: u8) -> Game {
    let sheet = "....###.#### ....#...#### ........#### ........####";
    let tileset = json!({"spriteId": "sTiles", "tileWidth": 4, "tileHeight": 4, "out_columns": 2});
    let game = Game::new().sprite("sTiles", &[sheet], json!({"collisionKind": kind}));
    game.asset("tilesets", "tsMain", tileset)
}

/// Of one row.
fn tiles(name: &str, cells: &[i64]) -> Json {
    let tiles =
        json!({"SerialiseWidth": cells.len(), "SerialiseHeight": 1, "TileSerialiseData": cells});
    json!({"name": name, "tilesetId": "tsMain", "x": 0, "y": 0, "tiles": tiles})
}

fn compressed(width: usize, runs: &[i64]) -> Json {
    let tiles = json!({"SerialiseWidth": width, "SerialiseHeight": 1, "TileDataFormat": 1, "TileCompressedData": runs});
    json!({"name": "Collision", "tilesetId": "tsMain", "tiles": tiles})
}

#[test]
fn a_precise_tile_is_mirrored_flipped_and_then_turned() {
    let cells = [1, 1 | MIRROR, 1 | FLIP, 1 | ROTATE, 1 | MIRROR | ROTATE];
    let game = game(0).room("rOne", &[tiles("Collision", &cells)]);
    for generation in [Generation::Current, Generation::Studio2] {
        let level = game.save(generation).load(&Options::default()).unwrap();
        let expected = [
            "###..###......##....",
            "#......#.......#...#",
            "........#......#...#",
            "........###.......##",
        ];
        assert_eq!(
            picture_of(level.solid(), Rect::new(0, 0, 20, 4)),
            expected.join(" ")
        );
        assert_eq!(level.tile_size(), Some(4));
        assert_warns(&level, &[]);
    }
}

#[test]
fn other_tiles_are_whole_cells_unless_the_shape_option_says_alpha() {
    let room = [tiles("Collision", &[1, 2])];
    let shape = |shape| Options::default().with_shape(shape);
    let (plain, precise) = (game(1).room("rOne", &room), game(0).room("rOne", &room));
    let level = plain.load(&Options::default());
    assert_eq!(counts(&level), [32, 0]);
    assert_warns(&level, &["has 2 kinds of tile"]);
    assert_warns(&plain.load(&shape(TileShape::Cell)), &[]);
    assert_eq!(counts(&plain.load(&shape(TileShape::Alpha))), [20, 0]);
    assert_eq!(counts(&precise.load(&shape(TileShape::Cell))), [32, 0]);
}

#[test]
fn compressed_cells_are_runs_and_literals_of_either_sign() {
    let runs = [
        -2,
        2,
        3,
        -INHERITED,
        2 - INHERITED,
        MIRROR,
        0,
        -1,
        0,
        1,
        2 | INHERITED,
    ];
    let level = game(1)
        .room("rOne", &[compressed(7, &runs)])
        .load(&Options::default());
    assert_eq!(roles(&level), "##.#..#.");
}

#[test]
fn a_layer_has_an_offset_and_a_sheet_has_margins_and_gaps() {
    let tileset = json!({
        "spriteId": "sTiles", "tileWidth": 2, "tileHeight": 1,
        "tilexoff": 1, "tileyoff": 2, "tilehsep": 2, "tilevsep": 1,
    });
    let sheet = "####### ####### #..##.# ####### ##.####";
    let mut row = tiles("Collision", &[1, 2, 3]);
    (row["x"], row["y"]) = (json!(3), json!(5));
    let game = Game::new().sprite(
        "sTiles",
        &[sheet],
        json!({"collisionKind": 0, "bbox_left": 1, "bbox_top": 1}),
    );
    let level = game
        .asset("tilesets", "tsMain", tileset)
        .room("rOne", &[row])
        .load(&Options::default());
    assert_eq!(picture_of(level.solid(), Rect::new(3, 5, 6, 1)), ".##.##");
    assert_eq!(counts(&level), [4, 0]);
}

#[test]
fn a_layer_collides_by_its_name_or_its_groups() {
    let group =
        json!({"name": "Collisions", "layers": [tiles("Main", &[2]), tiles("Semi", &[0, 2])]});
    let layers = [
        group,
        tiles("Col", &[0, 0, 2]),
        tiles("Terrain", &[0, 0, 0, 2]),
        tiles("Colours", &[0, 0, 0, 0, 2]),
    ];
    let game = game(1).room("rOne", &layers);
    assert_eq!(roles(&game.load(&Options::default())), "#-#.....");
    assert_eq!(roles(&game.load(&solid("layer:Terrain"))), "...#....");
    assert_eq!(roles(&game.load(&solid("layer:Collisions"))), "##......");
    assert_eq!(roles(&game.load(&solid("tile:2"))), "#####...");
}

#[test]
fn tiles_named_as_ground_are_a_guess_where_there_is_no_other() {
    let walls = || tiles("WallTiles", &[2]);
    let level = game(1)
        .room("rOne", &[walls(), tiles("Collision", &[0])])
        .load(&Options::default());
    assert_eq!(roles(&level), "#.......");
    assert_warns(&level, &["--keep-defaults --solid layer:WallTiles"]);
    let room = [walls(), layer("Instances", &[at("oWall", [4, 0])])];
    assert_eq!(
        roles(&game(1).room("rOne", &room).load(&Options::default())),
        ".#......"
    );
}

#[test]
fn beside_collision_tiles_a_loose_name_is_always_a_guess() {
    let zones = layer(
        "Instances",
        &[at("oCollisionZone", [4, 0]), at("oCollisionZone", [8, 0])],
    );
    let game = game(1)
        .object("oCollisionZone", json!({}))
        .room("rOne", &[tiles("Collision", &[2]), zones]);
    assert_warns(&game.load(&Options::default()), &["class:oCollisionZone"]);
}

#[test]
fn a_missing_tile_set_matters_only_to_a_layer_that_collides() {
    let room = [
        tiles("Art", &[2]),
        layer("Instances", &[at("oWall", [4, 0])]),
    ];
    let saved = game(1)
        .room("rOne", &room)
        .save(Generation::Current)
        .without("tilesets/tsMain/tsMain.yy");
    assert_eq!(
        roles(&saved.load(&solid("class:oWall")).unwrap()),
        ".#......"
    );
    assert_refused(
        saved.load(&solid("layer:Art")),
        &["cannot read the tile set", "tsMain.yy"],
    );
}

#[test]
fn damaged_cells_are_refused() {
    let load = |layer| {
        game(1)
            .room("rOne", &[layer])
            .save(Generation::Current)
            .load(&Options::default())
    };
    assert_refused(
        load(compressed(3, &[-2, 1])),
        &["expected 3 x 1 = 3 cells", "has 2", "rOne.yy: line"],
    );
    assert_refused(load(compressed(3, &[3, 1, 1])), &["has 2"]);
    assert_refused(load(compressed(3, &[-2_000_000_000, 1])), &["has more"]);
    assert_refused(
        load(compressed(3, &[-3, 1 << 32])),
        &["not a 32-bit whole number"],
    );
    assert_refused(load(compressed(1 << 30, &[])), &["over the limit"]);
    let mut newer = compressed(1, &[1, 1]);
    newer["tiles"]["TileDataFormat"] = json!(2);
    assert_refused(load(newer), &["newer format"]);
}

#[test]
fn a_turned_tile_that_is_not_square_is_stretched_to_its_cell() {
    let game = Game::new()
        .sprite(
            "sTiles",
            &["....#### ........"],
            json!({"collisionKind": 0}),
        )
        .asset(
            "tilesets",
            "tsMain",
            json!({"spriteId": "sTiles", "tileWidth": 4, "tileHeight": 2}),
        );
    let level = game
        .room("rOne", &[tiles("Collision", &[1 | ROTATE])])
        .load(&Options::default());
    assert_eq!(level.solid().bounds(), Some(Rect::new(2, 0, 2, 2)));
}

#[test]
fn a_tile_set_with_no_sprite_does_not_collide() {
    let tileset = json!({"spriteId": null, "tileWidth": 4, "tileHeight": 4});
    let room = [
        tiles("Collision", &[1]),
        layer("Instances", &[at("oWall", [8, 0])]),
    ];
    let game = Game::new()
        .asset("tilesets", "tsMain", tileset)
        .room("rOne", &room);
    let level = game.load(&Options::default());
    assert_eq!(roles(&level), "..#.....");
    assert_warns(&level, &["has no sprite"]);
}
