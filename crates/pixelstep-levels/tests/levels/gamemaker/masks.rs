//! Where an instance's pixels are.

use pixelstep::{Point, Rect};
use pixelstep_levels::{Level, Options};
use serde_json::{Value as Json, json};

use super::game::{GENERATIONS, Game, at, instance};
use crate::support::{assert_warns, picture_of};

/// It has no symmetry.
const FLAG: &str = "###. #... #... ....";

fn game(frames: &[&str], sprite: Json, pose: Json) -> Game {
    let game = Game::new().sprite("sBlock", frames, sprite);
    game.with(&[instance("oWall", [8, 8], pose)])
}

/// The corner of the solid pixels, and their picture.
fn pixels(level: &Level) -> (Point, String) {
    let bounds = level.solid().bounds().unwrap();
    (
        (bounds.x, bounds.y).into(),
        picture_of(level.solid(), bounds),
    )
}

#[track_caller]
fn assert_everywhere(game: &Game, corner: (i32, i32), picture: &str) {
    for generation in GENERATIONS {
        let level = game.save(generation).load(&Options::default()).unwrap();
        assert_eq!(
            pixels(&level),
            (corner.into(), picture.into()),
            "{generation:?}"
        );
        assert_warns(&level, &[]);
    }
}

#[track_caller]
fn assert_now(game: &Game, corner: (i32, i32), picture: &str) {
    assert_eq!(
        pixels(&game.load(&Options::default())),
        (corner.into(), picture.into())
    );
}

#[test]
fn a_rectangle_is_the_box_from_the_origin() {
    let sprite =
        json!({"bbox_left": 1, "bbox_bottom": 1, "sequence": {"xorigin": 2, "yorigin": 4}});
    assert_everywhere(&game(&[FLAG], sprite, json!({})), (7, 4), "### ###");
}

#[test]
fn a_precise_mask_scales_mirrors_and_turns_about_the_origin() {
    for (pose, corner, picture) in [
        (json!({}), (8, 8), "### #.. #.."),
        (json!({"scaleX": -1}), (5, 8), "### ..# ..#"),
        (json!({"scaleY": -1}), (8, 5), "#.. #.. ###"),
        (json!({"scaleX": 2}), (8, 8), "###### ##.... ##...."),
        (json!({"rotation": 90}), (8, 5), "#.. #.. ###"),
        (
            json!({"rotation": -90, "scaleY": 2}),
            (2, 8),
            "###### ....## ....##",
        ),
        (
            json!({"rotation": 180, "scaleX": -1}),
            (8, 5),
            "#.. #.. ###",
        ),
    ] {
        assert_everywhere(
            &game(&[FLAG], json!({"collisionKind": 0}), pose),
            corner,
            picture,
        );
    }
}

#[test]
fn a_shrunk_mask_has_the_pixel_under_each_centre() {
    let halved = json!({"scaleX": 0.5, "scaleY": 0.5});
    assert_everywhere(
        &game(
            &[".... .#.# .... ...#"],
            json!({"collisionKind": 0}),
            halved,
        ),
        (8, 8),
        "## .#",
    );
}

#[test]
fn a_precise_mask_unites_the_frames_within_its_box_and_tolerance() {
    let frames = ["#+.#", "..#."];
    assert_everywhere(
        &game(&frames, json!({"collisionKind": 0}), json!({})),
        (8, 8),
        "####",
    );
    let sprite = json!({"collisionKind": 0, "collisionTolerance": 100, "bbox_right": 2});
    assert_everywhere(&game(&frames, sprite, json!({})), (8, 8), "#.#");
    let sprite = json!({"collisionKind": 0, "collisionTolerance": 99, "bbox_left": 1});
    assert_everywhere(&game(&frames, sprite, json!({})), (9, 8), "###");
}

#[test]
fn a_mask_per_frame_is_that_of_the_instances_frame() {
    for (frame, corner, picture) in [(0, (8, 8), "#..#"), (1, (10, 8), "#"), (3, (10, 8), "#")] {
        let game = game(
            &["#..#", "..#."],
            json!({"collisionKind": 4}),
            json!({"imageIndex": frame}),
        );
        assert_now(&game, corner, picture);
        let old = game.save(GENERATIONS[1]).load(&Options::default()).unwrap();
        assert_eq!(pixels(&old).1, picture);
    }
}

