//! Running's settings, the stick, and settings on the wire and in files.

use pixelstep::{Feel, Input};

use super::player::{Player, input, on_flat};
use crate::support::Scene;

#[test]
fn a_stick_runs_at_its_share_of_the_speed_and_buttons_win_over_it() {
    let mut player = on_flat(Feel::default());
    for (buttons, stick, speed) in [
        ("", 0.5, 0.75),
        ("", -7.0, -1.5),
        ("r", -0.5, 1.5),
        ("d", 0.5, 0.25),
        ("", f32::NAN, 0.0),
    ] {
        (0..20).for_each(|_| drop(player.play(input(buttons).with_stick(stick))));
        assert_eq!(player.speeds().0, speed);
    }
}

#[test]
fn stopping_and_turning_take_their_own_ticks() {
    let feel = (Feel::default().with_ticks_to_stop(12).with_ticks_to_turn(2))
        .with_air_ticks_to_stop(24)
        .with_air_ticks_to_turn(3);
    let in_the_air = Player::new(Scene::default(), 0, 0, feel);
    for (mut player, expected) in [(on_flat(feel), [6, 12, 2]), (in_the_air, [9, 24, 3])] {
        let run = player.until("r", |player| player.speeds().0 == 1.5);
        let [stop, turn] =
            ["", "l"].map(|held| player.clone().until(held, |it| it.speeds().0 <= 0.0));
        assert_eq!([run, stop, turn], expected);
    }
}

#[test]
fn every_input_fits_a_u16_and_the_first_five_bits_keep_their_meaning() {
    for bits in 0..=u16::MAX {
        assert_eq!(u16::from(Input::from(bits)), bits & !0b10_0000);
    }
    for (bit, button) in [
        (0, "l"),
        (1, "r"),
        (2, "u"),
        (3, "d"),
        (4, "j"),
        (6, "x"),
        (7, "g"),
    ] {
        assert_eq!(Input::from(1 << bit), input(button));
    }
    assert_eq!(u16::from(Input::default().with_stick(-0.5)), 0xce00);
}

#[cfg(feature = "serde")]
#[test]
fn a_feel_in_a_file_has_the_builders_names_units_and_defaults() {
    use pixelstep::Stance;

    let read = |text: &str| serde_json::from_str::<Feel>(text).map_err(|error| error.to_string());
    let feel = (Feel::default().with_run_speed(2.1).with_wind(-1.0))
        .with_air_jumps(1)
        .with_wall_jump_speed(0.3);
    let text = r#"{"run_speed": 2.1, "wind": -1, "air_jumps": 1, "wall_jump_speed": 0.3}"#;
    assert_eq!(read(text), Ok(feel));
    let text = serde_json::to_string(&feel).unwrap();
    assert_eq!(read(&text), Ok(feel));
    let bytes = postcard::to_allocvec(&feel).unwrap();
    assert_eq!(postcard::from_bytes(&bytes), Ok(feel));
    for (text, fault) in [
        (r#"{"run_sped": 2}"#, "unknown field `run_sped`"),
        (r#"{"fall_speed": -3}"#, "fall_speed is out of range"),
        (
            r#"{"wall_jump_speed": 9000}"#,
            "wall_jump_speed is out of range",
        ),
        (r#"{"air_jumps": 300}"#, "invalid value"),
    ] {
        assert!(read(text).unwrap_err().contains(fault), "{text}");
    }
    let stance = serde_json::to_string(&Stance::WallClimbing).unwrap();
    assert_eq!(stance, r#""WallClimbing""#);
    assert_eq!(
        serde_json::from_str(&stance).ok(),
        Some(Stance::WallClimbing)
    );
}

#[cfg(feature = "serde")]
#[test]
fn a_binary_feel_opens_with_or_without_a_version_and_leaves_what_follows_it() {
    let feel = (Feel::default().with_run_speed(2.25).with_wind(-1.0))
        .with_jump_height(300)
        .with_wall_climb(true)
        .with_ticks_to_turn(2)
        .with_wall_jump_speed(0.5);
    // These files must never be written again.
    let stored = postcard::from_bytes(include_bytes!("../../data/feel-v2.postcard"));
    assert_eq!(stored, Ok(feel.with_buoyancy(1.5).with_loops(true)));
    let unmarked = include_bytes!("../../data/feel-v1.postcard").to_vec();
    let mut marked = postcard::to_allocvec(&feel).unwrap();
    assert_eq!(marked[..4], (-2f32).to_le_bytes());
    for bytes in [&unmarked, &marked] {
        let followed = [bytes, &[7][..]].concat();
        assert_eq!(postcard::from_bytes(&followed), Ok((feel, 7u8)));
        assert!((0..bytes.len()).all(|end| postcard::from_bytes::<Feel>(&bytes[..end]).is_err()));
    }
    marked[..4].copy_from_slice(&(-3f32).to_le_bytes());
    assert!(postcard::from_bytes::<Feel>(&marked).is_err());
}
