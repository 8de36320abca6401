//! Riders, and moving a body one pixel up or down with them.

use pixelstep::Kind;

use super::crowd::Turn;
use super::steps::Gait;
use super::thing::dot;
use super::{Model, UP, Xy};

/// What sets bodies moving.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Force {
    /// It moves only what goes with it.
    Body,
    OneWay,
    /// It presses bodies through one-ways.
    Solid,
}

impl Model {
    /// The bodies that ride a body, and have its down.
    pub(super) fn riders(&mut self, carrier: usize) -> Vec<usize> {
        // A plain body walks out from under a crate.
        let is_plain = self.leader == Some(carrier) && self.things[carrier].kind == Kind::Body;
        if is_plain && !self.is_lifting || self.things[carrier].rules.is_top_down() {
            return Vec::new();
        }
        self.hold_clingers(carrier);
        let it = &self.things[carrier];
        let mut riders = self.all(|body| {
            let mut scenery = self.things.iter().filter(|other| !other.kind.is_body());
            (body.kind.is_body() && body.down == it.down && it.holds(body))
                && !(is_plain && scenery.any(|other| other.holds(body)))
        });
        riders.retain(|&rider| self.boards(rider, carrier));
        riders
    }

    /// Whether a body rides what holds it. It remembers that, and so is not carried twice.
    pub(super) fn boards(&mut self, body: usize, carrier: usize) -> bool {
        let id = self.things[carrier].id;
        let rides = self.ridden_by(&self.things[body]) == Some(id)
            && self.anchor(body).is_none_or(|anchor| anchor == carrier)
            && self.anchor(carrier) != Some(body);
        if rides {
            self.things[body].motion.floor = Some(Some(id));
        }
        rides
    }

    /// A collider's `riders`, their riders and so on, as far as they are able to move.
    pub(super) fn stack(&mut self, carrier: usize, riders: &[usize]) -> Vec<usize> {
        let next = |member| match member == carrier {
            true => riders.to_vec(),
            false => self.riders(member),
        };
        let mut stack = closure(carrier, next).split_off(1);
        stack.retain(|&rider| self.things[rider].turn != Turn::Leading && !self.is_stuck(rider));
        stack
    }

    fn stack_on(&mut self, body: usize) -> Vec<usize> {
        let riders = self.riders(body);
        self.stack(body, &riders)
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
        bodies.iter().any(|&body| {
            let it = &self.things[body];
            !self.passes_planks(body, way) && self.is_gated(it, it.at, way)
        })
    }

    /// Moves a body a pixel with the bodies in its way, or moves none. Returns whether they went.
    pub(super) fn shove(&mut self, body: usize, way: Xy, force: Force) -> bool {
        let Some(column) = self.column(body, way) else {
            return false;
        };
        let takes_along = |model: &mut Self| {
            let own = closure(body, |it| {
                [model.stack_on(it), model.attached_to(it)].concat()
            });
            column.iter().all(|member| own.contains(member))
        };
        let goes = (force == Force::Solid || !self.any_is_gated(&column, way))
            && (force != Force::Body || column.len() == 1 || takes_along(self));
        if goes {
            column.iter().for_each(|&member| self.hold_clingers(member));
            column.iter().for_each(|&member| self.displace(member, way));
        }
        goes
    }

    /// A pixel straight that `way`, with its riders.
    pub(super) fn shift(&mut self, body: usize, way: Xy) -> bool {
        let gait = Gait {
            way,
            level: true,
            ..Gait::default()
        };
        match dot(way, self.things[body].down) {
            1 => self.lower(body),
            -1 => self.shove(body, way, Force::Body),
            _ => self.cross(body, gait).is_ok(),
        }
    }

    /// A body's own pixel up.
    pub(super) fn rise(&mut self, body: usize) -> bool {
        (self.or_lifting(body, |model| model.shift(body, UP).then_some(()).ok_or(()))).is_ok()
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

    /// What holds it may be hanging from it, and then goes down too.
    pub(super) fn lower(&mut self, body: usize) -> bool {
        self.hold_clingers(body);
        let (falls, down) = (self.can_fall(body), self.things[body].down);
        if !falls && self.attached_to(body).is_empty() {
            return false;
        }
        let stack = self.stack_on(body);
        let stack = self.places(stack);
        if falls {
            self.displace(body, down);
        } else if !self.shove(body, down, Force::Body) {
            return false;
        }
        self.follow_down(stack);
        true
    }

    pub(super) fn places(&self, bodies: Vec<usize>) -> Vec<(usize, Xy)> {
        bodies
            .into_iter()
            .map(|it| (it, self.things[it].at))
            .collect()
    }

    /// Each rider that is still in its place goes down a pixel as soon as nothing holds it.
    pub(super) fn follow_down(&mut self, mut riders: Vec<(usize, Xy)>) {
        riders.retain(|&(rider, was)| self.things[rider].at == was);
        while let Some(next) = riders.iter().position(|it| self.can_fall(it.0)) {
            let rider = riders.remove(next).0;
            self.displace(rider, self.things[rider].down);
        }
        for (rider, _) in riders {
            self.diary.stops.push((rider, self.things[rider].down));
        }
    }

    fn can_fall(&self, body: usize) -> bool {
        let down = self.things[body].down;
        self.blockers(body, down).is_empty() && !self.any_is_gated(&[body], down)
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
