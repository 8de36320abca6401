//! Bounces, turning platforms, vehicles, loops, ropes and water.

use bevy::prelude::*;
use bevy_pixelstep::prelude::*;

use crate::game::*;

#[test]
fn a_ball_bounces_and_comes_to_rest() {
    let mut game = Game::new();
    let ground = game.ground();
    let ball = game.spawn((
        hero(),
        at(0.0, 2.0),
        going(0.0, -4.0),
        Bouncing::new(0.5, 0.1),
    ));
    game.tick(1);
    assert_eq!(game.get::<Velocity>(ball).0, Vec2::new(0.0, 2.0));
    assert_eq!(game.contacts(ball).blocked_y.unwrap().entity, ground);
    for _ in 0..60 {
        game.get::<Velocity>(ball).y -= 0.25;
        game.tick(1);
    }
    assert!(game.get::<Bouncing>(ball).is_at_rest());
    assert_eq!(
        (game.xy(ball), game.contacts(ball).floor),
        ((0.0, 0.0), Some(ground))
    );
}

#[test]
fn a_see_saw_lifts_its_rider_and_keeps_its_angle_when_its_collider_changes() {
    let mut game = Game::new();
    let see_saw = game.spawn((Collider::solid(rect(120, 6)).centered(), TurnTo(0.0)));
    let rider = game.spawn((hero(), Controller::default(), at(40.0, 3.0)));
    for degrees in 0..=20 {
        game.get::<TurnTo>(see_saw).0 = degrees as f32;
        game.get::<Collider>(see_saw).set_changed();
        game.tick(1);
        assert_eq!(game.contacts(rider).floor, Some(see_saw));
    }
    let lifted = game.xy(rider);
    assert!((lifted.1 - 18.0).abs() <= 2.0, "{lifted:?}");
    let rotation = game.get::<Transform>(see_saw).rotation;
    assert_eq!(rotation, Quat::from_rotation_z(20f32.to_radians()));
    assert_eq!(game.found_at(-50.0, -18.0), [see_saw]);
    game.get::<Collider>(see_saw)
        .carve(&rect(20, 6), Vec2::new(-60.0, 3.0));
    game.tick(1);
    assert_eq!(
        (game.xy(rider), game.found_at(-50.0, -18.0)),
        (lifted, vec![])
    );
}

#[test]
fn a_part_moves_with_its_vehicle() {
    let mut game = Game::new();
    let deck = game.spawn((Collider::solid(rect(40, 4)), going(0.0, 0.0)));
    let roof = game.spawn((Collider::solid(rect(40, 4)), at(0.0, 20.0)));
    game.tick(1);
    assert!(
        game.world_mut()
            .resource_mut::<PixelWorld>()
            .attach(roof, deck)
    );
    game.get::<Velocity>(deck).0 = Vec2::new(1.0, 5.0);
    game.tick(3);
    assert_eq!(game.xy(roof), (3.0, 35.0));
}

#[test]
fn a_change_to_its_collider_does_not_throw_a_runner_off_a_loop() {
    let mut game = Game::new();
    let mut ring = rect(140, 140);
    ring.carve(&Shape::ellipse(128, 128).unwrap(), (6, 6));
    game.spawn(Collider::solid(ring).centered());
    let controller =
        Controller::default().with_feel(Feel::default().with_loops(true).with_run_speed(6.0));
    let runner = game.spawn((hero(), controller, at(0.0, -60.0)));
    game.tick(10);
    game.get::<ControllerInput>(runner).right = true;
    for _ in 0..32 {
        game.get::<Collider>(runner).set_changed();
        game.tick(1);
        assert!(game.contacts(runner).floor.is_some());
    }
    assert!(game.xy(runner).1 > 45.0, "{:?}", game.xy(runner));
}

#[test]
fn a_controller_swings_swims_and_is_driven() {
    let mut game = Game::new();
    let roof = game.spawn((Collider::solid(rect(200, 8)), at(-100.0, 60.0)));
    game.spawn((Collider::water(rect(800, 400)), at(-400.0, -60.0)));
    let body = game.spawn((hero(), Controller::default().with_water()));
    game.tick(1);
    let (pixels, hook) = (game.pixels().clone(), Vec2::new(40.5, 52.5));
    assert!(!game.get::<Controller>(body).hook(&pixels, roof, Vec2::NAN));
    assert!(game.get::<Controller>(body).hook(&pixels, roof, hook));
    game.tick(30);
    assert_eq!(game.get::<Controller>(body).rope(&pixels), [hook]);
    assert_eq!(game.get::<Controller>(body).stance(), Stance::Swinging);
    game.get::<Controller>(body).unhook();
    game.tick(90);
    assert_eq!(game.get::<Controller>(body).stance(), Stance::Swimming);

    let (x, y) = game.xy(body);
    game.get::<Controller>(body)
        .drive(Vec2::new(5.0, -7.0))
        .unwrap();
    game.tick(1);
    assert_eq!(game.xy(body), (x + 5.0, y - 7.0));
    assert_eq!(game.get::<Velocity>(body).0, Vec2::new(5.0, -7.0));
}
