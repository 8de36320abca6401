//! Water, ropes, loops and platforms that turn.

use pixelstep::{Collider, Feel, Id, Shape, Side, Stance};
use pixelstep_stage::{Role, Stage};

use crate::map::{lift, object, row, yard};
use crate::{play, settings};

fn stance(stage: &Stage) -> Stance {
    stage.hero(0).unwrap().controller().stance()
}

fn pool(tables: &str) -> Stage {
    yard(&[object(1, "water", [0, 20, 320, 60], "")], tables)
}

fn first_lift(stage: &Stage) -> Id {
    stage.lifts().next().unwrap().0
}

/// Saves `stage`, loads that into `fresh`, and runs both.
#[track_caller]
fn assert_save_goes_on(stage: &mut Stage, mut fresh: Stage, tick: impl Fn(&mut Stage)) {
    fresh.load(&stage.save().unwrap()).unwrap();
    for _ in 0..20 {
        tick(stage);
        tick(&mut fresh);
        assert_eq!(stage.checksum(), fresh.checksum());
    }
}

#[test]
fn a_hero_swims_in_the_levels_water_and_in_the_games() {
    let after_a_tick = |mut stage: Stage| {
        play(&mut stage, 1, "");
        stance(&stage)
    };
    assert_eq!(after_a_tick(pool("")), Stance::Swimming);
    assert_eq!(after_a_tick(pool("roles.water = false")), Stance::Grounded);

    let mut flooded = yard(&[], "");
    let water = Collider::sensor(Shape::rect(320, 96).unwrap());
    flooded.add(water, Role::Water).unwrap();
    let late = flooded.add_hero((60, 80)).unwrap();
    let late = flooded.hero(late).unwrap().controller();
    assert_eq!(late.water(), Role::Water.tag());
    assert_eq!(after_a_tick(flooded), Stance::Swimming);
}

#[test]
fn each_ability_has_its_keys() {
    let keys = "[feel]\nslope_gravity = 0.25\nloops = true\nloop_speed = 3\nledge_grab = true\n\
        swim_speed = 2\nstroke_speed = 3\nwater_drag = 0.5\nbuoyancy = 1.5\nswing_push = 0.125";
    let set = |feel: Feel| {
        (feel
            .with_slope_gravity(0.25)
            .with_loops(true)
            .with_loop_speed(3.0))
        .with_ledge_grab(true)
        .with_swim_speed(2.0)
        .with_stroke_speed(3.0)
        .with_water_drag(0.5)
        .with_buoyancy(1.5)
        .with_swing_push(0.125)
    };
    let [mut usual, tuned] = ["", keys].map(|tables| yard(&[], tables));
    assert_eq!(tuned.character().feel, set(usual.character().feel));
    for (key, value) in [("water_drag", 1.5), ("slope_gravity", -1.0)] {
        let error = usual.set(key, value).unwrap_err().to_string();
        assert!(error.contains(key), "{error}");
    }
}

#[test]
fn a_swimmers_save_goes_on_the_same() {
    let mut stage = pool("");
    play(&mut stage, 9, "right up jump");
    assert_save_goes_on(&mut stage, pool(""), |it| drop(play(it, 1, "right")));
    assert_eq!(stance(&stage), Stance::Swimming);
}

fn hooked() -> Stage {
    let mut stage = yard(&[lift(1, [100, 4], [60, 0], 0.3)], "");
    stage.teleport(0, (70, 30)).unwrap();
    stage.hook(0, first_lift(&stage), (110, 7)).unwrap();
    play(&mut stage, 15, "right");
    stage
}

#[test]
fn a_swinging_heros_save_goes_on_the_same() {
    let mut stage = hooked();
    assert_save_goes_on(&mut stage, hooked(), |it| drop(play(it, 1, "left")));
    assert_eq!(stance(&stage), Stance::Swinging);
}

#[test]
fn a_death_or_a_teleport_ends_a_swing() {
    let (mut killed, mut moved) = (hooked(), hooked());
    killed.kill(0).unwrap();
    play(&mut killed, 1, "");
    moved.teleport(0, (200, 80)).unwrap();
    for stage in [killed, moved] {
        assert_eq!(stage.hero(0).unwrap().controller().rope_length(), None);
    }
}

#[test]
fn a_save_keeps_a_platforms_angle() {
    let fresh = yard(&[lift(1, [100, 40], [60, 0], 0.3)], "");
    let mut stage = fresh.clone();
    let turn = |stage: &mut Stage| {
        let (id, degrees) = (first_lift(stage), 9.0 * stage.ticks() as f32);
        stage.world_mut().turn_platform_to(id, degrees).unwrap();
        play(stage, 1, "right");
    };
    // After a whole turn it has the level's own shape again, and is still spinning.
    turn(&mut stage);
    for _ in 0..3 {
        assert_save_goes_on(&mut stage, fresh.clone(), turn);
    }
}

#[test]
fn a_turned_platform_comes_back_straight_with_its_room() {
    let rooms = row(&[
        lift(1, [100, 40], [60, 0], 0.3),
        String::new(),
        String::new(),
    ]);
    let mut stage = Stage::with_rooms(&rooms, &settings("stage.room_margin = 0")).unwrap();
    let shape = |stage: &Stage| {
        let lift = stage.world().collider(first_lift(stage)).unwrap();
        lift.shape().clone()
    };
    let (straight, id) = (shape(&stage), first_lift(&stage));
    stage.world_mut().turn_platform_to(id, 30.0).unwrap();
    stage.enter_room(0, 2, (200, 80)).unwrap();
    assert_eq!(stage.lifts().count(), 0);
    stage.enter_room(0, 0, (20, 80)).unwrap();
    assert_eq!(shape(&stage), straight);
}

#[test]
fn a_checkpoint_in_a_loop_brings_the_hero_back_upright() {
    let flag = object(1, "checkpoint", [288, 30, 8, 8], "");
    let mut stage = yard(&[flag], "feel = { loops = true, run_speed = 5 }");
    let ramp = Shape::from_fn(40, 80, |x, y| {
        y >= 40 && x * x + (y - 40) * (y - 40) >= 1600
    });
    let world = stage.world_mut();
    world
        .add(Collider::solid(ramp.unwrap()).at((260, 0)))
        .unwrap();
    world
        .add(Collider::solid(Shape::rect(20, 80).unwrap()).at((300, 0)))
        .unwrap();
    let down = |stage: &Stage| {
        let body = stage.world().collider(stage.hero(0).unwrap().body());
        body.unwrap().down()
    };
    let start = stage.hero(0).unwrap().checkpoint();
    let is_taken = |_: &u32| {
        play(&mut stage, 1, "right");
        stage.hero(0).unwrap().checkpoint() != start
    };
    assert!((0..200).find(is_taken).is_some());
    assert_eq!(down(&stage), Side::Right);
    stage.kill(0).unwrap();
    play(&mut stage, 120, "");
    assert_eq!(down(&stage), Side::Bottom);
}
