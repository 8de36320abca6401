//! What an inspector or a scene does.

use bevy::prelude::*;
use bevy::reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy_pixelstep::Tuning;
use bevy_pixelstep::prelude::*;
use serde::de::DeserializeSeed;

use crate::game::*;

#[test]
fn an_inspector_sees_and_tunes_a_hero() {
    let mut game = Game::new();
    game.ground();
    let controller = Controller::default().with_feel(Feel::default().with_run_speed(2.0));
    let body = game.spawn((hero().with_rules(Rules::classic(3)), controller));
    game.tick(1);
    let mut tuning = game.get::<Tuning>(body);
    assert_eq!(tuning.path("feel.run_speed"), Ok(&2.0_f32));
    *tuning.path_mut("feel.jump_height").unwrap() = 50_u16;
    *tuning.path_mut("feel.ticks_to_stop").unwrap() = Some(2_u8);
    *tuning.path_mut("rules.step_max").unwrap() = 4_u8;
    *game
        .get::<ControllerInput>(body)
        .path_mut(".0.jump")
        .unwrap() = true;
    game.tick(15);
    assert_eq!(game.xy(body), (0.0, 50.0));
    let feel = Feel::default().with_run_speed(2.0).with_jump_height(50);
    assert_eq!(
        game.get::<Controller>(body).feel,
        feel.with_ticks_to_stop(2)
    );
    assert_eq!(
        game.get::<Collider>(body).rules,
        Rules::classic(3).with_step_max(4)
    );

    game.get::<Controller>(body).feel = Feel::default();
    game.tick(1);
    assert_eq!(
        game.get::<Tuning>(body).path("feel.jump_height"),
        Ok(&28_u16)
    );
    assert_eq!(game.get::<Controller>(body).feel, Feel::default());
}

#[test]
fn tuning_has_every_setting() {
    let tuning = Tuning::default();
    for (name, saved) in [
        ("feel", serde_json::to_value(Feel::default())),
        ("rules", serde_json::to_value(Rules::default())),
    ] {
        let saved = saved.unwrap();
        let settings = saved.as_object().unwrap().keys();
        for setting in settings.filter(|setting| *setting != "style") {
            let path = format!("{name}.{setting}");
            assert!(tuning.reflect_path(&*path).is_ok(), "{path}");
        }
    }
}

#[test]
fn a_hero_is_saved_and_loaded_through_the_type_registry() {
    fn copy<T: FromReflect>(game: &Game, value: &T) -> T {
        let registry = game.world().resource::<AppTypeRegistry>().read();
        let text = serde_json::to_string(&ReflectSerializer::new(value, &registry)).unwrap();
        let mut json = serde_json::Deserializer::from_str(&text);
        let loaded = ReflectDeserializer::new(&registry).deserialize(&mut json);
        T::from_reflect(&*loaded.unwrap()).unwrap()
    }

    let game = Game::new();
    let collider = Collider::solid_body(Shape::ellipse(8, 12).unwrap()).centered();
    let collider = (collider.with_down(Side::Left).with_mask(5)).with_rules(Controller::RULES);
    assert_eq!(copy(&game, &collider), collider);
    let feel = Feel::default().with_air_jumps(2);
    let controller = copy(
        &game,
        &Controller::default().with_feel(feel).with_crouch(figure(6)),
    );
    assert_eq!(
        (controller.feel, controller.crouch),
        (feel, Some(figure(6)))
    );
}
