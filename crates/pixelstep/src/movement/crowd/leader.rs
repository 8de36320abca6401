//! A body's own move, when it may push or carry others.

use alloc::vec::Vec;

use super::{Crowd, Slots};
use crate::movement::mover::Mover;
use crate::movement::steps::{Step, Stop, Walk};
use crate::movement::trail::{Leg, may_sense};
use crate::view::{Group, View};
use crate::world::{Entry, Near, Slot, Window};
use crate::{Encounter, Id, Kind, Point, Side, World};

pub(crate) struct Leader<'w> {
    crowd: Crowd<'w>,
    slot: Slot,
    /// It lasts until anything moves.
    window: Window,
}

impl<'w> Leader<'w> {
    pub(crate) fn new(world: &'w mut World, slot: Slot, is_straight: bool) -> Self {
        let window = match world.entries[slot].kind {
            Kind::Body => *world.cache.current(slot),
            _ => Window::NOWHERE,
        };
        let mut crowd = Crowd::new(world);
        (crowd.leader, crowd.is_straight) = (Some(slot), is_straight);
        Self {
            crowd,
            slot,
            window,
        }
    }

    pub(crate) fn finish(mut self) -> Vec<Encounter> {
        self.crowd.release_clingers();
        self.crowd.log.take()
    }

    /// Tries a one-pixel step, and keeps it if `attempt` says so.
    fn attempt<T>(&mut self, attempt: impl FnOnce(&mut Crowd, Slot) -> (T, bool)) -> T {
        self.crowd.journal.clear();
        let (result, keep) = attempt(&mut self.crowd, self.slot);
        if !keep {
            self.crowd.roll_back(0);
        }
        self.crowd.finish_step();
        if self
            .crowd
            .journal
            .iter()
            .any(|&(slot, _)| slot != self.slot)
        {
            self.window = Window::NOWHERE;
        }
        result
    }

    /// The bodies that are right under it and yet no floor, because they would fall with it.
    #[cold]
    fn hanging(&mut self) -> Option<Slots> {
        let below = self
            .crowd
            .blockers(self.slot, self.crowd.entry(self.slot).down);
        let hangs = !below.is_empty()
            && !self.crowd.is_stuck(self.slot)
            && self.attempt(|crowd, slot| (crowd.lower(slot), false));
        hangs.then_some(below)
    }

    fn look_past<T>(&self, riders: &[Slot], ask: impl FnOnce(&mut View, Point) -> T) -> T {
        let (body, mut window) = (self.crowd.entry(self.slot), Window::NOWHERE);
        let group = Group {
            riders,
            comes_along: &|_| false,
            direction: body.down,
        };
        let mut view = View::new(self.crowd.world, body, &mut window);
        (view.group, view.is_straight) = (Some(&group), self.crowd.is_straight);
        let start = view.start();
        ask(&mut view, start)
    }

    /// Whether it could take anything along. If not, only pushing needs the crowd.
    fn carries(&self) -> bool {
        self.crowd.entry(self.slot).kind != Kind::Body
            || self.crowd.world.attachments.is_anchor(self.slot)
    }

    fn look_at_all<T>(&mut self, ask: impl FnOnce(&mut View, Point) -> T) -> T {
        let (world, body) = (&*self.crowd.world, self.crowd.entry(self.slot));
        let mut view = View::new(world, body, &mut self.window);
        view.is_straight = self.crowd.is_straight;
        ask(&mut view, body.own_position())
    }

    /// Tries something again with what is on a plain body's head lifted, if anything is.
    fn lifting<T>(&mut self, again: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let may_lift = self.body().kind == Kind::Body && !self.crowd.is_straight;
        (may_lift && self.look_at_all(|view, at| view.is_under_body(at))).then(|| {
            self.crowd.is_lifting = true;
            let result = again(self);
            self.crowd.is_lifting = false;
            result
        })
    }

    fn try_step(
        &mut self,
        walk: Walk,
        wanted: &impl Fn(Step) -> bool,
    ) -> Result<Option<Step>, Stop> {
        self.attempt(|crowd, slot| {
            let step = (crowd.own_step(slot, walk)).map(|step| wanted(step).then_some(step));
            (step, matches!(step, Ok(Some(_))))
        })
    }

