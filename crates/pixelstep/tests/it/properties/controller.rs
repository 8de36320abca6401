//! The controller, with any settings and any buttons.

use pixelstep::{Point, Stance};
use proptest::prelude::*;

use super::game::{Case, Game, Layout, SIDES, acrobatic_cases, cases};
use super::tally::check;

/// The least that the scripts must lead to.
const PLAY: &[(&str, u64)] = &[
    ("Grounded", 3500),
    ("Crouching", 1300),
    ("WallSliding", 550),
    ("Climbing", 750),
    ("WallClimbing", 1000),
    ("Dashing", 1500),
    ("Some(Floor)", 120),
    ("Some(Coyote)", 20),
    ("Some(Climbing)", 40),
    ("Some(Wall)", 55),
    ("Some(Air)", 140),
    ("Some(Forced)", 100),
    ("drop", 2),
    ("holds a mover", 350),
];

const ACROBATICS: &[(&str, u64)] = &[
    ("Hanging", 100),
    ("Swimming", 300),
    ("Swinging", 500),
    ("Some(Stroke)", 5),
];

/// Runs a test on both kinds of case.
fn with_every_ability(test: impl Fn(BoxedStrategy<Case>, &[(&str, u64)])) {
    test(cases().boxed(), PLAY);
    test(acrobatic_cases().boxed(), ACROBATICS);
}

#[test]
fn a_mirrored_or_turned_game_plays_mirrored_or_turned() {
    with_every_ability(|cases, least| {
        let layouts = (1..8usize).prop_map(|index| Layout {
            down: SIDES[index / 2],
            is_mirrored: index % 2 == 1,
        });
        check((cases, layouts), least, |(case, layout), tally| {
            let [mut upright, mut other] = [Layout::UPRIGHT, layout].map(|it| Game::new(&case, it));
            for call in &case.calls {
                other.call(call);
                for input in upright.call(call) {
                    upright.tick(input);
                    other.tick(input);
                    upright.count(tally);
                    let [at, there] =
                        [&upright, &other].map(|it| it.world.position(it.hero.body()).unwrap());
                    let [x, y] = upright.hero.velocity().to_bits();
                    prop_assert_eq!(
                        (
                            layout.point((at.x, at.y)),
                            <[i32; 2]>::from(layout.point((x, y))),
                            upright.hero.stance()
                        ),
                        (
                            (there.x, there.y),
                            other.hero.velocity().to_bits(),
                            other.hero.stance()
                        ),
                        "tick {}",
                        upright.ticks
                    );
                }
            }
            Ok(())
        });
    });
}

#[test]
fn an_update_never_ends_in_a_solid_and_a_ghost_agrees_with_it() {
    with_every_ability(|cases, least| {
        check(cases, least, |case, tally| {
            let mut game = Game::new(&case, Layout::UPRIGHT);
            let has_crates = case.props.iter().any(|prop| prop.kind.is_body());
            for call in &case.calls {
                for input in game.call(call) {
                    game.move_platforms();
                    let (was_free, mut planned) = (!game.is_in_a_solid(), game.clone());
                    let moved = game.hero.update(&mut game.world, input).unwrap();
                    game.count(tally);
                    prop_assert!(!was_free || !game.is_in_a_solid(), "tick {}", game.ticks);
                    if !has_crates {
                        let mut ghost = planned.world.ghost(planned.hero.body()).unwrap();
                        prop_assert_eq!(planned.hero.update_ghost(&mut ghost, input), Ok(moved));
                        planned.world.commit(&ghost.into_plan()).unwrap();
                        prop_assert_eq!(&planned.hero, &game.hero);
                        prop_assert_eq!(planned.world.checksum(), game.world.checksum());
                    }
                }
            }
            Ok(())
        });
    });
}

#[test]
fn steady_buttons_in_a_still_world_never_make_the_stance_flicker() {
    let least = [
        ("Grounded", 50),
        ("Crouching", 50),
        ("Climbing", 50),
        ("WallClimbing", 50),
    ];
    check(cases(), &least, |mut case, tally| {
        case.props.iter_mut().for_each(|prop| prop.belt = 0);
        let mut game = Game::new(&case, Layout::UPRIGHT);
        game.movers.clear();
        for call in &case.calls {
            let inputs = game.call(call);
            inputs.iter().for_each(|&input| game.tick(input));
            let (Some(&input), mut steady) = (inputs.first(), game.clone()) else {
                continue;
            };
            let mut play = || {
                steady.tick(input);
                (
                    steady.hero.stance(),
                    steady.world.position(steady.hero.body()).unwrap(),
                )
            };
            let trace: Vec<(Stance, Point)> = (0..80).map(|_| play()).collect();
            // Crossing rough ground can change it often, but not again and again in one place.
            let changes: Vec<_> = trace
                .windows(2)
                .filter(|pair| pair[0].0 != pair[1].0)
                .collect();
            let repeats = |change| changes.iter().filter(|&other| other == change).count();
            prop_assert!(
                changes.iter().all(|change| repeats(change) < 8),
                "after tick {} with {:?}: {:?}",
                game.ticks,
                input,
                &trace[60..]
            );
            steady.count(tally);
        }
        Ok(())
    });
}

#[cfg(feature = "serde")]
#[test]
fn a_game_that_is_saved_and_loaded_on_every_tick_plays_the_same() {
    with_every_ability(|cases, least| {
        let downs = prop::sample::select(&SIDES);
        check((cases, downs), least, |(case, down), tally| {
            let mut game = Game::new(
                &case,
                Layout {
                    down,
                    ..Layout::UPRIGHT
                },
            );
            let mut loaded = game.clone();
            for call in &case.calls {
                loaded.call(call);
                let inputs = game.call(call);
                let bytes = postcard::to_allocvec(&loaded.world).unwrap();
                loaded.world = postcard::from_bytes(&bytes).unwrap();
                for input in inputs {
                    let bytes = postcard::to_allocvec(&loaded.hero).unwrap();
                    loaded.hero = postcard::from_bytes(&bytes).unwrap();
                    game.tick(input);
                    loaded.tick(input);
                    game.count(tally);
                    prop_assert_eq!(
                        (&loaded.hero, loaded.hero.events()),
                        (&game.hero, game.hero.events())
                    );
                    prop_assert_eq!(loaded.world.checksum(), game.world.checksum());
                }
            }
            Ok(())
        });
    });
}
