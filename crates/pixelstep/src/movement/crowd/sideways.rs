//! One body's sideways step in a crowd: starting it, deciding it and making it.

use super::turn::{Phase, Push, Turn};
use super::{Change, Crowd, Force, Role};
use crate::movement::steps::{Step, Stop, Walk};
use crate::view::{Group, View};
use crate::world::{Slot, Window};
use crate::{Point, Side};

impl Crowd<'_> {
    /// A body's own step by its rules. If it fails, nothing has moved.
    pub(super) fn own_step(&mut self, body: Slot, walk: Walk) -> Result<Step, Stop> {
        let side = self
            .entry(body)
            .axes()
            .to_world(Side::towards(walk.forward));
        let mut turn = self.begin_turn(body, walk, Push::by_body(side));
        self.plan_push(&mut turn);
        self.play(turn)
    }

    /// A body's own step straight across, which pushes nothing.
    pub(super) fn level_step(&mut self, body: Slot, side: Side) -> bool {
        let walk = Walk::towards(self.entry(body).axes().to_own(side));
        let mut turn = self.begin_turn(body, walk, Push::by_body(side));
        let is_rider = |other| turn.riders.contains(other);
        if self.blockers(body, side).iter().all(is_rider)
            && !self.is_at_one_way(body, side)
            && self.entry(body).position.towards(side, 1).checked().is_ok()
        {
            turn.phase = Phase::Decided(Ok(Step::LEVEL));
        }
        self.play(turn).is_ok()
    }

    /// Has a body that a platform pushes or carries take its step, unless it has had its turn.
    pub(super) fn pass_on(&mut self, body: Slot, push: Push) -> bool {
        // What stopped a body in an earlier turn may have moved since.
        self.refused.clear();
        (self.turn_if_free(body, push)).is_some_and(|turn| self.play(turn).is_ok())
    }

    #[inline(never)]
    pub(super) fn decide(&self, turn: &Turn) -> Result<Step, Stop> {
        let (body, walk) = (self.entry(turn.body), turn.walk);
        let step = if let Some(step) = self.plain_step(turn) {
            step?
        } else {
            let group = Group {
                riders: &turn.riders,
                comes_along: &|slot| self.role(slot) == Role::Leading,
                direction: turn.push.side,
            };
            let mut window = Window::NOWHERE;
            let mut view = View::new(self.world, body, &mut window);
            (view.group, view.heading) = (Some(&group), [walk.forward.x, 0]);
            view.step(view.start(), walk)?
        };
        let end = walk.end(body.own_position(), step).checked();
        end.map(|_| step).or(Err(Stop::Wall))
    }

    /// Makes the part of a step that comes before crossing, and queues the riders.
    pub(super) fn make_way(&mut self, turn: &mut Turn, step: Step) -> Result<Step, Stop> {
        let axes = self.entry(turn.body).axes();
        let side = axes.to_world(Side::towards(
            turn.walk.aside(Point::default(), step.before),
        ));
        turn.phase = Phase::Carrying(step);
        turn.queue.clear();
        if turn.riders.is_empty() {
            if step.before != 0 {
                self.displace(turn.body, side, step.before.abs());
            }
            return Ok(step);
        }
        let has_room = (0..step.before.abs()).all(|_| match turn.walk.forward.y {
            0 => self.shift(turn.body, side),
            // A level step would use up the turns of those that it takes along.
            _ => self.shove(turn.body, side, Force::Body),
        });
        let is_lifting = self.is_lifting && self.leader == Some(turn.body);
        let attachments = &self.world.attachments;
        let comes = |&rider: &Slot| !is_lifting || attachments.anchor_of(rider).is_some();
        turn.queue.extend(turn.riders.iter().copied().filter(comes));
        self.sort_front_last(&mut turn.queue, turn.push.side);
        has_room.then_some(step).ok_or(Stop::Wall)
    }

    pub(super) fn cross(&mut self, turn: &Turn, step: Step) -> Result<Step, Stop> {
        let (body, side) = (turn.body, turn.push.side);
        // The rules did not see the riders, and one that was left behind may be in the way.
        let stays = |&other: &Slot| self.role(other) != Role::Leading;
        if !turn.riders.is_empty() && self.blockers(body, side).iter().any(stays) {
            return Err(Stop::Wall);
        }
        self.displace(body, side, 1);
        self.set_role(body, Role::Stepped);
        if step.after > 0 {
            self.journal.push((body, Change::WillSink(step.after)));
        }
        Ok(step)
    }
}
