//! A collider as its world keeps it.

use core::ops::{Deref, DerefMut};

use crate::fixed::PIXEL;
use crate::hash::{digest, pair};
use crate::shape::Placed;
use crate::{Collider, Error, Id, Kind, MAX_BODY_SIZE, Shape, Velocity};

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

/// What one move leaves for the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Motion {
    /// The distance that was too short for the next step, in 1/65536 px.
    pub fraction: [i64; 2],
    /// Of the last move, less any blocked axis.
    pub velocity: Velocity,
    pub footing: Footing,
    /// Whether it is falling through one-ways.
    pub dropping: bool,
}

/// The part that a collider has in the sideways step being worked out. `Idle` between calls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Idle,
    /// A rider that has yet to step.
    Due,
    /// It will step once those that it pushes and carries have, so they see it as coming along.
    Escort,
    Stepped,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub collider: Collider,
    pub id: Id,
    /// When it was added. Ties go by this, since slots are reused.
    pub order: u64,
    pub motion: Motion,
    /// A body's lowest row, from its origin.
    pub feet: i32,
    pub role: Role,
    /// False in a vacant slot, whose `id` is that of its last tenant.
    pub live: bool,
}

impl Entry {
    pub(crate) fn new(collider: Collider, id: Id, order: u64) -> Result<Self, Error> {
        collider.position.checked()?;
        let feet = feet(collider.kind, &collider.shape)?;
        Ok(Self {
            collider,
            id,
            order,
            motion: Motion::default(),
            feet,
            role: Role::Idle,
            live: true,
        })
    }

    pub(crate) fn vacant(id: Id) -> Self {
        let collider = Collider::sensor(Shape::PIXEL);
        Self {
            collider,
            id,
            order: 0,
            motion: Motion::default(),
            feet: 0,
            role: Role::Idle,
            live: false,
        }
    }

    #[inline(always)]
    pub(crate) fn placed(&self) -> Placed<'_> {
        self.shape.at(self.position)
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

    /// The layers on which it meets anything now.
    #[inline(always)]
    pub(crate) fn active_layers(&self) -> u32 {
        if self.enabled { self.layers } else { 0 }
    }

    #[inline(always)]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.layers & other.layers != 0
            && self.enabled
            && other.enabled
            && !core::ptr::eq(self, other)
    }

    /// Whether it keeps `body` from going down a pixel.
    pub(crate) fn holds(&self, body: &Self) -> bool {
        self.meets(body)
            && match self.kind {
                Kind::OneWay => {
                    !body.motion.dropping
                        && body
                            .placed()
                            .stands_on(body.position.y + body.feet, self.placed())
                }
                kind => {
                    body.kind.blockers().has(kind)
                        && body.placed().shifted(0, 1).overlaps(self.placed())
                }
            }
    }

    pub(crate) fn checksum(&self) -> u64 {
        if !self.live {
            return self.id.to_bits();
        }
        let Motion {
            fraction,
            velocity,
            footing,
            dropping,
        } = self.motion;
        let flags = [self.kind as u8, self.enabled.into(), dropping.into(), 0];
        let [rules, costs] = self.rules.to_words();
        digest([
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
        ])
    }
}

/// The value for [`Entry::feet`], if a collider of `kind` may have this shape.
pub(super) fn feet(kind: Kind, shape: &Shape) -> Result<i32, Error> {
    if !kind.is_body() {
        return Ok(0);
    }
    if shape.width().max(shape.height()) > MAX_BODY_SIZE {
        return Err(Error::BodyTooLarge);
    }
    Ok(shape.bounds().unwrap_or(shape.frame()).bottom() - 1)
}

impl Deref for Entry {
    type Target = Collider;

    #[inline(always)]
    fn deref(&self) -> &Collider {
        &self.collider
    }
}

impl DerefMut for Entry {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Collider {
        &mut self.collider
    }
}