    fn go_alone(&mut self, to: Point) {
        let to = self.crowd.entry(self.slot).axes().to_world(to);
        self.crowd.world.place(self.slot, to);
    }

    fn repeat(&mut self, side: Side, most: i32) -> i32 {
        (0..most).find(|_| !self.shift(side)).unwrap_or(most)
    }
}

impl Mover for Leader<'_> {
    fn world(&self) -> &World {
        self.crowd.world
    }

    fn body(&self) -> &Entry {
        self.crowd.entry(self.slot)
    }

    fn position(&self) -> Point {
        self.body().own_position()
    }

    fn to_world(&self, at: Point) -> Point {
        self.body().axes().to_world(at)
    }

    fn sensors_between(&self, from: Point, to: Point) -> Near {
        let (from, to) = (self.to_world(from), self.to_world(to));
        if may_sense(self.world(), self.body(), Leg { from, to }) {
            Near::SEVERAL
        } else {
            Near::NONE
        }
    }

    fn look<T>(&mut self, ask: impl FnOnce(&mut View, Point) -> T) -> T {
        self.crowd.hold_clingers(self.slot);
        if self.world().attachments.is_anchor(self.slot)
            && let Some(hanging) = self.hanging()
        {
            return self.look_past(&hanging, ask);
        }
        self.look_at_all(ask)
    }

    /// A load that hangs under it is no floor, but can be what is in its way.
    fn culprit(&mut self, side: Side, stop: Stop) -> Option<Id> {
        self.look_at_all(|view, at| view.culprit(at, side, stop))
    }

    fn look_past_riders<T>(&mut self, ask: impl FnOnce(&mut View, Point) -> T) -> T {
        let mut riders = self.attempt(|crowd, slot| (crowd.riders(slot), false));
        let up = self.body().down.opposite();
        self.crowd.hold_clingers(self.slot);
        self.crowd.add_load(self.slot, up, &mut riders);
        self.look_past(&riders, ask)
    }

    fn rise(&mut self, most: i32) -> i32 {
        let pixels = if self.carries() {
            self.repeat(Side::Top, most)
        } else {
            let pixels = self.look(|view, at| view.room_above(at, most));
            self.go_alone(self.position().plus(0, -pixels));
            pixels
        };
        pixels + (self.lifting(|leader| leader.repeat(Side::Top, most - pixels))).unwrap_or(0)
    }

    fn can_rise(&mut self) -> bool {
        let up = self.body().down.opposite();
        let can_rise = |it: &mut Self| it.attempt(|crowd, slot| (crowd.shift(slot, up), false));
        can_rise(self) || self.lifting(can_rise) == Some(true)
    }

    fn fall(&mut self, most: i32) -> i32 {
        if self.carries() {
            return self.repeat(Side::Bottom, most);
        }
        let pixels = self.look(|view, at| view.room_below(at, most));
        self.go_alone(self.position().plus(0, pixels));
        pixels
    }

    fn shift(&mut self, side: Side) -> bool {
        let side = self.body().axes().to_world(side);
        self.attempt(|crowd, slot| (crowd.shift(slot, side), true))
    }

    fn run_level(&mut self, walk: Walk, most: i32) -> i32 {
        let steps = self.crowd.push_lone_crate(self.slot, walk, most);
        if steps > 0 {
            self.window = Window::NOWHERE;
        }
        steps
    }

    fn step(&mut self, walk: Walk, wanted: impl Fn(Step) -> bool) -> Result<Option<Step>, Stop> {
        // One that has just pushed is likely to go on, so a new window would be wasted.
        let has_window = self.window.has(self.position());
        let step = if self.carries() || !has_window || self.look(|view, at| view.may_push(at, walk))
        {
            self.try_step(walk, &wanted)
        } else {
            self.look(|view, at| view.step(at, walk)).map(|step| {
                wanted(step).then(|| self.go_alone(walk.end(self.position(), step)))?;
                Some(step)
            })
        };
        step.or_else(|stop| {
            let lifted = self.lifting(|leader| leader.try_step(walk, &wanted));
            lifted.and_then(Result::ok).ok_or(stop)
        })
    }

    fn set_dropping(&mut self, dropping: bool) {
        self.crowd.world.entries[self.slot].motion.dropping = dropping;
    }
}
