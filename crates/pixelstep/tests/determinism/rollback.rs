//! ggrs's sync test, which rolls back on every tick and compares the checksums.

use ggrs::{GgrsError, GgrsRequest, SessionBuilder};

use crate::game::{Game, buttons, level};
use crate::replay::step;

const TICKS: u32 = 1200;

/// Plays the scene, calling `after_load` on each state that is rolled back to.
fn sync_test(after_load: impl Fn(&mut Game)) -> Result<Game, GgrsError> {
    let mut game = Game::new().unwrap();
    let builder = SessionBuilder::<Game>::new().with_check_distance(7);
    let mut session = builder.start_synctest_session()?;
    for tick in 0..TICKS {
        for player in 0..2 {
            session.add_local_input(player, buttons(player, tick).into())?;
        }
        for request in session.advance_frame()? {
            let loads = matches!(request, GgrsRequest::LoadGameState { .. });
            game.fulfil(request).unwrap();
            if loads {
                after_load(&mut game);
            }
        }
    }
    Ok(game)
}

#[test]
fn rolling_back_every_tick_ends_where_playing_straight_does() {
    let mut straight = Game::new().unwrap();
    let carved: u64 = (0..TICKS).map(|_| step(&mut straight).carved_pixels).sum();
    assert!(carved > 0);
    assert_eq!(sync_test(|_| {}).unwrap().checksum(), straight.checksum());
}

#[test]
fn one_planted_pixel_is_caught() {
    let plant = |game: &mut Game| {
        if game.tick == 100 {
            let is_ground = |tag| tag == level::GROUND;
            let (ground, _) = game
                .world
                .colliders()
                .find(|(_, it)| is_ground(it.tag()))
                .unwrap();
            let pixel = pixelstep::Shape::rect(1, 1).unwrap();
            assert_eq!(game.world.carve(ground, &pixel, (0, 90)), Ok(1));
        }
    };
    let Err(GgrsError::MismatchedChecksum {
        mismatched_frames, ..
    }) = sync_test(plant)
    else {
        panic!("the desync went unnoticed");
    };
    assert_eq!(mismatched_frames[0], 101);
}
