//! A collider as its world keeps it.

use alloc::{sync::Arc, vec::Vec};
use core::ops::{Deref, DerefMut};

use super::Turning;
use crate::fixed::PIXEL;
use crate::geometry::Bounds;
use crate::hash::{digest, pair};
use crate::shape::Placed;
use crate::{Collider, Error, Id, Kind, MAX_BODY_SIZE, Point, Shape, Side, Velocity};

/// What a body rides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Footing {
    /// It was just added or teleported, and rides whatever holds it.
    #[default]
    Placed,
    /// Its last move ended without a floor, and it rides nothing.
    Airborne,
    /// It rides this for as long as this holds it.
    On(Id),
}

/// What one move leaves for the next, in the world's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Motion {
    /// The distance that was too short for the next step, in 1/65536 px.
    pub fraction: [i64; 2],
    /// Of the last move, less any blocked axis.
    pub velocity: Velocity,
    pub footing: Footing,
    /// Whether it is falling through one-ways.
    pub dropping: bool,
    /// Whether it is in a drop whose [beginning](Entry::drop_began) is known, though it may be
    /// above or under those one-ways for now.
    pub follows_drop: bool,
}

/// Where a body stood on a one-way, from that one-way's position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub one_way: Id,
    pub offset: Point,
}

impl Motion {
    #[inline]
    pub(crate) fn is_in_drop(&self) -> bool {
        self.dropping | self.follows_drop
    }

    /// Forgets what belonged to the old way down, such as the distance saved up for a costly step.
    pub(crate) fn turn(&mut self) {
        self.fraction = self.fraction.map(|fraction| fraction % PIXEL);
        (self.footing, self.dropping, self.follows_drop) = (Footing::Placed, false, false);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub collider: Collider,
    pub id: Id,
    /// When it was added. Ties go by this, since slots are reused.
    pub order: u64,
    pub motion: Motion,
    /// The world's [clock](crate::World::clock) at its last move, and at the one before.
    pub moved_at: [u64; 2],
    /// For as long as it [follows a drop](Motion::follows_drop), where that began.
    pub drop_began: Option<Arc<Vec<Spot>>>,
    pub turning: Option<Arc<Turning>>,
    /// False only if it has no steep face that a body could cross. It affects only speed.
    pub is_steep: bool,
    /// A hash of all about it that a window depends on, other than its position.
    pub fingerprint: u64,
    /// For each [`Side`], the empty rows or columns between a body's frame and its pixels.
    padding: [u16; 4],
}

impl Entry {
    /// The `order` of a vacant slot, whose `id` is that of its last tenant.
    const VACANT: u64 = u64::MAX;

    pub(crate) fn new(collider: Collider, id: Id, order: u64) -> Result<Self, Error> {
        collider.position.checked()?;
        Velocity::from_bits(collider.surface_speed, 0).checked()?;
        check_size(collider.kind, &collider.shape)?;
        let mut entry = Self {
            collider,
            order,
            ..Self::vacant(id)
        };
        entry.measure(entry.placed().frame);
        entry.take_fingerprint();
        Ok(entry)
    }

    pub(crate) fn vacant(id: Id) -> Self {
        Self {
            collider: Collider::sensor(Shape::PIXEL),
            id,
            order: Self::VACANT,
            motion: Motion::default(),
            moved_at: [0, 0],
            drop_began: None,
            turning: None,
            is_steep: false,
            fingerprint: id.to_bits(),
            padding: [0; 4],
        }
    }

    #[inline]
    pub(crate) fn is_live(&self) -> bool {
        self.order != Self::VACANT
    }

    /// A copy in another shape.
    pub(crate) fn with_shape(&self, shape: Shape) -> Result<Self, Error> {
        check_size(self.kind, &shape)?;
        let mut entry = self.clone();
        (entry.shape, entry.is_steep, entry.turning) = (shape, false, None);
        entry.measure(entry.placed().frame);
        entry.take_fingerprint();
        Ok(entry)
    }

    /// Takes the shape of a copy of itself.
    pub(crate) fn take_shape_of(&mut self, other: &Self) {
        (self.shape, self.padding) = (other.shape.clone(), other.padding);
        self.take_fingerprint();
    }

    pub(crate) fn set_down(&mut self, down: Side) {
        self.motion.turn();
        self.down = down;
        self.measure(self.placed().frame);
        self.take_fingerprint();
    }

