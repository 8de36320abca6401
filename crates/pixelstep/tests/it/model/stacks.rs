//! Riders, and moving a body one pixel up or down with them.

use pixelstep::Kind;

use super::crowd::Turn;
use super::{Model, UP, Xy};

impl Model {
    /// The bodies that ride a collider. Each remembers it, and so is not carried twice.
    pub(super) fn riders(&mut self, carrier: usize) -> Vec<usize> {
        let id = self.things[carrier].id;
        // A plain body walks out from under a crate.
        let is_plain = self.leader == Some(carrier) && self.things[carrier].kind == Kind::Body;
        if is_plain && !self.is_lifting {
            return Vec::new();
        }
        if self.things[carrier].rules.is_top_down() {
            return Vec::new();
        }
        let riders = self.all(|body| {
            body.kind.is_body()
                && self.things[carrier].holds(body)
                && self.ridden_by(body) == Some(id)
                && !(is_plain
                    && self
                        .things
                        .iter()
                        .any(|it| !it.kind.is_body() && it.holds(body)))
        });
        for &rider in &riders {
            self.things[rider].motion.floor = Some(Some(id));
        }
        riders
    }

    /// A collider's riders, their riders and so on, as far as they are able to move.
    pub(super) fn stack(&mut self, carrier: usize) -> Vec<usize> {
        let mut stack = closure(carrier, |member| self.riders(member)).split_off(1);
        stack.retain(|&rider| self.things[rider].turn != Turn::Leading && !self.is_stuck(rider));
        stack
    }

    /// A body and all that it would have to shove to go a pixel that `way`, if no solid stops them.
    pub(super) fn column(&self, body: usize, way: Xy) -> Option<Vec<usize>> {
        let column = closure(body, |member| self.blockers(member, way));
        let gives_way = |&other: &usize| {
            self.things[other].kind.is_body() && self.things[other].turn != Turn::Leading
        };
        column[1..].iter().all(gives_way).then_some(column)
    }

    pub(super) fn any_is_gated(&self, bodies: &[usize], way: Xy) -> bool {
        let mut bodies = bodies.iter().map(|&body| &self.things[body]);
        bodies.any(|body| self.is_gated(body, body.at, way))
    }

    /// As a platform does it: any body in the way goes too, and a solid `presses` them through
    /// one-ways. Returns whether they went.
    pub(super) fn shove(&mut self, body: usize, way: Xy, presses: bool) -> bool {
        let column = self
            .column(body, way)
            .filter(|column| presses || !self.any_is_gated(column, way));
        column
            .iter()
            .flatten()
            .for_each(|&member| self.displace(member, way));
        column.is_some()
    }

    /// As a body does it: only its own stack goes up with it.
    pub(super) fn lift(&mut self, body: usize) -> bool {
        let lifts = self.column(body, UP).is_some_and(|column| {
            !self.any_is_gated(&column, UP)
                && column[1..]
                    .iter()
                    .all(|other| self.stack(body).contains(other))
        });
        if lifts {
            self.shove(body, UP, false);
        }
        lifts
    }

    /// A body's own pixel up.
    pub(super) fn rise(&mut self, body: usize) -> bool {
        (self.or_lifting(body, |model| model.lift(body).then_some(()).ok_or(()))).is_ok()
    }

    /// A plain body that is stopped tries again, lifting what is on its head.
    pub(super) fn or_lifting<T, E>(
        &mut self,
        body: usize,
        attempt: impl Fn(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        attempt(self).or_else(|stop| {
            let is_body = |&other: &usize| self.things[other].kind.is_body();
            self.is_lifting = (self.things[body].kind == Kind::Body && !self.is_straight)
                && self.blockers(body, UP).iter().any(is_body);
            self.refused.take();
            let lifted = self.is_lifting.then(|| attempt(self).ok()).flatten();
            self.is_lifting = false;
            lifted.ok_or(stop)
        })
    }

    pub(super) fn lower(&mut self, body: usize) -> bool {
        let falls = self.can_fall(body);
        if falls {
            let stack = self.stack(body);
            self.displace(body, (0, 1));
            self.follow_down(stack);
        }
        falls
    }

    /// Each rider goes down a pixel as soon as nothing holds it.
    pub(super) fn follow_down(&mut self, mut riders: Vec<usize>) {
        while let Some(next) = riders.iter().position(|&rider| self.can_fall(rider)) {
            self.displace(riders.remove(next), (0, 1));
        }
    }

    fn can_fall(&self, body: usize) -> bool {
        self.can_go(&self.things[body], self.things[body].at, (0, 1))
    }
}

/// `first`, all that `next` leads to from it, and so on, once each.
pub(super) fn closure(first: usize, mut next: impl FnMut(usize) -> Vec<usize>) -> Vec<usize> {
    let (mut found, mut done) = (vec![first], 0);
    while let Some(&member) = found.get(done) {
        for other in next(member) {
            if !found.contains(&other) {
                found.push(other);
            }
        }
        done += 1;
    }
    found
}
