//! Running a tick on a world or on a ghost.

use super::tick::Tick;
use super::{Controller, Input};
use crate::{Error, Ghost, MAX_COORDINATE, Moved, Point, World};

impl Controller {
    /// Runs one tick: reads the buttons and moves the body. Call it after moving the platforms.
    #[inline]
    pub fn update(&mut self, world: &mut World, input: Input) -> Result<Moved, Error> {
        self.play(world, input, false)
    }

    /// As [`update`](Self::update), moving a [`Ghost`] and leaving the world as it is. To look
    /// ahead, play on a clone of the controller. A ghost of another body is refused.
    pub fn update_ghost(&mut self, ghost: &mut Ghost, input: Input) -> Result<Moved, Error> {
        if ghost.body() != self.body {
            return Err(Error::WrongBody(ghost.body()));
        }
        if may_fail(ghost.position()) {
            self.clone().play_ghost(&mut ghost.clone(), input)?;
        }
        self.play_ghost(ghost, input)
    }

    /// A ghost does not push or carry, so the world makes the move itself.
    fn play(
        &mut self,
        world: &mut World,
        input: Input,
        is_rehearsed: bool,
    ) -> Result<Moved, Error> {
        let (body, mut tick) = (self.body, Tick::new(self, input));
        let velocity = world.with_ghost(
            body,
            #[inline(always)]
            |ghost| match is_rehearsed || !may_fail(ghost.position()) {
                true => Ok(Some(tick.decide(ghost))),
                false => Ok(None),
            },
        )?;
        let Some(velocity) = velocity else {
            return self.rehearse_and_play(world, input);
        };
        let moved = world.move_body(body, velocity);
        if let Ok(moved) = &moved {
            tick.settle(world, moved, || {
                world.floor_velocity(body).unwrap_or_default()
            });
            if let Some(rules) = tick.usual_rules {
                world.set_rules(body, rules).ok();
            }
        }
        moved
    }

    #[cold]
    fn rehearse_and_play(&mut self, world: &mut World, input: Input) -> Result<Moved, Error> {
        self.clone().play(&mut world.clone(), input, true)?;
        self.play(world, input, true)
    }

    fn play_ghost(&mut self, ghost: &mut Ghost, input: Input) -> Result<Moved, Error> {
        let mut tick = Tick::new(self, input);
        let velocity = tick.decide(ghost);
        let moved = ghost.move_body(velocity);
        if let Ok(moved) = &moved {
            tick.settle(ghost.world(), moved, || ghost.floor_velocity());
            if let Some(rules) = tick.usual_rules {
                ghost.set_rules(rules);
            }
        }
        moved
    }
}

/// A tick that fails must change nothing, so where one could, it is tried on copies first. It fails
/// only by leaving the range of coordinates. At top speed on the fastest belt and the steepest
/// slope, a tick goes a quarter of this margin.
#[inline]
fn may_fail(Point { x, y }: Point) -> bool {
    const SAFE: i32 = MAX_COORDINATE - (1 << 24);
    !((-SAFE..=SAFE).contains(&x) && (-SAFE..=SAFE).contains(&y))
}
