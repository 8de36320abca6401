//! A platform that changes its shape among bodies.

use super::turn::Push;
use super::{Change, Crowd, Force, Slots};
use crate::angle::Angle;
use crate::contact::STEEPEST_RAMP;
use crate::fixed::PIXEL;
use crate::world::{Entry, Kinds, Slot};
use crate::{Error, Kind, MAX_SPEED, Point, Shape, Side};

/// A platform before and after the change.
struct Reshape {
    old: Entry,
    new: Entry,
}

impl Crowd<'_> {
    /// Gives a platform a new shape, which is its old one after a `turn` if that is not zero. Adds
    /// to `crushed`.
    pub(crate) fn reshape(
        &mut self,
        slot: Slot,
        shape: Shape,
        turn: Angle,
        crushed: &mut Slots,
    ) -> Result<(), Error> {
        let (new, old) = (
            self.entry(slot).with_shape(shape)?,
            self.entry(slot).clone(),
        );
        let area = (old.placed().frame.union(new.placed().frame)).grown(1, 1);
        let mut near = Slots::new();
        (self.world).visit_near(&old, Kinds::BODIES, area, |body| near.push(body.id.slot));
        self.sort_by_age(&mut near);
        let mut riders = near.clone();
        riders.retain_mut(|&mut body| old.holds(self.entry(body)) && self.boards(body, slot));
        near.retain_mut(|&mut body| {
            old.kind == Kind::Sensor || !self.is_stuck(body) || {
                crushed.extend(new.crushes(self.entry(body)).then_some(body));
                false
            }
        });
        let change = Reshape { old, new };
        riders.retain(|body| near.contains(body));
        for &rider in &riders {
            self.carry_round(&change.old, turn, rider);
        }

        // Neither shape is in the way of a body that is on its way from the one to the other.
        self.world
            .reframe(slot, |platform| platform.enabled = false);
        self.tow_round(&change.old, turn);
        for &body in &near {
            self.make_way_for(&change, body);
        }
        self.world
            .reframe(slot, |platform| *platform = change.new.clone());
        for &rider in &riders {
            let depth = change.depth_under(self.entry(rider)).unwrap_or(0);
            (0..depth).all(|_| self.take_step(|crowd| crowd.lower(rider)));
        }
        // A body that was pushed may have pushed one from afar.
        (self.world).visit_near(&change.new, Kinds::BODIES, area, |body| {
            near.push(body.id.slot)
        });
        self.note_overlaps(&[slot], &near, &near, crushed);
        Ok(())
    }

    /// Takes a rider as far sideways as its spot goes. The new shape then lifts or lowers it.
    fn carry_round(&mut self, platform: &Entry, turn: Angle, rider: Slot) {
        let axes = self.entry(rider).axes();
        let [across, _] = axes.to_own(platform.swept(turn, self.entry(rider).grip(true)));
        let pixels = axes
            .to_own(self.whole_pixels(rider, axes.to_world([across, 0])))
            .x;
        let push = Push::by_body(axes.to_world(Side::along_x(pixels)));
        (0..pixels.abs()).all(|_| self.take_step(|crowd| crowd.pass_on(rider, push)));
    }

    /// Takes the bodies that hold on to a platform round with it.
    fn tow_round(&mut self, platform: &Entry, turn: Angle) {
        let attached: Slots = self
            .world
            .attachments
            .attached_to(platform.id.slot)
            .collect();
        for slot in attached {
            if !self.entry(slot).kind.is_body() || self.is_stuck(slot) {
                continue;
            }
            let way = self.whole_pixels(slot, platform.swept(turn, self.entry(slot).grip(false)));
            if let Some(offset) = self.world.attachments.offset_of(slot) {
                (self.world.attachments).set_offset(slot, offset.offset(way.x, way.y));
            }
            self.take_step(|crowd| {
                let stopped = crowd.catch_up(slot, way).err();
                (crowd.journal).extend(stopped.map(|side| (slot, Change::Stopped(side))));
                stopped.is_none()
            });
        }
    }

    /// Adds a distance to a body's fraction, and takes out the whole pixels.
    fn whole_pixels(&mut self, body: Slot, way: [i64; 2]) -> Point {
        let fraction = &mut self.world.entries[body].motion.fraction;
        let most = i64::from(MAX_SPEED);
        Point::from([0, 1].map(|axis| {
            let total = fraction[axis] % PIXEL + way[axis];
            if way[axis] != 0 {
                fraction[axis] = total % PIXEL;
            }
            (total / PIXEL).clamp(-most, most) as i32
        }))
    }

    /// Pushes or lifts a body clear of the new shape, as far as it can go.
    fn make_way_for(&mut self, change: &Reshape, slot: Slot) {
        let body = self.entry(slot);
        let (way, force) = match change.new.kind {
            Kind::Solid => (change.way_out(body), Force::Solid),
            Kind::OneWay => (change.way_up(body), Force::OneWay),
            _ => return,
        };
        let Some((side, pixels)) = way else { return };
        let is_across = side.is_vertical() != body.down.is_vertical();
        (0..pixels).all(|_| {
            self.take_step(|crowd| {
                // Sideways it follows the ground, as when a platform moves into it.
                let push = Push {
                    force,
                    ..Push::by_body(side)
                };
                let went = is_across && crowd.pass_on(slot, push) || crowd.shove(slot, side, force);
                if !went && !is_across {
                    crowd.journal.push((slot, Change::Stopped(side)));
                }
                went
            })
        });
    }

    pub(super) fn take_step(&mut self, step: impl FnOnce(&mut Self) -> bool) -> bool {
        self.journal.clear();
        let went = step(self);
        self.finish_step();
        went
    }
}

