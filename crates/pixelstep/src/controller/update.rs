//! Running a tick on a world or on a ghost.

use super::tick::Tick;
use super::{Controller, Input};
use crate::{Error, Ghost, MAX_COORDINATE, Moved, Point, Velocity, World};

impl Controller {
    /// Runs one tick: reads the buttons and moves the body. Call it after moving the platforms.
    pub fn update(&mut self, world: &mut World, input: Input) -> Result<Moved, Error> {
        // Returning the result from the closure would copy it several times over.
        let (body, mut moved) = (self.body, None);
        let mut tick = Tick::new(self, input);
        let velocity = world.with_ghost(
            body,
            #[inline(always)]
            |ghost| {
                tick.controller.rehearse(ghost, input)?;
                let velocity = tick.decide(ghost);
                if ghost.moves_alone(velocity) != Ok(false) {
                    let moved = moved.insert(ghost.move_body(velocity)?);
                    tick.settle(ghost, moved);
                }
                Ok(velocity)
            },
        )?;
        match moved {
            Some(moved) => Ok(moved),
            None => tick.finish_in_crowd(world, velocity),
        }
    }

    /// As [`update`](Self::update), moving a [`Ghost`] and leaving the world as it is. To look
    /// ahead, play on a clone of the controller. A ghost of another body is refused.
    pub fn update_ghost(&mut self, ghost: &mut Ghost, input: Input) -> Result<Moved, Error> {
        if ghost.body() != self.body {
            return Err(Error::WrongBody(ghost.body()));
        }
        self.rehearse(ghost, input)?;
        self.play(ghost, input)
    }

    #[inline(never)]
    fn play(&mut self, ghost: &mut Ghost, input: Input) -> Result<Moved, Error> {
        let mut tick = Tick::new(self, input);
        let velocity = tick.decide(ghost);
        let moved = ghost.move_body(velocity);
        if let Ok(moved) = &moved {
            tick.settle(ghost, moved);
        }
        moved
    }

    /// A tick that fails must change nothing, so where one could, it is tried on copies first. It
    /// fails only by leaving the range of coordinates. At top speed on the fastest belt and the
    /// steepest slope, a tick goes a quarter of this margin.
    #[inline(always)]
    fn rehearse(&self, ghost: &Ghost, input: Input) -> Result<(), Error> {
        const SAFE: i32 = MAX_COORDINATE - (1 << 24);
        let Point { x, y } = ghost.position();
        if (-SAFE..=SAFE).contains(&x) && (-SAFE..=SAFE).contains(&y) {
            return Ok(());
        }
        self.play_on_copies(ghost, input)
    }

    #[cold]
    fn play_on_copies(&self, ghost: &Ghost, input: Input) -> Result<(), Error> {
        self.clone().play(&mut ghost.clone(), input).map(drop)
    }
}

impl Tick<'_> {
    /// A ghost does not push or carry, so the world makes this move.
    #[inline(never)]
    fn finish_in_crowd(&mut self, world: &mut World, velocity: Velocity) -> Result<Moved, Error> {
        let moved = world.move_body(self.controller.body, velocity)?;
        world.with_ghost(self.controller.body, |ghost| {
            self.settle(ghost, &moved);
            Ok(moved)
        })
    }
}
