//! Projects that are damaged, incomplete or saved in an odd way.

use pixelstep_levels::{ErrorKind, Level, Options};
use serde_json::json;

use super::game::{GENERATIONS, Game, Generation, Saved, at, instance};
use crate::support::{assert_refused, assert_warns, roles};

const ROOM: &str = "rooms/rOne/rOne.yy";

fn game() -> Game {
    Game::new()
        .sprite("sBlock", &["####"], json!({"collisionKind": 0}))
        .sprite("sCoin", &["#"], json!({}))
        .object("oCoin", json!({"spriteId": "sCoin"}))
        .with(&[
            instance("oWall", [0, 0], json!({"scaleX": 1.5})),
            at("oCoin", [8, 0]),
        ])
}

fn saved() -> Saved {
    game().save(Generation::Current)
}

fn load(saved: Saved) -> Result<Level, pixelstep_levels::Error> {
    saved.load(&Options::default())
}

#[test]
fn a_missing_file_is_an_error_for_what_collides() {
    for (path, what) in [
        (ROOM, "room"),
        ("objects/oWall/oWall.yy", "object"),
        ("sprites/sBlock/sBlock.yy", "sprite"),
        ("sprites/sBlock/sBlock_0.png", "image"),
    ] {
        let result = load(saved().without(path));
        let error = result.as_ref().unwrap_err();
        assert_eq!(
            (error.kind(), error.unread_files()),
            (ErrorKind::Unreadable, &[path.into()][..])
        );
        assert_refused(result, &[&format!("cannot read the {what}")]);
    }
}

#[test]
fn it_is_a_warning_for_anything_else() {
    for (path, words) in [
        ("objects/oCoin/oCoin.yy", "the parents of \"oCoin\""),
        ("sprites/sCoin/sCoin.yy", "the size of \"oCoin\""),
    ] {
        let level = load(saved().without(path)).unwrap();
        assert_eq!(
            (roles(&level).as_str(), level.objects().len()),
            ("##......", 2)
        );
        assert_warns(&level, &[words]);
    }
}

#[test]
fn an_old_project_may_not_list_an_asset() {
    let game = game().object("oWall", json!({"spriteId": "sGone"}));
    for generation in [Generation::Studio2, Generation::Studio1] {
        assert_refused(
            load(game.save(generation)),
            &["the project has no sprite", "--ignore class:oWall"],
        );
    }
}

#[test]
fn a_cycle_of_parents_is_named() {
    let game = game()
        .object("oWall", json!({"parentObjectId": "oA"}))
        .object("oA", json!({"parentObjectId": "oWall"}));
    for generation in GENERATIONS {
        assert_refused(
            load(game.save(generation)),
            &[r#"cycle: "oWall", "oA", "oWall""#],
        );
    }
}

#[test]
fn a_newer_format_warns_or_is_refused() {
    let newer = saved().replacing("Game.yyp", "2024.14", "2027.1");
    assert_warns(&load(newer).unwrap(), &["newer format"]);
    for (path, key) in [
        (ROOM, "layers"),
        (ROOM, "Width"),
        (ROOM, "x"),
        ("sprites/sBlock/sBlock.yy", "xorigin"),
        ("objects/oWall/oWall.yy", "solid"),
    ] {
        let renamed = saved().replacing(path, &format!("\"{key}\""), "\"other\"");
        assert_refused(
            load(renamed),
            &[&format!("{key} is missing"), "newer format", path],
        );
    }
}

#[test]
fn damage_is_placed_by_its_line() {
    let error = load(saved().replacing(ROOM, "\"layers\": [", "<<<<<<< HEAD")).unwrap_err();
    assert_eq!((error.file(), error.line()), (Some(ROOM.as_ref()), Some(2)));
    assert_refused(
        load(saved().replacing(ROOM, "1.5", "\"wide\"")),
        &["scaleX is \"wide\", not a number"],
    );
    let mut pointer = saved();
    pointer
        .0
        .insert("sprites/sBlock/sBlock_0.png".into(), b"version 1".into());
    assert_refused(load(pointer), &["sBlock_0.png", "not a PNG"]);
}

#[test]
fn another_file_of_a_project_says_what_to_open() {
    let open =
        |saved: &Saved, path: &str| Level::read(path, &Options::default(), |path| saved.read(path));
    assert_refused(open(&saved(), ROOM), &["one room", ".yyp"]);
    assert_refused(
        open(&saved(), "objects/oWall/oWall.yy"),
        &["not a GameMaker project"],
    );
    assert_refused(
        open(&game().save(Generation::Studio1), "rooms/rOne.room.gmx"),
        &["one room"],
    );
    assert_refused(
        open(&Saved([("a.yyz".into(), b"PK".into())].into()), "a.yyz"),
        &["unpack it"],
    );
    assert_refused(load(Game::new().save(Generation::Current)), &["no rooms"]);
}

#[test]
fn studio_1_writes_decimal_commas_and_any_code() {
    let code = "if a == \"\u{1}\" {}\n".repeat(300);
    let saved = game()
        .save(Generation::Studio1)
        .replacing("rooms/rOne.room.gmx", "1.5", "1,5")
        .replacing(
            "rooms/rOne.room.gmx",
            "<views>",
            &format!("<code>{code}</code><views>"),
        );
    let level = load(saved.replacing("objects/oWall.object.gmx", "x = 1", &code)).unwrap();
    assert_eq!(level.solid().pixel_count(), 6);
    assert_warns(&level, &[]);
}

#[test]
fn what_is_too_big_is_refused() {
    let huge = |side: i32| json!({"collisionKind": 2, "bbox_right": side, "bbox_bottom": side});
    let line = (0..20).fold(game(), |game, n| {
        game.object(
            &format!("o{n}"),
            json!({"parentObjectId": format!("o{}", n + 1)}),
        )
    });
    let group = (0..20).fold(json!({}), |inner, _| json!({"layers": [inner]}));
    for game in [
        game().with(&[instance("oWall", [0, 0], json!({"scaleX": 1e30}))]),
        game().with(&[instance(
            "oWall",
            [0, 0],
            json!({"scaleX": 7000, "scaleY": 30000}),
        )]),
        game().sprite("sBlock", &["#"], huge(30_000)),
        game().sprite("sBlock", &["#"], huge(i32::MAX)),
        game().room_with("rOne", json!({"roomSettings": {"Width": 1e9, "Height": 1}})),
        game().room("rOne", &[group]),
        line.with(&[at("o0", [0, 0])]),
    ] {
        assert_eq!(
            load(game.save(Generation::Current)).unwrap_err().kind(),
            ErrorKind::Limit
        );
    }
}
