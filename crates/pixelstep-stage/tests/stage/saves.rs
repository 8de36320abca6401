use pixelstep::{Collider, Input, Shape};
use pixelstep_levels::{Level, Route};
use pixelstep_stage::{ErrorKind, Event, EventKind, Role, Stage};

use crate::map::{self, PLAYER, door, floor, item, lift, object, row};
use crate::{feet, play, settings};

/// Rooms with some of everything. The stored save is of these, so they must not change.
fn levels() -> Vec<Level> {
    row(&[
        item(1, "key", 60, "color=red") + &item(2, "coin", 90, "") + &item(3, "box", 4, ""),
        lift(1, [100, 74], [70, -30], 0.37)
            + &item(2, "checkpoint", 20, "")
            + &item(3, "spikes", 250, ""),
        object(1, "ladder", [40, 0, 8, 80], "") + &object(2, "water", [90, 50, 60, 30], ""),
        door(1, "lock", 50, "color=red") + &item(2, "checkpoint", 80, "") + &item(3, "gem", 99, ""),
        item(1, "exit", 200, "") + &door(2, "lock", 280, "color=blue"),
    ])
}

/// A game with two heroes, and things of its own.
fn game() -> Stage {
    let tables = "roles.crate = 'box'\nhero.shape.ellipse = [8, 12]\nfeel.ticks_to_stop = 3";
    let mut stage = Stage::with_rooms(&levels(), &settings(tables)).unwrap();
    let block = |width, height| Shape::rect(width, height).unwrap();
    stage
        .add(Collider::solid(block(90, 1)).at((150, 79)), Role::Ice)
        .unwrap();
    let route = Route::looping([(700, 60), (760, 70), (720, 30)], 0.9).unwrap();
    stage
        .add_lift(Collider::one_way(block(20, 2)), route, None)
        .unwrap();
    stage
        .world_mut()
        .add(Collider::sensor(block(30, 30)).at((100, 50)).with_tag(7))
        .unwrap();
    stage.add_hero((40, 80)).unwrap();
    stage
}

/// A tick that depends only on the stage.
fn tick(stage: &mut Stage) -> Vec<Event> {
    let now = stage.ticks();
    let inputs = [0, 1].map(|hero| {
        let mut random = fastrand::Rng::with_seed(now / 16 * 2 + hero);
        let goes_on = random.u8(..6) > 0;
        (Input::default().with_right(goes_on).with_left(!goes_on))
            .with_jump(random.bool())
            .with_up(random.bool())
            .with_down(random.u8(..9) == 0)
    });
    let moved = stage.hero(0).unwrap().moved().clone();
    if let Some(ground) = moved
        .floor
        .filter(|&id| now.is_multiple_of(40) && stage.world().contains(id))
    {
        let (world, brush) = (stage.world_mut(), Shape::ellipse(9, 3).unwrap());
        world
            .carve(ground, &brush, moved.position.offset(-20, -1))
            .unwrap();
        world
            .fill(ground, &brush, moved.position.offset(-40, -70))
            .unwrap();
    }
    stage.tick(&inputs).unwrap()
}

#[test]
fn a_save_or_a_clone_from_any_tick_goes_on_the_same() {
    let (mut stage, mut seen) = (game(), Vec::new());
    let fresh = Stage::with_rooms(&levels(), &settings("")).unwrap();
    for _ in 0..120 {
        let (mut loaded, mut clone) = (fresh.clone(), stage.clone());
        let bytes = stage.save().unwrap();
        assert!(bytes.len() < 3000, "{} bytes", bytes.len());
        loaded.load(&bytes).unwrap();
        assert_eq!(loaded.save().unwrap(), bytes);
        for _ in 0..37 {
            let events = tick(&mut stage);
            for other in [&mut loaded, &mut clone] {
                assert_eq!(
                    (&tick(other), other.checksum()),
                    (&events, stage.checksum())
                );
            }
            seen.extend(events.iter().map(|it| it.kind));
        }
    }
    use EventKind::*;
    for kind in [
        Collected,
        Opened,
        Checkpoint,
        Died,
        Respawned,
        RoomUnloaded,
        Finished,
    ] {
        assert!(seen.contains(&kind), "no {kind:?}");
    }
}

