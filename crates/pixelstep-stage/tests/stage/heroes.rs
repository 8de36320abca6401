use pixelstep::{Collider, Controller, Input, Shape, Side, Stance, World};
use pixelstep_levels::{Level, Route};
use pixelstep_stage::EventKind::*;
use pixelstep_stage::{ErrorKind, Role, Settings, Stage};

use crate::map::{self, floor, item, lift, object, stage, yard};
use crate::{count, feet, kinds, play, settings};

#[test]
fn it_plays_as_the_same_calls_made_by_hand() {
    let things = lift(1, [60, 70], [90, -30], 0.7) + map::PLAYER;
    let level = map::level(&floor(0, 320), &things, &Settings::default());
    let mut stage = Stage::new(&level, &settings("stage.walls = false")).unwrap();
    let (mut world, hero) = (World::new(), stage.character().clone());
    let ids = level.add_to(&mut world).unwrap();
    let body = Collider::body(hero.shape)
        .with_rules(hero.rules)
        .at((20, 80));
    let mut controller = Controller::new(world.add(body).unwrap()).with_feel(hero.feel);
    let route = level.parts()[1].route().unwrap();
    let (mut random, mut input, mut rides) = (fastrand::Rng::with_seed(1), Input::default(), 0);
    for tick in 1..3000 {
        if tick % 12 == 0 {
            let goes_right = random.i32(60..180) > feet(&stage).0;
            input = (input.with_right(goes_right).with_left(!goes_right)).with_jump(random.bool());
        }
        (world.move_platform_to(ids.parts[1], route.exact_position(tick))).unwrap();
        let moved = controller.update(&mut world, input).unwrap();
        // By hand, nothing dies.
        if count(&stage.tick(&[input]).unwrap(), Crushed) > 0 {
            break;
        }
        assert_eq!(
            stage.hero(0).unwrap().position(),
            moved.position,
            "tick {tick}"
        );
        rides += u32::from(moved.floor == Some(ids.parts[1]));
    }
    assert!(rides > 20);
}

#[test]
fn a_jump_and_its_landing_are_events() {
    let mut stage = yard(&[], "");
    play(&mut stage, 2, "");
    let events = play(&mut stage, 40, "jump");
    assert_eq!(kinds(&events), [Jumped, Landed]);
    assert_eq!(
        (events[1].hero, events[1].position),
        (Some(0), (20, 80).into())
    );
    assert_eq!(events[1].collider, stage.hero(0).unwrap().moved().floor);
}

#[test]
fn a_fall_leads_back_to_the_start_after_the_set_time() {
    let mut stage = stage(&floor(0, 40), &[], "stage.respawn_ticks = 7");
    while count(&play(&mut stage, 1, "right"), Died) == 0 {}
    assert!(!stage.hero(0).unwrap().is_alive());
    assert_eq!(kinds(&play(&mut stage, 6, "right")), []);
    assert_eq!(kinds(&play(&mut stage, 1, "right")), [Respawned]);
    assert_eq!(
        (feet(&stage), stage.hero(0).unwrap().deaths()),
        ((20, 80), 1)
    );
}

#[test]
fn a_hero_that_falls_any_way_out_of_the_level_comes_back_upright() {
    for down in [Side::Top, Side::Left, Side::Right] {
        let mut stage = yard(&[], "stage.walls = false");
        let body = stage.hero(0).unwrap().body();
        stage.world_mut().set_down(body, down).unwrap();
        assert_eq!(count(&play(&mut stage, 300, ""), Died), 1);
        assert_eq!(feet(&stage), (20, 80));
    }
}

#[test]
fn the_ends_are_walled_unless_that_is_off() {
    let deaths = |tables| count(&play(&mut yard(&[], tables), 60, "left"), Died);
    assert_eq!([deaths(""), deaths("stage.walls = false")], [0, 1]);
}

#[test]
fn a_lift_crushes_heroes_and_other_bodies() {
    let mut stage = yard(&[], "");
    let route = Route::back_and_forth([(0, 40), (0, 72)], 1.0).unwrap();
    let press = Collider::solid(Shape::rect(80, 8).unwrap());
    let press = stage.add_lift(press, route, None).unwrap();
    let slime = Collider::body(Shape::rect(8, 16).unwrap()).at((40, 64));
    let slime = stage.world_mut().add(slime).unwrap();
    let events = play(&mut stage, 40, "");
    let first = |hero| {
        events
            .iter()
            .find(|it| it.kind == Crushed && it.hero == hero)
            .unwrap()
    };
    assert_eq!(first(None).collider, Some(slime));
    assert_eq!(first(Some(0)).collider, Some(press));
    let death = events.iter().find(|it| it.kind == Died).unwrap();
    assert_eq!(death.collider, Some(press));
}

#[test]
fn a_moving_hazard_kills_however_fast_it_passes() {
    let mut stage = yard(&[], "");
    let route = Route::back_and_forth([(100, 70), (-100, 70)], 50.0).unwrap();
    let saw = Collider::sensor(Shape::rect(2, 2).unwrap());
    stage.add_lift(saw, route, Some(Role::Hazard)).unwrap();
    assert_eq!(count(&play(&mut stage, 3, ""), Died), 1);
}

#[test]
fn a_hero_takes_what_a_fast_lift_carries_it_through() {
    let mut stage = yard(
        &[object(1, "coin", [70, 50, 2, 2], "")],
        "hero.spawn = [20, 60]",
    );
    let route = Route::back_and_forth([(10, 60), (250, 60)], 40.0).unwrap();
    let deck = Collider::one_way(Shape::rect(24, 4).unwrap());
    stage.add_lift(deck, route, None).unwrap();
    assert_eq!(count(&play(&mut stage, 3, ""), Collected), 1);
}

