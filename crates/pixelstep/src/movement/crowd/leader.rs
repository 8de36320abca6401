//! A body's own move, when it may push or carry others.

use alloc::vec::Vec;

use super::{Crowd, Slots};
use crate::movement::mover::Mover;
use crate::movement::steps::{Step, Stop, Walk};
use crate::view::{Group, View};
use crate::world::{Entry, Kinds, Slot, Window};
use crate::{Encounter, Kind, Point, Side, World};

pub(crate) struct Leader<'w> {
    crowd: Crowd<'w>,
    slot: Slot,
    /// It lasts until anything moves.
    window: Window,
}

impl<'w> Leader<'w> {
    pub(crate) fn new(world: &'w mut World, slot: Slot) -> Self {
        let mut crowd = Crowd::new(world);
        crowd.leader = Some(slot);
        Self {
            crowd,
            slot,
            window: Window::NOWHERE,
        }
    }

    pub(crate) fn finish(mut self) -> Vec<Encounter> {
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
        let below: Slots = below.into_iter().map(|body| body.id.slot).collect();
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
        view.group = Some(&group);
        let start = view.start();
        ask(&mut view, start)
    }

    /// Whether it could take anything along. If not, only pushing needs the crowd.
    fn carries(&self) -> bool {
        self.crowd.entry(self.slot).kind != Kind::Body
            || self.crowd.world.attachments.is_anchor(self.slot)
    }

    /// Whether a pushable body is in the next column, at any height that a step could have.
    fn is_at_crate(&self, walk: Walk) -> bool {
        let body = self.crowd.entry(self.slot);
        let reach = walk.aside(Point::default(), body.rules.walking_reach());
        let [ahead, reach] = [walk.forward, reach].map(|offset| body.axes().to_world(offset));
        let area = body
            .placed()
            .frame
            .shifted(ahead.x, ahead.y)
            .grown(reach.x.abs(), reach.y.abs());
        self.crowd
            .world
            .any_near(body, Kinds::PUSHABLE, area, |_| true)
    }

    fn go_alone(&mut self, to: Point) {
        let to = self.crowd.entry(self.slot).axes().to_world(to);
        self.crowd.world.place(self.slot, to);
    }

    fn repeat(&mut self, side: Side, most: i32) -> i32 {
        (0..most)
            .find(|_| !(&mut *self).shift(side))
            .unwrap_or(most)
    }
}

impl Mover for &mut Leader<'_> {
    fn world(&self) -> &World {
        self.crowd.world
    }

    fn body(&self) -> &Entry {
        self.crowd.entry(self.slot)
    }

    fn position(&self) -> Point {
        self.body().axes().to_own(self.body().position)
    }

    fn may_touch_sensor(&self, _: Point, _: Point) -> bool {
        self.world().grid.has_any(Kinds::SENSORS)
    }

    fn look<T>(&mut self, ask: impl FnOnce(&mut View, Point) -> T) -> T {
        if self.world().attachments.is_anchor(self.slot)
            && let Some(hanging) = self.hanging()
        {
            return self.look_past(&hanging, ask);
        }
        let world = &mut *self.crowd.world;
        let mut view = View::new(world, &world.entries[self.slot], &mut self.window);
        let start = view.start();
        let answer = ask(&mut view, start);
        if core::mem::take(&mut self.window.is_worth_keeping) {
            world.cache.keep(self.slot, &self.window);
        }
        answer
    }

    fn look_past_riders<T>(&mut self, ask: impl FnOnce(&mut View, Point) -> T) -> T {
        let mut riders = self.attempt(|crowd, slot| (crowd.riders(slot), false));
        let up = self.body().down.opposite();
        self.crowd.add_load(self.slot, up, &mut riders);
        self.look_past(&riders, ask)
    }

    fn rise(&mut self, most: i32) -> i32 {
        if self.carries() {
            return self.repeat(Side::Top, most);
        }
        let pixels = self.look(|view, at| view.room_above(at, most));
        self.go_alone(self.position().plus(0, -pixels));
        pixels
    }

    fn can_rise(&mut self) -> bool {
        let up = self.body().down.opposite();
        self.attempt(|crowd, slot| (crowd.shift(slot, up), false))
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

    fn step(
        &mut self,
        walk: Walk,
        wanted: impl FnOnce(Step) -> bool,
    ) -> Result<Option<Step>, Stop> {
        if !self.carries() && !self.is_at_crate(walk) {
            let step = self.look(|view, at| view.step(at, walk))?;
            if !wanted(step) {
                return Ok(None);
            }
            self.go_alone(walk.end(self.position(), step));
            return Ok(Some(step));
        }
        self.attempt(|crowd, slot| {
            let step = (crowd.own_step(slot, walk)).map(|step| wanted(step).then_some(step));
            (step, matches!(step, Ok(Some(_))))
        })
    }

    fn end_drop(&mut self) {
        self.crowd.world.entries[self.slot].motion.dropping = false;
    }
}
