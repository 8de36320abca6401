use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel};
use bevy::prelude::*;
use bevy_pixelstep::pixelstep::{self, Input};
use bevy_pixelstep::prelude::*;
use bevy_pixelstep::to_bevy;

use crate::game::*;

#[test]
fn the_plugin_and_the_bare_library_give_the_same_path() {
    let hills = Shape::from_fn(400, 120, |x, y| {
        !(4..396).contains(&x) || y >= 100 - (x % 120).abs_diff(60).min(40) / 2
    })
    .unwrap();
    let mut world = pixelstep::World::new();
    let mut game = Game::new();
    let mut add = |kind, shape: Shape, position: (i32, i32)| {
        let id = world
            .add(pixelstep::Collider::new(kind, shape.clone()).at(position))
            .unwrap();
        let transform = Transform::from_translation(to_bevy(position).extend(0.0));
        (id, game.spawn((Collider::new(kind, shape), transform)))
    };
    add(Kind::Solid, hills, (0, 0));
    let hero = add(Kind::Body, figure(12), (30, 40));
    let lift = add(Kind::OneWay, rect(60, 4), (10, 50));
    let crate_ = add(Kind::PushableBody, rect(10, 10), (130, 20));
    game.entity(hero.1).insert(Controller::default());
    let mut controller = pixelstep::Controller::new(hero.0);

    let mut floors = Vec::new();
    for tick in 0..900 {
        let input = Input::default()
            .with_right(tick % 400 < 260)
            .with_left(tick % 400 > 300)
            .with_jump(tick % 170 > 150);
        let rise = if tick % 100 < 50 { 0.3 } else { -0.3 };
        world.move_platform(lift.0, (0.1, -rise)).unwrap();
        let moved = controller.update(&mut world, input).unwrap();
        world.move_body(crate_.0, (0.0, 1.5)).unwrap();

        game.entity(lift.1).insert(going(0.1, rise));
        game.entity(hero.1).insert(ControllerInput(input));
        game.entity(crate_.1).insert(going(0.0, -1.5));
        game.tick(1);

        for (id, entity) in [hero, lift, crate_] {
            assert_eq!(
                game.xy(entity),
                to_bevy(world.position(id).unwrap()).into(),
                "tick {tick}"
            );
        }
        assert_eq!(
            game.pixels().core().checksum(),
            world.checksum(),
            "tick {tick}"
        );
        assert_eq!(
            game.contacts(hero.1).floor,
            moved.floor.and_then(|id| game.pixels().entity(id))
        );
        floors.push(moved.floor);
    }
    assert!(
        floors.contains(&Some(lift.0)) && floors.contains(&None),
        "it never rode or jumped"
    );
    assert!(game.xy(crate_.1).0 > 140.0, "it never pushed the crate");
}

#[test]
fn a_blocked_axis_is_reported_and_zeroed() {
    let mut game = Game::new();
    let ground = game.ground();
    let wall = game.spawn((Collider::solid(rect(8, 40)), at(20.0, 40.0)));
    let body = game.spawn((
        hero(),
        Transform::from_xyz(0.0, 10.0, 7.0),
        going(3.0, -20.0),
    ));
    game.tick(1);
    assert_eq!(
        game.get::<Transform>(body).translation,
        Vec3::new(3.0, 0.0, 7.0)
    );
    assert_eq!(*game.get::<Velocity>(body), going(3.0, 0.0));
    assert_eq!(
        game.contacts(body)
            .blocked_y
            .map(|hit| (hit.entity, hit.side)),
        Some((ground, Side::Bottom))
    );
    game.tick(4);
    assert_eq!(
        (game.xy(body), game.contacts(body).floor),
        ((15.0, 0.0), Some(ground))
    );
    game.tick(1);
    assert_eq!(
        game.contacts(body)
            .blocked_x
            .map(|hit| (hit.entity, hit.side)),
        Some((wall, Side::Right))
    );
    assert_eq!(*game.get::<Velocity>(body), going(0.0, 0.0));
}

#[test]
fn bodies_move_in_the_order_of_spawning_whatever_their_archetypes() {
    #[derive(Component)]
    struct Marker;

    for marked in 0..2 {
        let mut game = Game::new();
        let racers = [(-10.0, 12.0), (10.0, -12.0)].map(|(x, speed)| {
            game.spawn((
                Collider::solid_body(figure(12)),
                at(x, 0.0),
                going(speed, 0.0),
            ))
        });
        game.entity(racers[marked]).insert(Marker);
        game.tick(1);
        assert_eq!(racers.map(|racer| game.xy(racer).0), [2.0, 10.0]);
        assert!(game.pixels().id(racers[0]) < game.pixels().id(racers[1]));
    }
}

