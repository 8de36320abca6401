use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_pixelstep::prelude::*;

use crate::game::*;

#[test]
fn changing_the_transform_teleports() {
    let mut game = Game::new();
    game.spawn((Collider::solid(rect(8, 400)), at(20.0, 200.0)));
    let body = game.spawn((hero(), going(1.0, 0.0)));
    game.tick(1);
    game.get::<Transform>(body).translation = Vec3::new(99.6, 30.0, 0.0);
    game.tick(1);
    assert_eq!(game.xy(body), (101.0, 30.0));
}

#[test]
fn flipping_a_sprite_keeps_the_fraction() {
    let mut game = Game::new();
    let body = game.spawn((hero(), going(0.25, 0.0)));
    for _ in 0..8 {
        game.get::<Transform>(body).scale.x *= -1.0;
        game.tick(1);
    }
    assert_eq!(game.xy(body), (2.0, 0.0));
}

#[test]
fn children_are_placed_by_their_ancestors_and_follow_them() {
    let mut game = Game::new();
    let room = game.spawn(at(100.0, 50.0));
    let body = game.spawn((hero(), at(10.0, 0.0), going(3.0, 0.0), ChildOf(room)));
    let sword = game.spawn((Collider::sensor(rect(6, 2)), at(4.0, 8.0), ChildOf(body)));
    game.tick(2);
    assert_eq!([game.xy(body), game.xy(sword)], [(16.0, 0.0), (4.0, 8.0)]);
    assert_eq!(game.pixels().position(sword), Some(Vec2::new(120.0, 58.0)));
    game.get::<Transform>(room).translation.y = 0.0;
    game.entity(room).insert(Disabled);
    game.tick(1);
    assert_eq!(game.pixels().position(sword), Some(Vec2::new(123.0, 8.0)));
    game.entity(sword).remove::<ChildOf>();
    game.tick(1);
    assert_eq!(game.pixels().position(sword), Some(Vec2::new(4.0, 8.0)));
}

fn at_four_frames_a_tick() -> Game {
    let mut game = Game::new();
    let frame = game.world().resource::<Time<Fixed>>().timestep() / 4;
    game.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
    game
}

#[test]
fn interpolation_is_even_and_changes_no_move() {
    let mut game = at_four_frames_a_tick();
    let eased = game.spawn((hero(), going(1.5, 0.0), Interpolate));
    let plain = game.spawn((hero(), going(1.5, 0.0)));
    game.add_systems(FixedUpdate, move |transforms: Query<&Transform>| {
        assert_eq!(
            transforms.get(eased).unwrap(),
            transforms.get(plain).unwrap()
        );
    });
    game.tick(4);
    for frame in 0..40 {
        assert_eq!(game.xy(eased), (frame as f32 * 0.375, 0.0));
        game.tick(1);
    }
    assert_eq!(game.xy(plain), (16.0, 0.0));
    game.entity(eased).remove::<Interpolate>();
    game.tick(5);
    assert_eq!(game.xy(eased), game.xy(plain));
}

#[test]
fn a_teleport_between_ticks_is_kept_and_not_eased() {
    let mut game = at_four_frames_a_tick();
    let body = game.spawn((hero(), going(0.0, 8.0), Interpolate));
    game.tick(5);
    game.get::<Transform>(body).translation.x = 500.0;
    for _ in 0..3 {
        game.tick(1);
        assert_eq!(game.xy(body).0, 500.0);
    }
    assert_eq!(game.pixels().position(body), Some(Vec2::new(500.0, 16.0)));
}
