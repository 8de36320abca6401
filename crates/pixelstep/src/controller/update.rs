//! Running a tick on a world or on a ghost.

use super::tick::Tick;
use super::{Controller, Input};
use crate::{Error, Ghost, Id, MAX_COORDINATE, Moved, Point, Velocity, World};

impl Controller {
    /// Runs one tick: reads the buttons and moves the body. Call it after moving the platforms.
    #[inline]
    pub fn update(&mut self, world: &mut World, input: Input) -> Result<Moved, Error> {
        let mut moved = Moved::default();
        self.play(world, input, &mut moved)?;
        Ok(moved)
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

    /// Runs one tick in which the game moves the body by `velocity`, as in a cutscene or a move of
    /// its own. There is no gravity or braking. The stance, the velocity and the events follow the
    /// move, so the next [`update`](Self::update) goes on from it.
    pub fn drive(
        &mut self,
        world: &mut World,
        velocity: impl Into<Velocity>,
    ) -> Result<Moved, Error> {
        let velocity = velocity.into();
        self.own(velocity)?;
        if may_fail(world.position(self.body)?) {
            self.clone().obey(&mut world.clone(), velocity)?;
        }
        self.obey(world, velocity)
    }

    fn obey(&mut self, world: &mut World, velocity: Velocity) -> Result<Moved, Error> {
        let (body, mut tick) = (self.body, Tick::new(self, Input::default()));
        with_ghost(world, body, &mut |ghost| tick.obey(ghost, velocity))?;
        let moved = world.move_body(body, velocity)?;
        tick.settle(world, &moved, Velocity::default);
        Ok(moved)
    }

    /// A ghost does not push or carry, so the world makes the move itself.
    fn play(&mut self, world: &mut World, input: Input, moved: &mut Moved) -> Result<(), Error> {
        let (body, is_acrobatic, mut tick) = (self.body, self.is_acrobatic, Tick::new(self, input));
        let velocity = world.with_ghost(
            body,
            #[inline(always)]
            |ghost| match is_acrobatic || may_fail(ghost.position()) {
                true => Ok(None),
                false => Ok(Some(tick.decide::<false>(ghost))),
            },
        )?;
        let Some(velocity) = velocity else {
            return self.play_carefully(world, input).map(|it| *moved = it);
        };
        world.move_body_into(body, velocity, moved)?;
        tick.settle_in(world, moved);
        Ok(())
    }

    #[cold]
    fn play_carefully(&mut self, world: &mut World, input: Input) -> Result<Moved, Error> {
        if may_fail(world.position(self.body)?) {
            self.clone().play_acrobat(&mut world.clone(), input)?;
        }
        self.play_acrobat(world, input)
    }

    #[inline(never)]
    fn play_acrobat(&mut self, world: &mut World, input: Input) -> Result<Moved, Error> {
        let (body, mut tick, mut velocity) = (self.body, Tick::new(self, input), Velocity::ZERO);
        with_ghost(world, body, &mut |ghost| {
            velocity = tick.decide_acrobat(ghost)
        })?;
        let moved = match tick.roll {
            None => world.move_body(body, velocity),
            Some(roll) if roll.may_turn => tick.rolled(world.move_along(body, roll.speed)),
            Some(roll) => tick.rolled(world.move_along_floor(body, roll.speed)),
        }?;
        tick.settle_in(world, &moved);
        if tick.controller.rates.rolls {
            with_ghost(world, body, &mut |ghost| tick.finish_roll(ghost))?;
        }
        self.note_abilities();
        Ok(moved)
    }

    fn play_ghost(&mut self, ghost: &mut Ghost, input: Input) -> Result<Moved, Error> {
        let (is_acrobatic, mut tick) = (self.is_acrobatic, Tick::new(self, input));
        let velocity = match is_acrobatic {
            true => tick.decide_acrobat(ghost),
            false => tick.decide::<false>(ghost),
        };
        let moved = match tick.roll {
            None => ghost.move_body(velocity),
            Some(roll) if roll.may_turn => tick.rolled(ghost.move_along(roll.speed)),
            Some(roll) => tick.rolled(ghost.move_along_floor(roll.speed)),
        };
        if let Ok(moved) = &moved {
            tick.settle(ghost.world(), moved, || ghost.floor_velocity());
            if let Some(rules) = tick.usual_rules {
                ghost.set_rules(rules);
            }
            if is_acrobatic {
                if tick.controller.rates.rolls {
                    tick.finish_roll(ghost);
                }
                self.note_abilities();
            }
        }
        moved
    }

    fn note_abilities(&mut self) {
        self.is_acrobatic = self.rates.rolls
            || self.feel.ledge_grab
            || self.water_tag.is_some()
            || self.rope.is_some();
    }
}

impl Tick<'_> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn settle_in(&mut self, world: &mut World, moved: &Moved) {
        let body = self.controller.body;
        self.settle(world, moved, || {
            world.floor_velocity(body).unwrap_or_default()
        });
        if let Some(rules) = self.usual_rules {
            world.set_rules(body, rules).ok();
        }
    }

    #[inline(never)]
    fn decide_acrobat(&mut self, ghost: &mut Ghost) -> Velocity {
        self.decide::<true>(ghost)
    }
}

/// For rare calls, which need not each have a copy of the world's inlined one.
#[inline(never)]
fn with_ghost(world: &mut World, body: Id, act: &mut dyn FnMut(&mut Ghost)) -> Result<(), Error> {
    world.with_ghost(body, |ghost| {
        act(ghost);
        Ok(())
    })
}

/// A tick that fails must change nothing, so where one could, it is tried on copies first. It fails
/// only by leaving the range of coordinates. At top speed on the fastest belt and the steepest
/// slope, a tick goes a quarter of this margin.
#[inline]
fn may_fail(Point { x, y }: Point) -> bool {
    const SAFE: i32 = MAX_COORDINATE - (1 << 24);
    !((-SAFE..=SAFE).contains(&x) && (-SAFE..=SAFE).contains(&y))
}