#[test]
fn an_ellipse_and_a_diamond_are_inscribed_in_the_box() {
    let sprite =
        |kind| json!({"collisionKind": kind, "bbox_left": -1, "bbox_right": 3, "bbox_bottom": 4});
    assert_everywhere(
        &game(&[FLAG], sprite(2), json!({})),
        (7, 8),
        ".###. ##### ##### ##### .###.",
    );
    assert_everywhere(
        &game(&[FLAG], sprite(3), json!({})),
        (7, 8),
        "..#.. .###. ##### .###. ..#..",
    );
}

#[test]
fn only_a_turning_rectangle_turns() {
    let sprite = |kind| json!({"collisionKind": kind, "sequence": {"xorigin": 2, "yorigin": 2}});
    let turned = || json!({"rotation": 45});
    assert_everywhere(
        &game(&[FLAG], sprite(1), turned()),
        (5, 5),
        &["######"; 6].join(" "),
    );
    assert_now(
        &game(&[FLAG], sprite(5), turned()),
        (6, 6),
        ".##. #### #### .##.",
    );
}

#[test]
fn a_stretched_blocks_edges_are_rounded() {
    let pose = json!({"scaleX": 2.000002, "scaleY": 0.249999});
    assert_everywhere(&game(&[FLAG], json!({}), pose), (8, 8), "########");
}

#[test]
fn nine_slice_keeps_the_edges_in_its_margins() {
    let sprite = |is_on| {
        json!({
            "bbox_left": 1, "bbox_right": 6, "bbox_bottom": 0,
            "nineSlice": {"enabled": is_on, "left": 2, "right": 2, "top": 0, "bottom": 0},
        })
    };
    for (is_on, scale, left, width) in [(true, 2, 9, 14), (true, -2, -7, 14), (false, 2, 10, 12)] {
        let game = game(&["########"], sprite(is_on), json!({"scaleX": scale}));
        assert_now(&game, (left, 8), &"#".repeat(width));
    }
}

#[test]
fn a_mask_sprite_wins_and_is_not_inherited() {
    let game = Game::new()
        .sprite("sMask", &["##"], json!({}))
        .object("oWall", json!({"spriteMaskId": "sMask"}))
        .object("oRock", json!({"parentObjectId": "oWall"}))
        .with(&[at("oWall", [0, 0]), at("oRock", [3, 0])]);
    assert_everywhere(&game, (0, 0), "##.#### ...#### ...#### ...####");
}

#[test]
fn what_has_no_size_has_no_pixels() {
    let blank = json!({"bbox_left": 3, "bbox_right": 0, "collisionKind": 0});
    let game = Game::new()
        .sprite("sBlank", &["...."], blank)
        .object("oBlock", json!({"spriteId": "sBlank"}))
        .with(&[
            at("oBlock", [20, 0]),
            instance("oWall", [9, 9], json!({"scaleX": 0})),
            at("oWall", [0, 0]),
        ]);
    assert_everywhere(&game, (0, 0), "#### #### #### ####");
}

#[test]
fn what_sticks_out_of_the_room_collides() {
    let level = Game::new()
        .with(&[at("oWall", [-4, 14])])
        .load(&Options::default());
    assert_eq!(level.bounds(), Rect::new(0, 0, 32, 16));
    assert_eq!(level.solid().bounds(), Some(Rect::new(-4, 14, 4, 4)));
}

#[test]
fn the_scale_option_multiplies_whole_pixels() {
    let options = Options::default().with_scale(2);
    let flag = game(
        &[FLAG],
        json!({"collisionKind": 0, "bbox_bottom": 1}),
        json!({}),
    );
    assert_eq!(
        pixels(&flag.load(&options)),
        ((16, 16).into(), "###### ###### ##.... ##....".into())
    );
    let block = game(&["####"], json!({}), json!({"scaleX": 0.7}));
    assert_eq!(
        pixels(&block.load(&options)),
        ((16, 16).into(), "###### ######".into())
    );
}

#[test]
fn a_mask_that_cannot_be_read_is_its_box_with_a_warning() {
    for sprite in [
        json!({"collisionKind": 6}),
        json!({"collisionKind": 0, "type": 2}),
    ] {
        let level = game(&[FLAG], sprite, json!({})).load(&Options::default());
        assert_eq!(level.solid().pixel_count(), 16);
        assert_warns(&level, &["so its box is used"]);
    }
}
