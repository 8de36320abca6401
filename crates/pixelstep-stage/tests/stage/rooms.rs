use pixelstep::{Collider, Filter, Shape, World};
use pixelstep_levels::Route;
use pixelstep_stage::EventKind::*;
use pixelstep_stage::{Event, EventKind, Role, Stage, lift_position};

use crate::map::{PLAYER, door, floor, item, lift, map, object, row, world};
use crate::{count, feet, play, settings};

fn five(things: [String; 5], tables: &str) -> Stage {
    Stage::with_rooms(&row(&things), &settings(tables)).unwrap()
}

fn loaded(stage: &Stage) -> Vec<usize> {
    stage.loaded_rooms().collect()
}

fn of_rooms(events: &[Event]) -> Vec<(EventKind, usize)> {
    let is_of_room = |it: &&Event| matches!(it.kind, ChangedRoom | RoomLoaded | RoomUnloaded);
    events
        .iter()
        .filter(is_of_room)
        .map(|it| (it.kind, it.room))
        .collect()
}

#[test]
fn rooms_come_and_go_round_the_hero() {
    let mut stage = five(Default::default(), "");
    assert_eq!(
        of_rooms(&play(&mut stage, 1, "")),
        [(RoomLoaded, 0), (RoomLoaded, 1)]
    );
    let events = play(&mut stage, 430, "right");
    let expected = [
        (ChangedRoom, 1),
        (RoomLoaded, 2),
        (ChangedRoom, 2),
        (RoomUnloaded, 0),
        (RoomLoaded, 3),
    ];
    assert_eq!(of_rooms(&events), expected);
    assert_eq!(
        (loaded(&stage), stage.world().colliders().count()),
        (vec![1, 2, 3], 4)
    );
    assert_eq!(
        [0, 1599, 1600].map(|x| stage.room_at((x, 5))),
        [Some(0), Some(4), None]
    );

    stage.kill(0).unwrap();
    let expected = [
        (ChangedRoom, 0),
        (RoomUnloaded, 2),
        (RoomUnloaded, 3),
        (RoomLoaded, 0),
    ];
    assert_eq!(of_rooms(&play(&mut stage, 60, "")), expected);
    assert_eq!(feet(&stage), (20, 80));
}

#[test]
fn each_hero_keeps_its_own_rooms_loaded() {
    let mut stage = five(Default::default(), "");
    stage.add_hero((1500, 80)).unwrap();
    assert_eq!(count(&play(&mut stage, 60, ""), Died), 0);
    assert_eq!(loaded(&stage), [0, 1, 3, 4]);
    stage.remove_hero(1).unwrap();
    assert_eq!(loaded(&stage), [0, 1]);
}

#[test]
fn a_late_lift_is_exactly_where_one_that_always_ran_is() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..40 {
        let points = [(); 3].map(|()| (random.i32(-30..30), random.i32(-30..30)));
        let make = [Route::looping, Route::back_and_forth][random.usize(..2)];
        let route = make(points, random.f32() * 3.0).unwrap();
        let mut world = World::new();
        let lift = world
            .add(Collider::solid(Shape::rect(4, 4).unwrap()).at(points[0]))
            .unwrap();
        for tick in 0..300 {
            let moved = world
                .move_platform_to(lift, route.exact_position(tick))
                .unwrap();
            assert_eq!(
                lift_position(&route, tick),
                moved.position,
                "{route:?} at {tick}"
            );
        }
    }
}

#[test]
fn streaming_plays_as_with_every_room_loaded() {
    let things =
        [0, 1, 2, 3, 4].map(|room| lift(1, [100, 74], [70, -9 * room], 0.3 + 0.17 * room as f32));
    let [mut some, mut all] =
        ["", "stage.room_margin = 99999"].map(|tables| five(things.clone(), tables));
    assert_eq!(loaded(&all).len(), 5);
    let lifts = |stage: &Stage| {
        let exact = |(id, _)| {
            (
                stage.world().position(id).unwrap(),
                stage.world().fraction(id).unwrap(),
            )
        };
        Vec::from_iter(stage.lifts().map(exact))
    };
    for tick in 0..2200 {
        let way = if tick < 1100 { "right" } else { "left" };
        let buttons = format!("{way} {}", if tick % 47 < 20 { "jump" } else { "" });
        play(&mut some, 1, &buttons);
        play(&mut all, 1, &buttons);
        assert_eq!(feet(&some), feet(&all), "tick {tick}");
        assert!(
            lifts(&some).iter().all(|lift| lifts(&all).contains(lift)),
            "tick {tick}"
        );
        assert!(tick != 1100 || loaded(&some) == [3, 4]);
    }
}