#[test]
fn the_checksum_notices_what_the_world_does_not_hold() {
    let changes: [fn(&mut Stage); 4] = [
        |stage| stage.kill(0).unwrap(),
        |stage| stage.hero_mut(1).unwrap().set_checkpoint((1, 2)),
        |stage| stage.hero_mut(1).unwrap().controller_mut().jump(),
        |stage| stage.set("respawn_ticks", 3).unwrap(),
    ];
    for change in changes {
        let mut stage = game();
        change(&mut stage);
        assert_ne!(stage.checksum(), game().checksum());
    }
}

/// Never write this file again.
#[test]
fn the_stored_save_of_version_1_opens_whole() {
    let mut stage = Stage::with_rooms(&levels(), &settings("")).unwrap();
    stage.load(include_bytes!("data/save-v1.bin")).unwrap();
    let heroes: Vec<_> = stage
        .heroes()
        .map(|(_, it)| (it.room(), it.deaths(), it.pickups()))
        .collect();
    assert_eq!(
        (
            stage.checksum(),
            stage.ticks(),
            stage.keys().count(),
            heroes
        ),
        (
            18_185_168_236_556_326_730,
            2500,
            1,
            vec![(1, 6, 1), (4, 0, 1)]
        )
    );
    assert_eq!(stage.get("ticks_to_stop"), Ok(3.into()));
    (0..100).for_each(|_| drop(tick(&mut stage)));
}

#[test]
fn every_cut_and_every_flipped_bit_is_refused_or_harmless() {
    let mut stage = map::yard(&[item(1, "coin", 40, "")], "");
    play(&mut stage, 30, "right");
    let (bytes, before) = (stage.save().unwrap(), stage.checksum());
    for length in 0..bytes.len() {
        assert_eq!(
            stage.load(&bytes[..length]).unwrap_err().kind(),
            ErrorKind::BadSave
        );
    }
    let mut refused = 0;
    for bit in 0..8 * bytes.len() {
        let mut damaged = bytes.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        refused += usize::from(stage.load(&damaged).is_err());
        assert_eq!(stage.checksum(), before);
    }
    // A gzip header has a date and the like, which nothing reads.
    assert!(refused > 8 * (bytes.len() - 12));
}

#[test]
fn a_foreign_save_is_an_error_that_says_so() {
    let stage_of = |name: &str, ground: &str, things: &str| {
        let text = map::map(ground, &format!("{things}{PLAYER}"));
        let level = Level::read(name, &Default::default(), |_| Ok(text.clone().into()));
        Stage::new(&level.unwrap(), &settings("")).unwrap()
    };
    let (ground, coin) = (floor(0, 320), item(1, "coin", 40, ""));
    let mut own = stage_of("cave.tmx", &ground, &coin);
    let mut bytes = own.save().unwrap();
    let name = Stage::level_of_save(&bytes).unwrap();
    assert_eq!(name, own.rooms().next().unwrap().name());
    for (mut other, message) in [
        (
            stage_of("cave.tmx", &floor(0, 319), &coin),
            "has changed since the save",
        ),
        (
            stage_of("cave.tmx", &ground, &item(1, "coin", 41, "")),
            "has changed since the save",
        ),
        (stage_of("hill.tmx", &ground, ""), "and this is \"hill"),
    ] {
        let error = other.load(&bytes).unwrap_err();
        assert!(
            error.kind() == ErrorKind::OtherLevel && error.to_string().contains(message),
            "{error}"
        );
        assert_eq!(feet(&other), (20, 80));
    }
    // A file that has only been renamed is the same level.
    stage_of("renamed.tmx", &ground, &coin)
        .load(&bytes)
        .unwrap();

    assert_eq!(
        own.load(b"PK\x03\x04").unwrap_err().to_string(),
        "this is not a pixelstep stage's save"
    );
    bytes[16] = 2;
    assert_eq!(own.load(&bytes).unwrap_err().kind(), ErrorKind::NewerSave);
}

#[test]
fn a_save_holds_no_path() {
    let tables = "level.tiled_project = '/home/me/game.tiled-project'";
    let level = Level::from_text("@\n#").unwrap();
    let [with, without] = [tables, ""].map(|it| Stage::new(&level, &settings(it)).unwrap().save());
    assert_eq!(with, without);
}