impl Entry {
    fn crushes(&self, body: &Self) -> bool {
        self.kind == Kind::Solid && self.placed().overlaps(body.placed())
    }
}

impl Reshape {
    /// The shortest way straight out of a solid's new shape, that does not lead through the old.
    /// Up wins over sideways wherever the body could walk up, and a tie between two ways is none.
    fn way_out(&self, body: &Entry) -> Option<(Side, i32)> {
        let is_in = |platform: &Entry, side, pixels| {
            (platform.placed()).overlaps(body.shape.at(body.position.towards(side, pixels)))
        };
        if !is_in(&self.new, body.down, 0) {
            return None;
        }
        let way = |side, most: i32| {
            let pixels =
                (1..=most).find(|&it| is_in(&self.old, side, it) || !is_in(&self.new, side, it))?;
            (!is_in(&self.old, side, pixels)).then_some((side, pixels))
        };
        let least = |a: Option<(Side, i32)>, b: Option<(Side, i32)>| match (a, b) {
            (Some(a), Some(b)) => (a.1 != b.1).then_some(if a.1 < b.1 { a } else { b }),
            _ => a.or(b),
        };
        let [left, right, up, down] = [Side::Left, Side::Right, Side::Top, Side::Bottom]
            .map(|side| way(body.axes().to_world(side), MAX_SPEED));
        let climbs = match body.rules.is_top_down() {
            true => 1,
            false => i32::from(body.rules.slope_max.max(1)),
        };
        match (least(left, right), up) {
            (Some((_, across)), Some((_, rise))) if rise <= across * climbs => {
                least(up, down).or(up)
            }
            (across, _) => least(across, least(up, down)).or(across).or(up),
        }
    }

    /// How far a body must rise to stay above a one-way's surface.
    fn way_up(&self, body: &Entry) -> Option<(Side, i32)> {
        let holds = |platform: &Entry, depth| {
            platform.is_in_way(body, body.position.towards(body.down, depth), body.down)
        };
        let reach = self.reach(body);
        let was = (0..=reach).find(|&depth| holds(&self.old, depth))?;
        let mut nearby = (0..=reach).flat_map(|distance| [was - distance, was + distance]);
        let mut depth = nearby.find(|&depth| holds(&self.new, depth))?;
        // Wide feet touch a slope in several rows, and stand in the highest.
        let is_new = |depth| holds(&self.new, depth) && (depth >= 0 || !holds(&self.old, depth));
        while let Some(rise) = (1..=STEEPEST_RAMP).find(|rise| is_new(depth - rise)) {
            depth -= rise;
        }
        let is_lifted = depth < 0 && is_new(depth) && !body.drops_through(&self.new);
        (is_lifted && !body.rules.is_top_down()).then_some((body.down.opposite(), -depth))
    }

    /// How far a rider's floor has gone down, unless it has gone altogether.
    fn depth_under(&self, body: &Entry) -> Option<i32> {
        let at = |depth| body.position.towards(body.down, depth);
        let was_inside = |depth| self.old.placed().overlaps(body.shape.at(at(depth)));
        let mut depths = (0..MAX_SPEED).take_while(|&it| it <= self.reach(body) || was_inside(it));
        depths.find(|&depth| self.new.is_in_way(body, at(depth), body.down))
    }

    /// How far a surface can have gone and still be the same one: as far as the frame's top has,
    /// and the body's height more.
    fn reach(&self, body: &Entry) -> i32 {
        let [old, new] =
            [&self.old, &self.new].map(|it| it.placed().frame.extent(body.down.opposite()));
        let Point { y: height, .. } = body.axes().to_own(Point::new(
            body.shape.width() as i32,
            body.shape.height() as i32,
        ));
        (old.abs_diff(new).min(MAX_SPEED as u32) as i32) + height.abs()
    }
}