#[test]
fn it_ticks_in_the_chosen_schedule_with_no_ambiguous_order() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct Step;

    let mut game = Game::with(|app| app.add_plugins(PixelstepPlugin::new(Step)));
    let strict = ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..default()
    };
    game.edit_schedule(Step, move |schedule| {
        _ = schedule.set_build_settings(strict.clone())
    });
    let body = game.spawn((hero(), going(2.0, 1.0)));
    game.tick(3);
    assert_eq!(game.xy(body), (0.0, 0.0));
    game.world_mut().run_schedule(Step);
    assert_eq!(game.xy(body), (2.0, 1.0));
}

#[test]
fn a_platform_carries_to_its_target_and_stops_without_one() {
    let mut game = Game::new();
    let lift = game.spawn((
        Collider::solid(rect(40, 4)),
        at(-20.0, 0.0),
        MoveTo(Vec2::new(-15.0, 3.0)),
    ));
    let rider = game.spawn(hero());
    game.tick(1);
    assert_eq!([game.xy(lift), game.xy(rider)], [(-15.0, 3.0), (5.0, 3.0)]);
    assert_eq!(game.pixels().floor_velocity(rider), Vec2::new(5.0, 3.0));
    game.entity(lift).remove::<MoveTo>();
    game.tick(1);
    assert_eq!(game.pixels().floor_velocity(rider), Vec2::ZERO);
}

#[test]
fn a_straight_move_does_not_go_round_a_corner() {
    let mut game = Game::new();
    let block = game.spawn((Collider::solid(rect(10, 10)), at(10.0, 20.0)));
    let bullet = game.spawn((Collider::body(rect(1, 1)), going(30.0, 30.0), MoveStraight));
    let walker = game.spawn((Collider::body(rect(1, 1)), going(30.0, 30.0)));
    game.tick(1);
    let Contacts {
        blocked_x,
        blocked_y,
        ..
    } = game.contacts(bullet);
    assert_eq!(blocked_x.or(blocked_y).map(|hit| hit.entity), Some(block));
    assert_eq!(game.xy(walker), (30.0, 30.0));
}

#[test]
fn a_controller_jumps_to_its_height_and_can_be_thrown() {
    let mut game = Game::new();
    game.ground();
    let body = game.spawn((hero(), Controller::default()));
    game.tick(2);
    assert_eq!(game.get::<Controller>(body).stance(), Stance::Grounded);
    game.get::<Controller>(body).feel = Feel::default().with_jump_height(40);
    game.get::<ControllerInput>(body).jump = true;
    game.tick(1);
    assert!(game.get::<Velocity>(body).y > 0.0);
    game.tick(14);
    assert_eq!(game.xy(body), (0.0, 40.0));
    game.tick(60);
    game.get::<Velocity>(body).y = 10.0;
    game.tick(1);
    assert_eq!(game.xy(body), (0.0, 9.0));
}

#[test]
fn a_controller_climbs_ladders_but_not_other_sensors() {
    let mut game = Game::new();
    game.ground();
    let heights = [
        (0.0, Collider::ladder(rect(8, 60))),
        (50.0, Collider::sensor(rect(8, 60))),
    ]
    .map(|(x, sensor)| {
        game.spawn((sensor, at(x - 4.0, 60.0)));
        let body = game.spawn((hero(), at(x, 0.0), Controller::default()));
        game.get::<ControllerInput>(body).up = true;
        game.tick(20);
        game.xy(body).1
    });
    assert_eq!(heights, [20.0, 0.0]);
}

#[test]
fn a_crouch_ends_even_if_the_controller_is_taken_away() {
    let mut game = Game::new();
    game.ground();
    let body = game.spawn((hero(), Controller::default().with_crouch(figure(6))));
    game.get::<ControllerInput>(body).down = true;
    game.tick(5);
    assert_eq!(game.found_at(0.5, 10.5), []);
    game.entity(body).remove::<Controller>();
    game.tick(1);
    assert_eq!(game.found_at(0.5, 10.5), [body]);
}

#[test]
fn a_crouched_dash_stays_low() {
    let mut game = Game::new();
    game.ground();
    let feel = Feel::default().with_dash_ticks(8);
    let controller = Controller::default().with_feel(feel).with_crouch(figure(6));
    let body = game.spawn((hero(), controller));
    game.get::<ControllerInput>(body).down = true;
    game.tick(5);
    game.get::<ControllerInput>(body).right = true;
    game.get::<ControllerInput>(body).dash = true;
    game.tick(3);
    assert_eq!(game.get::<Controller>(body).stance(), Stance::Dashing);
    let (x, _) = game.xy(body);
    assert_eq!(game.found_at(x, 10.5), []);
}
