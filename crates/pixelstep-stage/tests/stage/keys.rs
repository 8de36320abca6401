use pixelstep_stage::EventKind::*;
use pixelstep_stage::{Role, Stage};

use crate::map::{door, floor, item, stage, yard};
use crate::{count, feet, kinds, play};

/// Walks over the keys, and gives the id of each key and each lock as it is taken or opened.
fn order(mut stage: Stage) -> String {
    let mut events = play(&mut stage, 70, "right");
    events.retain(|it| matches!(it.kind, Collected | Opened));
    let ids: Vec<_> = events
        .iter()
        .map(|it| &*stage.object(it).unwrap().id)
        .collect();
    ids.join(" ")
}

/// The same, for keys 1 and 2 and locks 3 and 4, each as its class and its properties.
fn order_of(things: [&str; 4]) -> String {
    let thing = |(id, text): (u32, &str)| {
        let (class, properties) = text.split_once(' ').unwrap_or((text, ""));
        (if id < 3 { item } else { door })(id, class, 40 * id as i32 + 20, properties)
    };
    order(yard(&Vec::from_iter((1..).zip(things).map(thing)), ""))
}

#[test]
fn a_lock_is_solid_until_its_key_is_taken() {
    let mut stage = yard(&[item(1, "key", 0, ""), door(2, "locked_door", 60, "")], "");
    play(&mut stage, 60, "right");
    assert_eq!((feet(&stage), stage.locks().len()), ((56, 80), 1));
    let events = play(&mut stage, 60, "left");
    assert_eq!(kinds(&events), [Entered, Collected, Opened, Left]);
    assert_eq!(
        (events[2].role, events[2].position),
        (Some(Role::Lock), (64, 80).into())
    );
    // A key is kept through a death.
    stage.kill(0).unwrap();
    play(&mut stage, 120, "right");
    assert!(feet(&stage).0 > 100 && stage.locks().is_empty());
    assert_eq!(
        (stage.keys().count(), stage.hero(0).unwrap().pickups()),
        (1, 0)
    );
}

#[test]
fn keys_and_locks_are_paired() {
    for things in [
        [
            "key color=red",
            "key color=blue",
            "lock color=Blue",
            "lock Colour=RED",
        ],
        [
            "key color:color=#ffff0000",
            "key color=#0000ff",
            "lock color:color=#ff0000ff",
            "lock color=#FF0000",
        ],
        [
            "key color:int=1",
            "key color:int=2",
            "lock color=2",
            "lock color=1",
        ],
        ["key opens:object=4", "key opens:object=3", "lock", "lock"],
        ["key", "key", "lock key:object=2", "lock key:object=1"],
        [
            "key color=red",
            "key color=red",
            "lock color=red key:object=2",
            "lock color=red",
        ],
        ["RedKey", "key_blue", "blue_lock", "LockedDoorRed"],
        ["key1", "key2", "lock_2", "key_door1"],
        ["red_key", "key", "lock", "lock color=red"],
        ["key", "gold_key", "gold_lock", "iron_lock"],
        [
            "Item type=KeyA",
            "Item type=KeyB",
            "Door lockedWith=KeyB",
            "Door lockedWith=KeyA",
        ],
    ] {
        assert_eq!(order_of(things), "1 4 2 3", "{things:?}");
    }
}

#[test]
fn a_plain_key_opens_every_plain_lock_and_no_other() {
    assert_eq!(order_of(["key", "key", "lock", "key_door"]), "1 3 4 2");
    assert_eq!(order_of(["key", "key", "lock", "lock color=red"]), "1 3 2");
    assert_eq!(
        order_of(["key color=red", "key color=red", "lock color=red", "lock"]),
        "1 3 2"
    );
    assert_eq!(
        order_of([
            "key",
            "coin",
            "door locked:bool=true",
            "door locked:bool=false"
        ]),
        "1 3 2"
    );
}

#[test]
fn a_lock_takes_all_the_keys_that_it_refers_to() {
    assert_eq!(
        order_of(["key", "key", "lock a:object=1 b:object=2", "sign"]),
        "1 2 3"
    );
    assert_eq!(
        order_of(["key opens:object=3", "key opens:object=3", "lock", "sign"]),
        "1 3 2"
    );
}

#[test]
fn a_door_that_is_only_marked_as_locked_is_no_lock_without_a_key() {
    let locks = |class, properties| yard(&[door(1, class, 60, properties)], "").locks().len();
    assert_eq!(
        [locks("door", "locked:bool=true"), locks("lock", "")],
        [0, 1]
    );
}

#[test]
fn a_lock_on_the_collision_layer_leaves_no_wall_and_no_hole() {
    let ground = floor(0, 320) + &door(2, "locked_door", 60, "");
    let sunk = crate::map::object(3, "lock", [100, 0, 16, 90], "");
    let mut stage = stage(&ground, &[item(1, "key", 40, ""), sunk], "");
    assert_eq!(count(&play(&mut stage, 2, ""), Opened), 0);
    let events = play(&mut stage, 100, "right");
    assert_eq!((count(&events, Opened), count(&events, Landed)), (2, 0));
    assert!(feet(&stage).0 > 150);
}

#[test]
fn locks_that_are_switched_off_are_nothing() {
    let mut stage = yard(&[door(1, "key_door", 60, "")], "roles.lock = false");
    assert_eq!(count(&play(&mut stage, 60, "right"), Entered), 0);
    assert!(feet(&stage).0 > 90);
}

#[test]
fn too_many_keys_or_locks_are_refused() {
    for (keys, locks) in [(1025, 1), (300, 300)] {
        let thing = |id: u32| item(id + 1000, if id < keys { "key" } else { "lock" }, 200, "");
        let things = String::from_iter((0..keys + locks).map(thing)) + crate::map::PLAYER;
        let level = crate::map::level(&floor(0, 320), &things, &Default::default());
        let error = Stage::new(&level, &Default::default()).unwrap_err();
        assert_eq!(error.kind(), pixelstep_stage::ErrorKind::Limit);
    }
}
