use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_pixelstep::prelude::*;

use crate::game::*;

/// Whether a body still stands after `change` is made to its ground.
fn stands_after(change: impl FnOnce(EntityWorldMut)) -> bool {
    let mut game = Game::new();
    let ground = game.ground();
    let body = game.spawn((hero(), going(0.0, 0.0)));
    game.tick(1);
    change(game.entity(ground));
    game.entity(body).insert(going(0.0, -1.0));
    game.tick(1);
    game.xy(body) == (0.0, 0.0)
}

fn edit(change: impl FnOnce(&mut Collider)) -> impl FnOnce(EntityWorldMut) {
    |mut ground| change(&mut ground.get_mut().unwrap())
}

#[test]
fn each_way_of_taking_the_ground_away_works() {
    assert!(stands_after(|_| {}));
    assert!(stands_after(edit(|ground| ground.kind = Kind::OneWay)));
    assert!(!stands_after(|ground| ground.despawn()));
    assert!(!stands_after(|mut ground| _ = ground.remove::<Collider>()));
    assert!(!stands_after(
        |mut ground| _ = ground.remove_with_requires::<Collider>()
    ));
    assert!(!stands_after(|mut ground| _ = ground.insert(Disabled)));
    assert!(!stands_after(
        |mut ground| _ = ground.insert(Collider::solid(rect(1, 1)))
    ));
    assert!(!stands_after(edit(|ground| ground.enabled = false)));
    assert!(!stands_after(edit(|ground| ground.layers = 0)));
    assert!(!stands_after(edit(|ground| ground.kind = Kind::Sensor)));
    assert!(!stands_after(edit(|ground| {
        assert_eq!(ground.carve(&rect(8, 4), Vec2::new(196.0, 2.0)), 16);
    })));
}

#[test]
fn a_collider_comes_back_and_nothing_is_left_behind() {
    let mut game = Game::new();
    let ground = game.ground();
    game.tick(1);
    game.entity(ground).insert(Disabled).remove::<Disabled>();
    game.tick(1);
    assert_eq!(game.found_at(0.5, -0.5), [ground]);
    game.entity(ground)
        .remove::<Collider>()
        .insert(Collider::sensor(rect(400, 16)));
    game.tick(1);
    assert_eq!(game.found_at(0.5, -0.5), [ground]);
    let twin = game.entity(ground).clone_and_spawn();
    game.tick(1);
    assert_eq!(game.found_at(0.5, -0.5), [ground, twin]);
    game.entity(ground).despawn();
    game.entity(twin).despawn();
    assert_eq!(game.pixels().core().colliders().count(), 0);
}

#[test]
fn a_shape_that_does_not_fit_waits_until_it_does() {
    let mut game = Game::new();
    game.spawn((Collider::solid(rect(10, 4)), at(-5.0, 18.0)));
    let body = game.spawn(hero());
    game.tick(1);
    game.get::<Collider>(body).shape = figure(24);
    game.tick(3);
    assert_eq!(game.found_at(0.5, 20.5), []);
    game.entity(body).insert(going(10.0, 0.0));
    game.tick(2);
    assert_eq!(game.found_at(20.5, 20.5), [body]);
}

#[test]
fn new_rules_apply() {
    let mut game = Game::new();
    game.ground();
    game.spawn((Collider::solid(rect(40, 6)), at(4.0, 6.0)));
    let body = game.spawn((hero(), going(1.0, 0.0)));
    game.tick(1);
    assert_eq!(game.xy(body), (0.0, 0.0));
    game.get::<Collider>(body).rules = Rules::default().with_step_max(6);
    game.entity(body).insert(going(1.0, 0.0));
    game.tick(1);
    assert_eq!(game.xy(body), (1.0, 6.0));
}

#[test]
fn a_body_that_is_off_stays_where_it_is() {
    let mut game = Game::new();
    game.ground();
    let body = game.spawn((hero().with_enabled(false), Controller::default()));
    game.tick(10);
    assert_eq!(game.xy(body), (0.0, 0.0));
}

#[test]
fn a_centered_collider_covers_what_a_sprite_would() {
    let mut game = Game::new();
    let block = game.spawn((Collider::solid(rect(8, 12)).centered(), at(100.0, 50.0)));
    game.tick(1);
    assert_eq!(
        [game.found_at(96.1, 55.9), game.found_at(103.9, 44.1)],
        [[block]; 2]
    );
    for (x, y) in [(95.9, 50.0), (104.1, 50.0), (100.0, 56.1), (100.0, 43.9)] {
        assert_eq!(game.found_at(x, y), []);
    }
}

#[test]
fn any_disabling_component_takes_the_collider_away_until_it_is_removed() {
    #[derive(Component)]
    struct Asleep;

    let mut game = Game::with(|app| {
        app.add_plugins(PixelstepPlugin::default());
        app.register_disabling_component::<Asleep>();
        app
    });
    let room = game.spawn(at(100.0, 0.0));
    let [door, wall] =
        [0.0, 8.0].map(|x| game.spawn((Collider::solid(rect(8, 8)), at(x, 0.0), ChildOf(room))));
    game.tick(1);
    game.entity(door).insert(Asleep);
    assert_eq!(game.found_at(100.5, -0.5), []);
    game.entity(door).remove::<Asleep>();
    game.entity(room).insert(Asleep);
    game.tick(1);
    assert_eq!(game.found_at(100.5, -0.5), [door]);
    assert_eq!(game.found_at(108.5, -0.5), [wall]);
}

#[test]
fn a_mask_says_which_layers_it_meets_until_it_is_taken_away() {
    let mut game = Game::new();
    game.spawn((Collider::solid(rect(4, 20)).with_layers(1), at(10.0, 20.0)));
    let body = game.spawn((hero().with_layers(1).with_mask(2), going(20.0, 0.0)));
    game.tick(1);
    assert_eq!(game.xy(body), (20.0, 0.0));
    game.get::<Collider>(body).mask = None;
    *game.get(body) = going(-20.0, 0.0);
    game.tick(1);
    assert_eq!(game.xy(body), (18.0, 0.0));
}

#[test]
fn a_controller_falls_towards_its_down() {
    let mut game = Game::new();
    let ground = game.ground();
    let ceiling = game.spawn((Collider::solid(rect(40, 8)), at(-20.0, 48.0)));
    let body = game.spawn((hero().with_down(Side::Top), Controller::default()));
    game.tick(40);
    assert_eq!(game.xy(body), (0.0, 28.0));
    assert_eq!(game.contacts(body).floor, Some(ceiling));
    game.get::<Collider>(body).down = Side::Bottom;
    game.tick(40);
    assert_eq!(game.contacts(body).floor, Some(ground));
}

#[test]
fn a_belt_carries_and_can_be_reversed() {
    let mut game = Game::new();
    let belt = Collider::solid(rect(100, 4)).with_surface_speed(0.5);
    let belt = game.spawn((belt, at(-50.0, 0.0)));
    let body = game.spawn((hero(), going(0.0, 0.0)));
    game.tick(10);
    assert_eq!(game.xy(body), (5.0, 0.0));
    game.get::<Collider>(belt).surface_speed = -1.0;
    game.tick(10);
    assert_eq!(game.xy(body), (-5.0, 0.0));
    assert_eq!(game.pixels().floor_velocity(body), Vec2::NEG_X);
}
