//! Steps on level ground. Most pushing and carrying is so, and needs no window made for it.

use super::turn::Turn;
use super::{Crowd, Role};
use crate::geometry::Bounds;
use crate::movement::steps::{Step, Stop, Walk};
use crate::view::{Column, Probe, View};
use crate::world::{Entry, Kinds, Slot};
use crate::{Kind, Side};

impl Crowd<'_> {
    /// How many of the next `most` steps are level in the still scenery, as far as the body's last
    /// window shows.
    pub(super) fn level_steps(&self, body: &Entry, walk: Walk, most: i32) -> i32 {
        let window = self.world.cache.still(body.id.slot);
        let view =
            View::fixed(self.world, body, window).filter(|_| window.has(body.own_position()));
        view.map_or(0, |mut view| view.level_steps(view.start(), walk, most))
    }

    /// A turn's step, if nothing is in its way, or if a box fills all of that.
    pub(super) fn plain_step(&self, turn: &Turn) -> Option<Result<Step, Stop>> {
        let (body, side) = (self.entry(turn.body), turn.push.side);
        if self.level_steps(body, turn.walk, 1) == 0 {
            return None;
        }
        let (frame, reach) = (body.placed().frame, body.rules.walking_reach());
        let next = frame.towards(side, 1);
        let fills_way = |other: &Entry| {
            let covers = |depth| {
                other
                    .placed()
                    .frame
                    .overlaps(next.towards(body.down, depth))
            };
            let are_boxes = other.placed().is_rect() && body.placed().is_rect();
            are_boxes && other.kind != Kind::OneWay && covers(-reach) && covers(reach)
        };
        // What moves matters under it only if the still scenery does not hold it.
        let is_held = Probe::of(body, self.world.cache.still(turn.body)).is(Column::held);
        let way = next.union(frame.towards(body.down, (!is_held).into()));
        let (mut is_open, mut is_shut) = (true, false);
        self.visit_on_way(body, body.kind.blockers() | Kinds::ONE_WAYS, way, |other| {
            if self.role(other.id.slot) != Role::Leading {
                is_open = false;
                is_shut |= fills_way(other) && !turn.riders.contains(&other.id.slot);
            }
        });
        if is_shut && turn.walk.nudge == 0 {
            return Some(Err(Stop::Wall));
        }
        is_open.then_some(Ok(Step::LEVEL))
    }

    /// Makes the commonest push in one go: a plain body, one crate, and nothing else near. It takes
    /// up to `most` steps, each as [`own_step`](Self::own_step) would, and returns how many.
    pub(super) fn push_lone_crate(&mut self, pusher: Slot, walk: Walk, most: i32) -> i32 {
        let side = Side::towards(walk.forward);
        let most = self.level_steps(self.entry(pusher), walk, most);
        let Some(load) = (most > 0)
            .then(|| self.crate_against(pusher, side))
            .flatten()
        else {
            return 0;
        };
        self.world.keep_window_ahead(load, walk.forward);
        let steps = self.level_steps(self.entry(load), walk, most);
        let is_clear = |slot: Slot, kinds: Kinds| {
            let (body, mut is_clear) = (self.entry(slot), true);
            let frame = body.placed().frame;
            let way = frame.union(frame.towards(side, steps)).grown(0, 1);
            self.visit_on_way(body, kinds, way, |other| {
                is_clear &= [pusher, load].contains(&other.id.slot);
            });
            is_clear && body.position.towards(side, steps).checked().is_ok()
        };
        // A sensor that the crate is in would have to be reported.
        let window = self.world.cache.still(load);
        if steps == 0
            || Probe::of(self.entry(load), window).is_in_sensor(window)
            || !is_clear(pusher, Kinds::STIRRING)
            || !is_clear(load, Kinds::MOVING)
        {
            return 0;
        }
        for slot in [pusher, load] {
            (self.world).place(slot, self.entry(slot).position.towards(side, steps));
        }
        steps
    }

    /// A crate that touches the `side` of a plain body, if both are boxes that walk upright.
    fn crate_against(&self, pusher: Slot, side: Side) -> Option<Slot> {
        let (world, body, mut found) = (&*self.world, self.entry(pusher), None);
        let is_box = |it: &Entry| it.placed().is_rect() && !it.rules.is_top_down();
        let frame = body.placed().frame;
        if body.kind == Kind::Body && world.attachments.is_empty() && !world.has_turned_bodies {
            world.visit_near(body, Kinds::PUSHABLE, frame.towards(side, 1), |other| {
                found = Some(other);
            });
        }
        let load = found.filter(|it| is_box(it) && !it.placed().frame.overlaps(frame))?;
        is_box(body).then_some(load.id.slot)
    }

    /// Visits what moves, of `kinds`, and could have a say in level steps through `way`.
    #[inline(always)]
    fn visit_on_way(&self, body: &Entry, kinds: Kinds, way: Bounds, mut visit: impl FnMut(&Entry)) {
        let reach = body.rules.walking_reach() + 2;
        let [dx, dy] = body.axes().to_world([2, reach]).map(i32::abs);
        let feet = body
            .edge(body.position, body.down)
            .union(way.edge(body.down));
        (self.world).visit_near(body, kinds & Kinds::MOVING, way.grown(dx, dy), |other| {
            let (frame, is_flat) = (other.placed().frame, other.placed().is_rect());
            let has_a_say = match other.kind {
                Kind::OneWay if is_flat && other.down == body.down => {
                    frame.overlaps(feet.grown(dx, dy))
                }
                Kind::OneWay => true,
                _ => frame.overlaps(way),
            };
            if has_a_say {
                visit(other);
            }
        });
    }
}
