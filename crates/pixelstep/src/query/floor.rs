//! What a body stands on, and how things are moving.

use crate::fixed::PIXEL;
use crate::movement::Gait;
use crate::view::{Column, View};
use crate::world::Entry;
use crate::{Error, ExactPosition, Id, MAX_CHAIN, Point, Velocity, World};

/// How steep a floor is: it goes up by `rise` pixels over `run` pixels to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slope {
    /// Negative if the floor goes down to the right.
    pub rise: i32,
    /// At least 1. The fraction is in lowest terms, so flat ground is 0:1.
    pub run: i32,
}

impl Slope {
    /// Rise over run. Its arctangent is the angle by which to tilt a sprite, anticlockwise.
    pub fn ratio(self) -> f32 {
        self.rise as f32 / self.run as f32
    }
}

impl World {
    /// What a body is riding now: the floor of its last move while that still holds it, or else
    /// whatever does.
    pub fn floor(&self, id: Id) -> Result<Option<Id>, Error> {
        Ok(self.ridden_by(self.body(id)?))
    }

    /// The floor that a body would have at `position`. One-ways count, and so does a solid that
    /// it would be inside, such as a slope ahead.
    pub fn floor_at(&self, id: Id, position: impl Into<Point>) -> Result<Option<Id>, Error> {
        Ok(View::with_one_ways(self, self.body(id)?).floor(position.into().checked()?))
    }

    /// The slope that a body is on, from the way that it would walk a few pixels to each side.
    /// `None` without a floor.
    pub fn floor_slope(&self, id: Id) -> Result<Option<Slope>, Error> {
        // Twelve in all, so that 1:2, 1:3 and 1:4 come out exact wherever the body stands.
        const STEPS: usize = 6;
        let body = self.body(id)?;
        let mut view = View::new(self, body);
        if self.ridden_by(body).is_none() || view.spot(body.position).is(Column::blocked) {
            return Ok(None);
        }
        let [left, right] = [-1, 1].map(|direction| {
            let gait = Gait {
                direction,
                may_walk: true,
                stops_at_ledges: true,
            };
            let walk = core::iter::successors(Some(body.position), |&at| {
                Some(at.plus(direction, view.step(at, gait).ok()?.dy()))
            });
            walk.take(STEPS + 1).last().unwrap_or(body.position)
        });
        let (rise, run) = (left.y - right.y, (right.x - left.x).max(1));
        let divisor = (1..=run)
            .rfind(|divisor| rise % divisor == 0 && run % divisor == 0)
            .unwrap_or(1);
        Ok(Some(Slope {
            rise: rise / divisor,
            run: run / divisor,
        }))
    }

    /// How fast a body's floor is going, for momentum off a lift; zero without a floor.
    ///
    /// That is the [`velocity`](Self::velocity) of the floor, plus that of whatever carries it.
    pub fn floor_velocity(&self, id: Id) -> Result<Velocity, Error> {
        let limit = i64::from(crate::MAX_SPEED) * PIXEL;
        let [x, y] = self.sum_under(self.body(id)?, |floor| {
            floor.motion.velocity.to_bits().map(i64::from)
        });
        Ok(Velocity::from_wide_bits(
            x.clamp(-limit, limit),
            y.clamp(-limit, limit),
        ))
    }

    /// The velocity of a collider's last move, less any axis on which it was blocked. To stop a
    /// platform, move it once by zero.
    pub fn velocity(&self, id: Id) -> Result<Velocity, Error> {
        Ok(self.entry(id)?.motion.velocity)
    }

    /// The distance that a collider has saved up towards its next pixel as `[x, y]` in 1/65536 px:
    /// under a pixel, except under slope costs.
    pub fn fraction(&self, id: Id) -> Result<[i64; 2], Error> {
        Ok(self.entry(id)?.motion.fraction)
    }

    /// The position with its fraction, for smooth cameras and sprites. A rider's includes the
    /// fraction of what carries it, so that the two do not jitter against each other.
    pub fn exact_position(&self, id: Id) -> Result<ExactPosition, Error> {
        let entry = self.entry(id)?;
        let [x, y] = entry.position_bits();
        let [dx, dy] = self.sum_under(entry, |floor| {
            floor.motion.fraction.map(|fraction| fraction % PIXEL)
        });
        Ok(ExactPosition::from_bits([x + dx, y + dy]))
    }

    /// Adds up `value` over what a collider rides, what that rides, and so on.
    fn sum_under(&self, entry: &Entry, value: impl Fn(&Entry) -> [i64; 2]) -> [i64; 2] {
        let ridden = |body: &Entry| {
            body.kind
                .is_body()
                .then(|| self.ridden_by(body))?
                .map(|id| &self.entries[id.slot])
        };
        let floors = core::iter::successors(ridden(entry), |floor| ridden(floor)).take(MAX_CHAIN);
        floors
            .map(value)
            .fold([0, 0], |[x, y], [dx, dy]| [x + dx, y + dy])
    }
}