    /// Call this when its pixels in `area`, or its down, have changed.
    pub(super) fn measure(&mut self, area: Bounds) {
        if self.kind == Kind::OneWay && !self.is_steep && !self.placed().is_rect() {
            self.is_steep =
                !self.down.is_vertical() || self.placed().may_be_steep_in(area, self.down);
        }
        if self.kind.is_body() {
            let frame = self.shape.frame();
            let [frame, pixels] = [frame, self.shape.bounds().unwrap_or(frame)].map(Bounds::from);
            self.padding = [Side::Left, Side::Right, Side::Top, Side::Bottom]
                .map(|side| (frame.extent(side) - pixels.extent(side)) as u16);
        }
    }

    #[inline]
    pub(crate) fn placed(&self) -> Placed<'_> {
        self.shape.at(self.position)
    }

    /// Call this when it has made a move, at that time on the world's clock.
    #[inline]
    pub(crate) fn note_move(&mut self, clock: u64) {
        self.moved_at = [clock, self.moved_at[0]];
    }

    /// Its position in its own axes.
    #[inline]
    pub(crate) fn own_position(&self) -> Point {
        self.axes().to_own(self.position)
    }

    /// The row or column of a body's frame that has its outermost pixels on `side`, when it is at
    /// `at`. On the side that is down, those are its feet.
    #[inline]
    pub(crate) fn edge(&self, at: Point, side: Side) -> Bounds {
        let padding = i32::from(self.padding[side as usize]);
        self.shape.at(at).frame.edge(side).towards(side, -padding)
    }

    /// Holds a body's frame wherever a step from `at` towards `side` could take it.
    #[inline]
    pub(crate) fn ahead(&self, at: Point, side: Side) -> Bounds {
        let (Point { x, y }, reach) = (side.unit(), self.rules.walking_reach());
        let level = self.shape.at(at.plus(x, y)).frame;
        level.grown(y.abs() * reach, x.abs() * reach)
    }

    /// The position with its fraction, in 1/65536 px. What is saved up for a costly step is not
    /// distance travelled, so at most a pixel of it counts.
    pub(crate) fn position_bits(&self) -> [i64; 2] {
        let [x, y] = self
            .motion
            .fraction
            .map(|fraction| fraction.clamp(1 - PIXEL, PIXEL - 1));
        [
            i64::from(self.position.x) * PIXEL + x,
            i64::from(self.position.y) * PIXEL + y,
        ]
    }

    /// Whether the two take any notice of each other.
    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.mask & other.layers != 0
            && other.mask & self.layers != 0
            && self.enabled
            && other.enabled
            && self.id.slot != other.id.slot
    }

    /// Call this when it has changed other than by moving.
    pub(super) fn take_fingerprint(&mut self) {
        let flags = [self.kind as u8, self.down as u8, self.enabled.into(), 0];
        let settings = digest([
            self.id.to_bits(),
            pair(self.layers, self.mask),
            u32::from_le_bytes(flags).into(),
        ]);
        self.fingerprint = settings ^ self.shape.checksum();
    }

    pub(crate) fn checksum(&self) -> u64 {
        if !self.is_live() {
            return self.id.to_bits();
        }
        let Motion {
            fraction,
            velocity,
            footing,
            dropping,
            ..
        } = self.motion;
        // Stored checksums rely on a down, a mask and a belt adding nothing until they are set.
        let down = Side::Bottom as u8 - self.down as u8;
        let flags = [self.kind as u8, self.enabled.into(), dropping.into(), down];
        let [rules, costs] = self.rules.to_words();
        let mut checksum = digest([
            self.id.to_bits(),
            self.order,
            pair(u32::from_le_bytes(flags), self.layers),
            self.shape.checksum(),
            pair(self.position.x, self.position.y),
            self.tag,
            rules,
            costs,
            fraction[0] as u64,
            fraction[1] as u64,
            pair(velocity.x, velocity.y),
            match footing {
                Footing::Placed => 0,
                Footing::Airborne => 1,
                Footing::On(floor) => floor.to_bits(),
            },
        ]);
        if let Some(it) = &self.turning {
            checksum = digest([
                checksum,
                it.original.checksum(),
                pair(it.angle.0, it.spin.0),
            ]);
        }
        if self.mask_is_set || self.surface_speed != 0 {
            let settings = pair(self.mask, self.surface_speed);
            return digest([checksum, self.mask_is_set.into(), settings]);
        }
        checksum
    }
}

fn check_size(kind: Kind, shape: &Shape) -> Result<(), Error> {
    if kind.is_body() && shape.width().max(shape.height()) > MAX_BODY_SIZE {
        return Err(Error::BodyTooLarge);
    }
    Ok(())
}

impl Deref for Entry {
    type Target = Collider;

    #[inline]
    fn deref(&self) -> &Collider {
        &self.collider
    }
}

impl DerefMut for Entry {
    #[inline]
    fn deref_mut(&mut self) -> &mut Collider {
        &mut self.collider
    }
}