#[test]
fn what_was_taken_dug_pushed_or_removed_stays_so() {
    let first = item(1, "coin", 30, "") + &item(2, "exit", 4, "") + &item(3, "box", 50, "");
    let mut stage = five(
        [
            first,
            String::new(),
            String::new(),
            String::new(),
            String::new(),
        ],
        "roles.crate = 'box'",
    );
    let find = |stage: &Stage, role| {
        stage
            .world()
            .colliders()
            .find(|&(id, _)| stage.role(id) == Some(role))
            .map(|(id, it)| (id, it.position()))
    };
    play(&mut stage, 50, "right");
    let (ground, exit) = (
        stage.hero(0).unwrap().moved().floor.unwrap(),
        find(&stage, Role::Exit).unwrap().0,
    );
    stage
        .world_mut()
        .carve(ground, &Shape::rect(4, 4).unwrap(), (200, 80))
        .unwrap();
    stage.world_mut().remove(exit).unwrap();
    let (_, pushed_to) = find(&stage, Role::Crate).unwrap();
    assert!(pushed_to.x > 60);

    stage.teleport(0, (1500, 80)).unwrap();
    assert_eq!(of_rooms(&play(&mut stage, 1, ""))[0], (ChangedRoom, 4));
    assert_eq!(find(&stage, Role::Crate), None);
    stage.teleport(0, (20, 80)).unwrap();
    play(&mut stage, 9, "");
    assert_eq!(
        [Role::Pickup, Role::Exit].map(|role| find(&stage, role)),
        [None; 2]
    );
    assert_eq!(find(&stage, Role::Crate).unwrap().1, pushed_to);
    let solids = [200, 204].map(|x| {
        stage
            .world()
            .overlaps_point((x, 80), Filter::SOLIDS)
            .unwrap()
            .len()
    });
    assert_eq!(solids, [0, 1]);
}

#[test]
fn a_crate_that_is_pushed_into_other_rooms_stays_there() {
    let mut things: [String; 5] = Default::default();
    things[0] = item(1, "box", 50, "");
    let mut stage = five(things, "roles.crate = 'box'");
    let crates = |stage: &Stage| {
        Vec::from_iter(
            stage
                .world()
                .colliders()
                .filter(|&(id, _)| stage.role(id) == Some(Role::Crate))
                .map(|(_, it)| it.position()),
        )
    };
    while feet(&stage).0 < 700 {
        play(&mut stage, 1, "right");
    }
    play(&mut stage, 20, "");
    let left_at = crates(&stage);
    assert!(left_at.len() == 1 && left_at[0].x > 700);
    for x in [20, 1500, 660] {
        stage.teleport(0, (x, 80)).unwrap();
        play(&mut stage, 60, "");
    }
    assert_eq!(crates(&stage), left_at);
}

#[test]
fn a_key_opens_a_lock_in_a_room_that_is_not_loaded() {
    let mut things: [String; 5] = Default::default();
    (things[0], things[3]) = (
        item(1, "key", 40, "color=red"),
        door(1, "lock", 9, "color=red") + &door(2, "lock", 99, "color=blue"),
    );
    let mut stage = five(things, "");
    let events = play(&mut stage, 900, "right");
    let opened: Vec<_> = events
        .iter()
        .filter(|it| it.kind == Opened)
        .map(|it| (it.room, it.collider, it.object, it.position.x))
        .collect();
    assert_eq!(opened, [(3, None, Some(1), 973)]);
    assert_eq!(feet(&stage), (960 + 95, 80));
}

#[test]
fn a_hero_falls_through_a_gap_into_a_far_room_or_onto_its_roof_or_past_it() {
    let roofed = floor(0, 320) + &object(1, "", [0, 0, 320, 16], "");
    for (x, ground, end) in [
        (0, floor(0, 320), (1, 480, 0)),
        (0, roofed, (0, 400, 0)),
        (320, floor(0, 320), (0, 80, 1)),
    ] {
        let levels = world(&[
            ([0, 0], map(&floor(0, 40), PLAYER)),
            ([x, 400], map(&ground, "")),
        ]);
        let mut stage = Stage::with_rooms(&levels, &settings("")).unwrap();
        play(&mut stage, 30, "right");
        let deaths = count(&play(&mut stage, 300, ""), Died);
        assert_eq!((stage.hero(0).unwrap().room(), feet(&stage).1, deaths), end);
    }
}

#[test]
fn levels_that_lie_over_each_other_are_entered_one_at_a_time() {
    let level = |things: &str| crate::map::level(&floor(0, 320), things, &settings(""));
    let levels = [
        level(&object(1, "lock", [0, 0, 320, 80], "")),
        level(PLAYER),
        level(""),
    ];
    let mut stage = Stage::with_rooms(&levels, &settings("")).unwrap();
    play(&mut stage, 9, "");
    assert_eq!((loaded(&stage), feet(&stage)), (vec![1], (20, 80)));
    stage.enter_room(0, 2, (50, 80)).unwrap();
    assert_eq!(
        of_rooms(&play(&mut stage, 9, "")),
        [(ChangedRoom, 2), (RoomUnloaded, 1), (RoomLoaded, 2)]
    );
    assert_eq!(stage.room_at((5, 5)), Some(2));
}

#[test]
fn the_settings_can_name_the_first_room() {
    let levels = row(&[String::new(), String::new()]);
    let start = |tables: &str| Stage::with_rooms(&levels, &settings(tables)).map(|it| feet(&it));
    let second = format!("level.level = '{}'\nhero.spawn = [9, 80]", levels[1].name());
    assert_eq!(start(&second), Ok((329, 80)));
    assert!(
        start("level.level = 'attic'")
            .unwrap_err()
            .to_string()
            .contains("no room named \"attic\"")
    );
    assert!(Stage::with_rooms(&[], &settings("")).is_err());
}

#[test]
fn a_checkpoint_counts_where_another_floor_had_one() {
    let things = item(1, "checkpoint", 16, "") + PLAYER;
    let level = crate::map::level(&floor(0, 320), &things, &settings(""));
    let mut stage = Stage::with_rooms(&[level.clone(), level], &settings("")).unwrap();
    stage.enter_room(0, 1, (20, 80)).unwrap();
    assert_eq!(count(&play(&mut stage, 9, ""), Checkpoint), 1);
    stage.kill(0).unwrap();
    play(&mut stage, 60, "");
    assert_eq!(loaded(&stage), [1]);
}
