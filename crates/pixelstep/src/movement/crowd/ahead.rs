//! Which bodies a step would push, and in what order.

use super::turn::Turn;
use super::{Crowd, Force, Role, Slots};
use crate::movement::steps::Walk;
use crate::sort::sort_by_key;
use crate::view::View;
use crate::world::{Entry, Kinds, Slot, Window};
use crate::{Kind, Point, Side};

impl Crowd<'_> {
    /// The bodies that block the way, at the least shift to the side at which nothing fixed does.
    #[inline(never)]
    pub(super) fn in_the_way(&self, turn: &Turn) -> Slots {
        let (body, walk, push) = (self.entry(turn.body), turn.walk, turn.push);
        if !self.may_meet_movable(turn) {
            return Slots::new();
        }
        let gives_way = |other: &Entry| {
            let is_movable = match push.force {
                Force::Body => other.kind == Kind::PushableBody,
                _ => other.kind.is_body(),
            };
            let is_floor = || !body.rules.is_top_down() && walk.forward.y == 0 && other.holds(body);
            let role = self.role(other.id.slot);
            role == Role::Waiting || role == Role::Idle && is_movable && !is_floor()
        };
        let movable_at = |offset: i32| -> Option<Slots> {
            let Point { x, y } = body.axes().to_world(walk.aside(walk.forward, offset));
            let mut movable = Slots::new();
            for &other in &self.blockers_at(body, body.position.plus(x, y)) {
                if self.role(other) != Role::Leading && !turn.riders.contains(&other) {
                    gives_way(self.entry(other)).then(|| movable.push(other))?;
                }
            }
            Some(movable)
        };
        let movable = if body.rules.is_top_down() {
            movable_at(0).or_else(|| {
                (1..=body.rules.slope_max.into()).find_map(|distance: i32| {
                    let [less, more] = [-1, 1]
                        .map(|sign| (sign != -walk.lean).then(|| movable_at(sign * distance))?);
                    less.xor(more)
                })
            })
        } else if walk.forward.y == 0 {
            (self.rise_onto_ramp(body, walk)..=body.rules.walking_reach())
                .find_map(|rise| movable_at(-rise))
        } else {
            movable_at(0)
        };
        movable.unwrap_or_default()
    }

    /// False only if nothing that could give way is near. Most steps end here.
    fn may_meet_movable(&self, turn: &Turn) -> bool {
        let body = self.entry(turn.body);
        let kinds = if turn.push.force == Force::Body && !self.has_waiting {
            Kinds::PUSHABLE
        } else {
            Kinds::BODIES
        };
        let area = body.ahead(body.position, turn.push.side);
        (self.world).any_near(body, kinds & body.kind.blockers(), area, |_| true)
    }

    /// A one-way ramp leads a body into what is on it, just as a solid slope does.
    fn rise_onto_ramp(&self, body: &Entry, walk: Walk) -> i32 {
        let reach = i32::from(body.rules.slope_max) + 1;
        let near = body.placed().frame.grown(reach, reach);
        let among = if self.level_steps(body, walk, 1) > 0 {
            Kinds::MOVING
        } else {
            Kinds::ALL
        };
        if !self
            .world
            .any_near(body, Kinds::ONE_WAYS & among, near, |other| {
                other.placed().has_pixel_in(near)
            })
        {
            return 0;
        }
        let mut window = Window::NOWHERE;
        let mut view = View::new(self.world, body, &mut window);
        view.rise_onto_ramp(view.start(), walk)
    }

    /// Orders bodies by where they are, so that the order of adding does not matter.
    pub(super) fn sort_front_last(&self, bodies: &mut [Slot], side: Side) {
        let [first, _, ..] = *bodies else {
            return;
        };
        let down = self.entry(first).down;
        let agree = bodies.iter().all(|&body| self.entry(body).down == down)
            && down.is_vertical() != side.is_vertical();
        sort_by_key(bodies, |&body| {
            let body = self.entry(body);
            let extent = |side| body.placed().frame.extent(side);
            // Unless they agree on a down across the way, none is lower than another.
            let [bottom, top] = if agree {
                [down, down.opposite()].map(extent)
            } else {
                [0, 0]
            };
            (
                extent(side),
                bottom,
                -extent(side.opposite()),
                top,
                !body.order,
            )
        });
    }
}
