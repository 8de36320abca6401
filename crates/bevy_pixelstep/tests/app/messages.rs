use bevy::prelude::*;
use bevy_pixelstep::prelude::*;

use crate::game::*;

/// The sensors that `body` entered and those that it left, over some ticks.
fn crossings(game: &mut Game, body: Entity, ticks: u32) -> [Vec<Entity>; 2] {
    game.tick(ticks);
    let entered = game
        .take::<SensorEntered>()
        .into_iter()
        .filter(|it| it.body == body);
    let exited = game
        .take::<SensorExited>()
        .into_iter()
        .filter(|it| it.body == body);
    [
        entered.map(|it| it.sensor).collect(),
        exited.map(|it| it.sensor).collect(),
    ]
}

fn coin(game: &mut Game, x: f32) -> Entity {
    game.spawn((Collider::sensor(rect(4, 4)), at(x, 8.0)))
}

#[test]
fn a_sensor_is_entered_once_and_left_once() {
    let mut game = Game::new();
    let coin = coin(&mut game, 10.0);
    let body = game.spawn((hero(), going(1.0, 0.0)));
    assert_eq!(crossings(&mut game, body, 6), [vec![], vec![]]);
    assert_eq!(crossings(&mut game, body, 1), [vec![coin], vec![]]);
    assert_eq!(crossings(&mut game, body, 10), [vec![], vec![]]);
    assert_eq!(crossings(&mut game, body, 1), [vec![], vec![coin]]);
    assert_eq!(crossings(&mut game, body, 5), [vec![], vec![]]);
}

#[test]
fn sensors_crossed_within_a_tick_come_in_the_order_reached() {
    let mut game = Game::new();
    let [far, near] = [60.0, 30.0].map(|x| coin(&mut game, x));
    let body = game.spawn((hero(), going(100.0, 0.0)));
    assert_eq!(
        crossings(&mut game, body, 1),
        [vec![near, far], vec![near, far]]
    );
}

#[test]
fn a_moving_sensor_finds_a_still_body() {
    let mut game = Game::new();
    let body = game.spawn(hero());
    let coin = coin(&mut game, 6.0);
    game.entity(coin).insert(going(-0.25, 0.0));
    assert_eq!(crossings(&mut game, body, 10), [vec![], vec![]]);
    assert_eq!(crossings(&mut game, body, 1), [vec![coin], vec![]]);
    game.entity(coin).insert(MoveTo(Vec2::new(50.0, 0.0)));
    assert_eq!(crossings(&mut game, body, 1), [vec![], vec![coin]]);
}

#[test]
fn despawning_either_one_is_an_exit() {
    for gone in 0..2 {
        let mut game = Game::new();
        let [body, coin] = [game.spawn(hero()), coin(&mut game, 0.0)];
        assert_eq!(crossings(&mut game, body, 2), [vec![coin], vec![]]);
        game.entity([body, coin][gone]).despawn();
        assert_eq!(crossings(&mut game, body, 2), [vec![], vec![coin]]);
    }
}

#[test]
fn a_crush_names_both_entities() {
    let mut game = Game::new();
    game.ground();
    let body = game.spawn((hero(), going(0.0, 0.0)));
    let press = game.spawn((
        Collider::solid(rect(20, 8)),
        at(-10.0, 22.0),
        going(0.0, -1.0),
    ));
    game.tick(2);
    assert_eq!(game.take::<Crushed>(), []);
    game.tick(1);
    let crushes: Vec<_> = game
        .take::<Crushed>()
        .iter()
        .map(|it| (it.body, it.platform))
        .collect();
    assert_eq!(crushes, [(body, press)]);
    assert!(game.contacts(body).stuck);
}
