//! The controller's calls and events.

use bevy::prelude::*;
use bevy_pixelstep::pixelstep::{Input, Jump};
use bevy_pixelstep::prelude::*;

use crate::game::*;

fn standing(feel: Feel) -> (Game, Entity) {
    let mut game = Game::new();
    game.ground();
    let body = game.spawn((hero(), Controller::default().with_feel(feel)));
    game.tick(2);
    game.take::<ControllerEvents>();
    (game, body)
}

#[test]
fn events_come_once_each_in_entities_and_with_y_up() {
    let (mut game, body) = standing(Feel::default());
    let roof = game.spawn((Collider::solid(rect(20, 4)), at(-10.0, 40.0)));
    game.get::<ControllerInput>(body).jump = true;
    game.tick(60);
    let [jump, bump, landing] = game.take::<ControllerEvents>()[..] else {
        panic!("there should be three");
    };
    assert_eq!((jump.body, jump.jumped), (body, Some(Jump::Floor)));
    assert_eq!(bump.bumped, Some(roof));
    assert_eq!(landing.landed, Some(Vec2::new(0.0, -3.0)));

    game.get::<Controller>(body).jump();
    game.tick(1);
    game.get::<Collider>(body).enabled = false;
    game.tick(5);
    assert_eq!(game.take::<ControllerEvents>().len(), 1);
}

#[test]
fn air_jumps_and_the_dash_are_spent_and_refilled() {
    let (mut game, body) = standing(Feel::default().with_air_jumps(1).with_dash_ticks(4));
    let left = |game: &mut Game| {
        let controller = game.get::<Controller>(body);
        (controller.air_jumps_left(), controller.can_dash())
    };
    for tick in 0..31 {
        game.get::<ControllerInput>(body).jump = tick != 15;
        game.tick(1);
    }
    assert_eq!((game.xy(body), left(&mut game)), ((0.0, 56.0), (0, true)));
    game.get::<Controller>(body).set_facing(Side::Left);
    game.get::<ControllerInput>(body).dash = true;
    game.tick(4);
    assert_eq!(game.xy(body), (-16.0, 56.0));
    game.tick(1);
    assert_eq!(left(&mut game), (0, false));
    game.get::<Controller>(body).refill();
    assert_eq!(left(&mut game), (1, true));
}

#[test]
fn calls_work_before_the_first_tick_and_after_a_throw() {
    let mut game = Game::new();
    let mut controller = Controller::default().with_feel(Feel::default().with_gravity_scale(0.0));
    controller.ignore_buttons(10);
    controller.add_velocity(Vec2::Y).unwrap();
    assert!(controller.add_velocity(Vec2::NAN).is_err());
    let right = ControllerInput(Input::default().with_right(true));
    let body = game.spawn((hero(), controller, right, going(0.0, 2.0)));
    game.tick(10);
    assert_eq!(game.xy(body), (0.0, 30.0));
    game.tick(10);
    assert!(game.xy(body).0 > 0.0);
}

#[test]
fn ladders_and_crouching_can_be_switched() {
    let (mut game, body) = standing(Feel::default());
    let ladder = game.spawn((Collider::ladder(rect(8, 60)), at(-4.0, 60.0)));
    game.get::<ControllerInput>(body).up = true;
    game.tick(10);
    assert_eq!(game.take::<ControllerEvents>()[0].grabbed, Some(ladder));
    game.get::<Controller>(body).ladders = false;
    game.tick(20);
    assert_eq!(game.xy(body), (0.0, 0.0));

    game.get::<Controller>(body).crouch = Some(figure(6));
    game.get::<ControllerInput>(body).0 = Input::default().with_down(true);
    game.tick(1);
    assert!(game.get::<Controller>(body).is_crouching());
}

#[test]
fn a_preview_of_inputs_is_what_then_happens() {
    let (mut game, body) = standing(Feel::default());
    let ramp = Shape::from_fn(40, 20, |x, y| x / 2 + y >= 20).unwrap();
    game.spawn((Collider::solid(ramp), at(30.0, 20.0)));
    game.tick(1);
    let leap = Input::default().with_right(true).with_jump(true);
    let controller = game.get::<Controller>(body).clone();
    let arc = game.pixels().preview_inputs(body, &controller, [leap; 50]);
    let arc: Vec<_> = arc.collect();
    assert_eq!(arc.len(), 50);
    game.get::<ControllerInput>(body).0 = leap;
    for moved in arc {
        game.tick(1);
        assert_eq!(game.xy(body), moved.position.into());
        assert_eq!(game.contacts(body), moved.contacts);
    }
}
