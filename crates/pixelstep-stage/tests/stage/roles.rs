use pixelstep::{Collider, Shape, Stance};
use pixelstep_levels::{Level, Object};
use pixelstep_stage::EventKind::*;
use pixelstep_stage::{Role, Roles, Stage};

use crate::map::{floor, item, object, stage, yard};
use crate::{count, feet, kinds, play, settings};

#[test]
fn names_give_roles() {
    let cases: [(Option<Role>, &[&str]); 6] = [
        (
            Some(Role::Key),
            &["key", "oKey", "obj_key", "RedKey", "key2", "KEY", "Keys"],
        ),
        (
            Some(Role::Lock),
            &[
                "lock",
                "locked_door",
                "LockedDoor",
                "key_door",
                "KeyDoor3",
                "door_locked",
                "oLock",
            ],
        ),
        (
            Some(Role::Checkpoint),
            &[
                "checkpoint",
                "CheckPoint",
                "obj_checkpoint",
                "SavePoint",
                "checkpoint_flag",
            ],
        ),
        (Some(Role::Exit), &["exit", "Goal"]),
        (Some(Role::Pickup), &["coin", "GoldCoin"]),
        (
            None,
            &[
                "monkey",
                "block",
                "clock",
                "keyboard",
                "unlock",
                "CameraLock",
                "spike",
                "crate",
                "ice",
            ],
        ),
    ];
    for (role, names) in cases {
        for name in names {
            let mut object = Object::default();
            object.class = (*name).into();
            assert_eq!(Roles::default().of_object(&object), role, "{name}");
        }
    }
}

#[test]
fn a_pickup_is_taken_once_and_names_its_object() {
    let mut stage = yard(&[item(7, "gem", 40, "worth=5")], "");
    play(&mut stage, 2, "");
    let events = play(&mut stage, 40, "right");
    assert_eq!(kinds(&events), [Entered, Collected, Left]);
    let worth = stage.object(&events[1]).unwrap().properties.get("worth");
    assert_eq!(worth.unwrap().as_i64(), Some(5));
    assert_eq!(
        (events[1].role, events[1].position),
        (Some(Role::Pickup), (44, 80).into())
    );
    assert_eq!(kinds(&play(&mut stage, 40, "left")), []);
    assert_eq!(stage.hero(0).unwrap().pickups(), 1);
}

#[test]
fn any_sensor_is_entered_and_left_on_the_very_tick() {
    let mut stage = yard(&[], "");
    let zone = Collider::sensor(Shape::rect(10, 80).unwrap()).at((50, 0));
    let zone = stage.world_mut().add(zone).unwrap();
    let mut is_inside = false;
    for buttons in ["right", "left"] {
        for _ in 0..40 {
            let events = play(&mut stage, 1, buttons);
            is_inside ^= (count(&events, Entered) + count(&events, Left)) == 1;
            assert_eq!(is_inside, (47..64).contains(&feet(&stage).0));
            assert_eq!(is_inside, stage.hero(0).unwrap().sensors() == [zone]);
        }
    }
}

#[test]
fn an_exit_is_reported_once_for_each_visit_and_stays() {
    let mut stage = yard(&[item(1, "exit", 40, "")], "");
    assert_eq!(count(&play(&mut stage, 40, "right"), Finished), 1);
    assert_eq!(count(&play(&mut stage, 40, "left"), Finished), 1);
}

#[test]
fn a_hazard_sends_the_hero_back_to_its_last_checkpoint() {
    let mut stage = yard(
        &[item(1, "checkpoint", 60, ""), item(2, "spikes", 100, "")],
        "",
    );
    play(&mut stage, 2, "");
    let events = play(&mut stage, 90, "right");
    let expected = [Entered, Checkpoint, Left, Entered, Left, Died, Respawned];
    assert_eq!(kinds(&events)[..7], expected);
    assert_eq!(
        (events[5].role, events[6].position),
        (Some(Role::Hazard), (64, 80).into())
    );
    assert_eq!(count(&play(&mut stage, 300, "right"), Checkpoint), 0);
}

#[test]
fn a_checkpoint_never_brings_a_hero_back_to_its_death() {
    // Each is taken from the floor at its left end, and has its foot over something deadly.
    let zone = object(1, "checkpoint", [60, 40, 80, 40], "");
    let over_a_pit = stage(&floor(0, 80), std::slice::from_ref(&zone), "");
    let over_spikes = yard(&[zone, item(2, "spikes", 96, "")], "");
    for mut stage in [over_a_pit, over_spikes] {
        while count(&play(&mut stage, 1, "right"), Died) == 0 {}
        assert_eq!(count(&play(&mut stage, 300, ""), Died), 0);
        assert!((56..80).contains(&feet(&stage).0), "{:?}", feet(&stage));
    }
}

