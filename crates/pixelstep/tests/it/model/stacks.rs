//! Riders, and moving a body one pixel up or down with them.

use pixelstep::Kind;

use super::Model;
use super::crowd::Turn;

impl Model {
    /// The bodies that ride a collider. Each remembers it, and so is not carried twice.
    pub(super) fn riders(&mut self, carrier: usize) -> Vec<usize> {
        let id = self.things[carrier].id;
        // A plain body walks out from under a crate.
        if self.leader == Some(carrier) && self.things[carrier].kind == Kind::Body {
            return Vec::new();
        }
        let riders = self.all(|body| {
            body.kind.is_body()
                && self.things[carrier].holds(body)
                && self.ridden_by(body) == Some(id)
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

    /// A body and all that it would have to shove to go a pixel up or down, if they can all go.
    fn column(&self, body: usize, dy: i32) -> Option<Vec<usize>> {
        let column = closure(body, |member| self.blockers(member, (0, dy)));
        let gives_way = |&other: &usize| {
            self.things[other].kind.is_body() && self.things[other].turn != Turn::Leading
        };
        column[1..].iter().all(gives_way).then_some(column)
    }

    /// As a platform does it: any body in the way goes too, even down through a one-way. Returns
    /// those that went.
    pub(super) fn shove(&mut self, body: usize, dy: i32) -> Vec<usize> {
        let column = self.column(body, dy).unwrap_or_default();
        column
            .iter()
            .for_each(|&member| self.displace(member, (0, dy)));
        column
    }

    /// As a body does it: only its own stack goes up with it.
    pub(super) fn lift(&mut self, body: usize) -> bool {
        let lifts = self.column(body, -1).is_some_and(|column| {
            column[1..]
                .iter()
                .all(|other| self.stack(body).contains(other))
        });
        if lifts {
            self.shove(body, -1);
        }
        lifts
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
        !self.is_held(&self.things[body], self.things[body].at)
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
