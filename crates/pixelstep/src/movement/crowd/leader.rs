//! A body's own move, when it may push or carry others.

use super::{Crowd, Force};
use crate::movement::course::Course;
use crate::movement::steps::{Gait, Step, Stop};
use crate::view::{Company, View};
use crate::world::{Entry, Slot};
use crate::{Point, World};

pub(crate) struct Leader<'w> {
    crowd: Crowd<'w>,
    slot: Slot,
}

impl<'w> Leader<'w> {
    pub(crate) fn new(world: &'w mut World, slot: Slot) -> Self {
        Self {
            crowd: Crowd {
                leader: Some(slot),
                ..Crowd::new(world)
            },
            slot,
        }
    }

    /// Tries a one-pixel step, and keeps it if `attempt` says so.
    fn attempt<T>(&mut self, attempt: impl FnOnce(&mut Crowd, Slot) -> (T, bool)) -> T {
        let checkpoint = self.crowd.checkpoint();
        let (result, keep) = attempt(&mut self.crowd, self.slot);
        if !keep {
            self.crowd.roll_back(checkpoint);
        }
        self.crowd.commit();
        result
    }

    fn repeat(&mut self, most: i32, step: impl Fn(&mut Crowd, Slot) -> bool) -> i32 {
        (0..most)
            .find(|_| !self.attempt(|crowd, slot| (step(crowd, slot), true)))
            .unwrap_or(most)
    }
}

impl Course for Leader<'_> {
    fn world(&self) -> &World {
        self.crowd.world
    }

    fn body(&self) -> &Entry {
        self.crowd.entry(self.slot)
    }

    fn position(&self) -> Point {
        self.body().position
    }

    fn look<T>(&mut self, ask: impl FnOnce(&mut View, Point) -> T) -> T {
        ask(&mut View::new(self.world(), self.body()), self.position())
    }

    fn look_past_riders<T>(&mut self, ask: impl FnOnce(&mut View, Point) -> T) -> T {
        let riders = self.attempt(|crowd, slot| (crowd.riders(slot), false));
        let company = Company {
            ignored: &riders,
            escorts_move: 0,
        };
        ask(
            &mut View::in_company(self.world(), self.body(), company),
            self.position(),
        )
    }

    fn rise(&mut self, most: i32) -> i32 {
        self.repeat(most, |crowd, slot| crowd.shove(slot, -1, Force::Body))
    }

    fn can_rise(&mut self) -> bool {
        self.attempt(|crowd, slot| (crowd.shove(slot, -1, Force::Body), false))
    }

    fn fall(&mut self, most: i32) -> i32 {
        self.repeat(most, |crowd, slot| crowd.lower(slot))
    }

    fn shift(&mut self, direction: i32) -> bool {
        let gait = Gait {
            direction,
            may_walk: false,
            stops_at_ledges: false,
        };
        self.attempt(|crowd, slot| (crowd.own_step(slot, gait, true).is_ok(), true))
    }

    fn step(&mut self, gait: Gait, wanted: impl FnOnce(Step) -> bool) -> Result<Step, Stop> {
        self.attempt(|crowd, slot| {
            let step = crowd.own_step(slot, gait, false);
            (step, step.is_ok_and(wanted))
        })
    }

    fn end_drop(&mut self) {
        self.crowd.world.entries[self.slot].motion.dropping = false;
    }
}