#[test]
fn a_role_can_be_given_other_names_or_switched_off() {
    let things = [
        item(1, "coin", 40, ""),
        item(2, "lava", 60, ""),
        item(3, "BuzzSaw", 100, ""),
    ];
    let end = |tables| {
        let mut stage = yard(&things, tables);
        let events = play(&mut stage, 80, "right");
        let death = events.iter().find(|it| it.kind == Died);
        (
            count(&events, Collected),
            death.map(|it| it.position.x / 20),
        )
    };
    assert_eq!(end(""), (1, Some(2)));
    assert_eq!(end("[roles]\nhazard = false\npickup = false"), (0, None));
    assert_eq!(end("roles.hazard = 'saw'"), (1, Some(4)));
    assert_eq!(end("roles.hazard = ['class:buzz_saw']"), (1, Some(4)));
    assert_eq!(end("level.ignore = 'class:coin'"), (0, Some(2)));
}

#[test]
fn coins_that_are_tiles_are_taken_one_by_one() {
    let settings = settings("level.sensor = 'pickup=class:ladder'");
    let map = "............\n@..H..H....H\n############";
    let level = Level::read("a.txt", &settings.options(), |_| Ok(map.into())).unwrap();
    let mut stage = Stage::new(&level, &settings).unwrap();
    assert_eq!(count(&play(&mut stage, 40, "right"), Collected), 2);
    assert_eq!(count(&play(&mut stage, 40, "right"), Collected), 1);
}

#[test]
fn ladders_are_climbed_unless_they_are_off() {
    let stance = |tables| {
        let level = Level::from_text("...H\n...H\n...H\n.@.H\n############").unwrap();
        let mut stage = Stage::new(&level, &settings(tables)).unwrap();
        play(&mut stage, 10, "right");
        let grabs = count(&play(&mut stage, 9, "up"), Grabbed);
        (grabs, stage.hero(0).unwrap().controller().stance())
    };
    assert_eq!(stance(""), (1, Stance::Climbing));
    assert_eq!(stance("hero.ladders = false"), (0, Stance::Grounded));
    assert_eq!(stance("roles.ladder = false"), (0, Stance::Grounded));
}

fn rink(tables: &str) -> Stage {
    let ice = object(1, "glass", [0, 80, 160, 16], "") + &floor(160, 320);
    stage(
        &ice,
        &[],
        &format!("level.material = 'ice=class:glass'\n{tables}"),
    )
}

#[test]
fn ice_is_as_slippery_as_is_set_even_for_a_hero_that_stops_at_once() {
    let slide = |tables| {
        let mut stage = rink(tables);
        play(&mut stage, 50, "right");
        let from = feet(&stage).0;
        play(&mut stage, 60, "");
        feet(&stage).0 - from
    };
    assert!(slide("") > 30 && slide("roles.ice = false") < 6);
    assert!((8..16).contains(&slide("stage.ice_ticks = 16")));
    assert_eq!(
        slide("feel = { ticks_to_stop = 1, ticks_to_turn = 1 }"),
        slide("")
    );
}

#[test]
fn a_power_up_on_the_ice_lasts_and_the_ice_does_not() {
    let mut stage = rink("feel.ticks_to_stop = 2");
    play(&mut stage, 20, "right");
    let controller = stage.hero_mut(0).unwrap().controller_mut();
    controller.set_feel(controller.feel().with_air_jumps(1));
    play(&mut stage, 150, "right");
    let wanted = stage.character().feel.with_air_jumps(1);
    assert_eq!(stage.hero(0).unwrap().controller().feel(), wanted);
}

#[test]
fn a_crate_falls_and_is_pushed_even_from_the_collision_layer() {
    let ground = floor(0, 320) + &object(1, "crate", [60, 20, 16, 16], "");
    let mut stage = stage(&ground, &[], "roles.crate = 'crate'");
    play(&mut stage, 100, "right");
    let (id, body) = stage
        .world()
        .colliders()
        .find(|&(id, _)| stage.role(id) == Some(Role::Crate))
        .unwrap();
    assert_eq!(body.position(), (feet(&stage).0 + 12, 80).into());
    assert!(feet(&stage).0 > 80 && stage.object_of(id).unwrap().class == "crate");
    assert_eq!(
        stage
            .world()
            .overlaps_point((64, 24), pixelstep::Filter::ALL),
        Ok(vec![])
    );
}
