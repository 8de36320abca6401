//! Running a tick on a world or on a ghost.

use super::tick::Tick;
use super::{Controller, Input};
use crate::{Error, Ghost, MAX_COORDINATE, Moved, Point, Velocity, World};

impl Controller {
    /// Runs one tick: reads the buttons and moves the body. Call it after moving the platforms.
    pub fn update(&mut self, world: &mut World, input: Input) -> Result<Moved, Error> {
        let mut ghost = world.ghost(self.body)?;
        let before = could_fail(&ghost).then(|| self.clone());
        let (mut tick, velocity) = Tick::begin(self, &mut ghost, input);
        if ghost.moves_alone(velocity) == Ok(false) {
            world.commit(&ghost.into_plan())?;
            return finish_in_crowd(&mut tick, world, velocity);
        }
        let moved = ghost.move_body(velocity);
        match (&moved, before) {
            (Ok(moved), _) => {
                tick.settle(&mut ghost, moved);
                world.commit(&ghost.into_plan())?;
            }
            (Err(_), Some(before)) => *self = before,
            (Err(_), None) => {}
        }
        moved
    }

    /// As [`update`](Self::update), moving a [`Ghost`] and leaving the world as it is. To look
    /// ahead, play on a clone of the controller. A ghost of another body is refused.
    pub fn update_ghost(&mut self, ghost: &mut Ghost, input: Input) -> Result<Moved, Error> {
        if ghost.body() != self.body {
            return Err(Error::StaleId(self.body));
        }
        let before = could_fail(ghost).then(|| (self.clone(), ghost.clone()));
        let (mut tick, velocity) = Tick::begin(self, ghost, input);
        let moved = ghost.move_body(velocity);
        match (&moved, before) {
            (Ok(moved), _) => tick.settle(ghost, moved),
            (Err(_), Some(before)) => (*self, *ghost) = before,
            (Err(_), None) => {}
        }
        moved
    }
}

/// A ghost does not push or carry, so the world makes this move.
#[inline(never)]
fn finish_in_crowd(tick: &mut Tick, world: &mut World, velocity: Velocity) -> Result<Moved, Error> {
    let body = tick.controller.body;
    let moved = world.move_body(body, velocity)?;
    let mut ghost = world.ghost(body)?;
    tick.settle(&mut ghost, &moved);
    world.commit(&ghost.into_plan()).map(|()| moved)
}

/// A tick fails only by leaving the range of coordinates, so elsewhere it needs no copy to go back
/// to. At top speed on the fastest belt and the steepest slope, one goes a quarter of this margin.
#[inline]
fn could_fail(ghost: &Ghost) -> bool {
    const SAFE: i32 = MAX_COORDINATE - (1 << 24);
    let Point { x, y } = ghost.position();
    !(-SAFE..=SAFE).contains(&x) || !(-SAFE..=SAFE).contains(&y)
}