#[test]
fn the_game_can_kill_a_hero_and_remove_a_lift() {
    let mut stage = yard(&[lift(1, [60, 40], [90, 0], 1.0)], "");
    let (lift, _) = stage.lifts().next().unwrap();
    stage.world_mut().remove(lift).unwrap();
    stage.kill(0).unwrap();
    assert_eq!(count(&play(&mut stage, 1, ""), Died), 1);
    stage.kill(0).unwrap();
    assert_eq!(count(&play(&mut stage, 90, ""), Died), 0);
    assert_eq!(stage.lifts().count(), 0);
}

#[test]
fn heroes_have_their_own_inputs_and_keep_their_numbers() {
    let mut stage = yard(&[item(1, "coin", 150, "")], "");
    assert_eq!(
        [stage.add_hero((100, 80)), stage.add_hero((200, 83))],
        [Ok(1), Ok(2)]
    );
    stage.remove_hero(1).unwrap();
    let inputs = [
        Input::default(),
        Input::default(),
        Input::default().with_left(true),
    ];
    let events: Vec<_> = (0..40).flat_map(|_| stage.tick(&inputs).unwrap()).collect();
    let taker = events.iter().find(|it| it.kind == Collected).unwrap().hero;
    assert_eq!(
        (taker, stage.hero(2).unwrap().pickups(), feet(&stage)),
        (Some(2), 1, (20, 80))
    );
    assert_eq!(stage.add_hero((100, 80)), Ok(1));
}

#[test]
fn a_bad_call_is_an_error_and_changes_nothing() {
    let mut stage = stage(&object(1, "", [0, 80, 320, 200], ""), &[], "");
    let before = stage.checksum();
    let dot = || Shape::rect(1, 1).unwrap();
    let still = Route::looping([(0, 0)], 0.0).unwrap();
    let errors = [
        stage.tick(&[Input::default(); 2]).unwrap_err(),
        stage.kill(3).unwrap_err(),
        stage.add_hero((160, 180)).unwrap_err(),
        stage.enter_room(0, 1, (0, 0)).unwrap_err(),
        stage.set("walls", false).unwrap_err(),
        stage.set("roles.lock", false).unwrap_err(),
        stage.set("size", [400, 12]).unwrap_err(),
        stage.add(Collider::solid(dot()), Role::Crate).unwrap_err(),
    ];
    use ErrorKind::*;
    let expected = [
        NoSuchHero, NoSuchHero, NoPlace, NoSuchRoom, Settings, Settings, NoPlace, WrongKind,
    ];
    assert_eq!(errors.map(|error| error.kind()), expected);
    assert!(stage.teleport(0, (i32::MAX, 0)).is_err() && stage.add_hero((0, i32::MIN)).is_err());
    assert!(stage.add_lift(Collider::body(dot()), still, None).is_err());
    assert_eq!(stage.checksum(), before);

    let body = stage.hero(0).unwrap().body();
    stage.world_mut().remove(body).unwrap();
    assert!(stage.tick(&[]).is_err() && stage.ticks() == 0);
}

#[test]
fn with_no_spawn_the_error_says_what_to_do() {
    let level = Level::from_text("....\n####").unwrap();
    let error = Stage::new(&level, &Settings::default()).unwrap_err();
    assert!(
        error.to_string().contains("set spawn under [hero]"),
        "{error}"
    );
    let mut stage = Stage::without_heroes(&level, &Settings::default()).unwrap();
    assert_eq!(
        (stage.tick(&[]), stage.add_hero((8, 8))),
        (Ok(vec![]), Ok(0))
    );
}

#[test]
fn the_size_is_the_player_objects_unless_it_is_set() {
    let size = |tables| {
        let player = object(1, "player", [20, 60, 10, 20], "");
        let level = map::level(&floor(0, 320), &player, &Settings::default());
        let stage = Stage::new(&level, &settings(tables)).unwrap();
        let body = stage
            .world()
            .collider(stage.hero(0).unwrap().body())
            .unwrap();
        (body.frame().width, body.frame().height)
    };
    assert_eq!([size(""), size("hero.size = [6, 9]")], [(10, 20), (6, 9)]);
}

#[test]
fn any_setting_is_read_and_changed_by_its_name_in_play() {
    let mut stage = yard(&[], "");
    for name in Settings::names() {
        let value = stage.get(&name).unwrap();
        let mut copy = stage.clone();
        if name != "stage.walls" && !value.is_null() {
            copy.set(&name, value).unwrap();
        }
        assert_eq!(copy.checksum(), stage.checksum(), "{name}");
    }
    assert_eq!(stage.get("jump_height"), Ok(28.into()));
    stage.set("jump_height", 50).unwrap();
    let top = (0..40)
        .map(|_| (play(&mut stage, 1, "jump"), feet(&stage).1).1)
        .min();
    assert_eq!(top, Some(30));

    // It stands up in its new shape.
    play(&mut stage, 20, "down");
    assert_eq!(
        stage.hero(0).unwrap().controller().stance(),
        Stance::Crouching
    );
    stage.set("size", [10, 20]).unwrap();
    play(&mut stage, 3, "down");
    play(&mut stage, 3, "");
    let body = stage
        .world()
        .collider(stage.hero(0).unwrap().body())
        .unwrap();
    assert_eq!((body.frame().height, body.frame().bottom()), (20, 80));
}
