//! Tiles collide where the editor draws them.

use pixelstep::Rect;
use pixelstep_levels::{Options, TileShape};
use serde_json::json;

use crate::ldtk::{any_layer, project};
use crate::rules::tile;
use crate::support::*;

#[test]
fn a_whole_tile_has_its_own_size_and_its_tilesets_offset() {
    let turned = (1 << 29 | 1).to_string();
    for (attributes, offset, gid, expected) in [
        (
            r#"tilewidth="12" tileheight="8""#,
            [0, 0],
            "1",
            [4, -4, 12, 8],
        ),
        (
            r#"tilewidth="12" tileheight="8""#,
            [0, 0],
            &turned,
            [4, -8, 8, 12],
        ),
        (r#"tilewidth="2" tileheight="1""#, [0, 0], "1", [4, 3, 2, 1]),
        (
            r#"tilewidth="4" tileheight="4""#,
            [1, -3],
            "1",
            [5, -3, 4, 4],
        ),
        (
            r#"tilewidth="8" tileheight="8" tilerendersize="grid""#,
            [0, 0],
            "1",
            [4, 0, 4, 4],
        ),
    ] {
        let [x, y] = offset;
        let tileset = format!(
            r#"<tileset firstgid="1" {attributes}><tileoffset x="{x}" y="{y}"/><image source="a.png"/></tileset>"#
        );
        let content = map(2, &(tileset + &layer("Ground", &format!("0,{gid}"))));
        let [x, y, width, height] = expected;
        let level = load(&content);
        assert_eq!(
            level.solid().bounds(),
            Some(Rect::new(x, y, width as u32, height as u32))
        );
        assert_eq!(level.solid().pixel_count(), (width * height) as u64);
        let by_cell = load_with(&content, &Options::default().with_shape(TileShape::Cell));
        assert_eq!(
            by_cell.unwrap().solid().bounds(),
            Some(Rect::new(4, 0, 4, 4))
        );
    }
}

#[test]
fn an_ldtk_tile_can_be_bigger_than_its_layers_cells() {
    let tiles =
        json!({"__gridSize": 2, "__tilesetDefUid": 2, "gridTiles": [{"px": [4, 0], "t": 0}]});
    let level = load(project(&[], &[any_layer("Ground", "Tiles", tiles)]));
    assert_eq!(level.solid().bounds(), Some(Rect::new(4, 0, 4, 4)));
}

#[test]
fn a_closed_line_is_filled_in_a_tile_but_not_in_a_map() {
    let line = |points| format!(r#"<object><polyline points="{points}"/></object>"#);
    let in_tile = |points| {
        let tile = tile(0, "", &objects("", &line(points)));
        counts(&load(map(1, &(tileset(&tile) + &layer("Ground", "1")))))[0]
    };
    assert_eq!(in_tile("0,0 4,0 4,4 0,4 0,0"), 16);
    assert_eq!(in_tile("0,0 4,0 4,4 0,4 0,0.3"), 16);
    assert_eq!(in_tile("0,0 4,0"), 4);
    let room = load(map(1, &objects("Walls", &line("0,0 4,0 4,4 0,4 0,0"))));
    assert!(room.solid().contains((2, 0)) && !room.solid().contains((2, 2)));
}

#[test]
fn an_endless_map_is_cut_down_to_what_is_in_it() {
    for (x, expected) in [
        (40, Rect::new(0, 0, 48, 4)),
        (90_000, Rect::new(90_000, 0, 8, 4)),
    ] {
        let level = load(map(25_000, &rectangles("Ground", &[[x, 0, 8, 4]])));
        assert_eq!((level.bounds(), counts(&level)), (expected, [32, 0]));
    }
    let apart = rectangles("Ground", &[[0, 0, 8, 4], [90_000, 0, 8, 4]]);
    refused(map(25_000, &apart), &["65536 px a side"]);
}
