//! Holding on, and what carried bodies meet.

use bevy::prelude::*;
use bevy_pixelstep::prelude::*;

use crate::game::*;

#[test]
fn an_attached_body_follows_a_hook_until_scenery_stops_it() {
    let mut game = Game::new();
    let post = game.spawn((Collider::solid(rect(4, 10)), at(30.0, 10.0)));
    let hook = game.spawn((Collider::sensor(rect(2, 2)), at(0.0, 40.0)));
    let body = game.spawn(hero());
    game.tick(1);
    let mut pixels = game.world_mut().resource_mut::<PixelWorld>();
    assert!(!pixels.attach(hook, body) && !pixels.attach(body, body));
    assert!(pixels.attach(body, hook));
    game.entity(hook).insert(going(2.0, 0.0));
    game.tick(13);
    assert_eq!(
        (game.xy(body), game.take::<CarryBlocked>()),
        ((26.0, 0.0), vec![])
    );
    game.tick(1);
    let blocked = game.take::<CarryBlocked>()[0];
    assert_eq!((blocked.body, blocked.hit.entity), (body, post));
    assert_eq!(game.pixels().attached_to(body), Some(hook));

    game.world_mut().resource_mut::<PixelWorld>().detach(body);
    game.entity(hook).insert(going(-2.0, 0.0));
    game.tick(5);
    assert_eq!(game.xy(body), (26.0, 0.0));
}

#[test]
fn a_moving_ladder_takes_its_climber_along() {
    let mut game = Game::new();
    let ladder = game.spawn((
        Collider::ladder(rect(8, 60)),
        at(-4.0, 50.0),
        going(0.25, 0.0),
    ));
    let body = game.spawn((hero(), Controller::default()));
    game.get::<ControllerInput>(body).up = true;
    game.tick(4);
    game.get::<ControllerInput>(body).up = false;
    let gap = |game: &Game| Vec2::from(game.xy(body)) - Vec2::from(game.xy(ladder));
    let before = gap(&game);
    game.tick(100);
    assert_eq!((gap(&game), game.xy(ladder).0), (before, 22.0));
}

#[test]
fn no_speed_of_a_lift_or_a_sensor_skips_a_touch() {
    let mut game = Game::new();
    let body = game.spawn(hero());
    let coin = game.spawn((Collider::sensor(rect(2, 2)), at(50.0, 6.0)));
    let lift = game.spawn((
        Collider::one_way(rect(16, 2)),
        at(-8.0, 0.0),
        going(100.0, 0.0),
    ));
    game.tick(1);
    game.entity(lift).remove::<Velocity>();
    game.entity(coin).insert(going(100.0, 0.0));
    game.tick(1);
    let touches = game.take::<SensorEntered>();
    let touches: Vec<_> = touches.iter().map(|it| (it.body, it.sensor)).collect();
    assert_eq!(touches, [(body, coin); 2]);
}
