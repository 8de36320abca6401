//! What a body stands on, and how things are moving.

use crate::fixed::PIXEL;
use crate::movement::Walk;
use crate::short::copy_of;
use crate::view::{Column, Probe};
use crate::world::{Entry, Few};
use crate::{Error, ExactPosition, Ghost, Id, MAX_CHAIN, Point, Side, Velocity, World};

/// How steep a floor is: it goes up by `rise` pixels over `run` pixels to the right. For a body with
/// another down, up is its own, and the run is towards greater `x`, or on a wall greater `y`.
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
    /// whatever does. It is `None` if that move ended without a floor, even if the body is held.
    ///
    /// There are three ways to ask for a floor:
    ///
    /// | Ask | To learn | It goes by |
    /// |---|---|---|
    /// | [`Moved::floor`](crate::Moved::floor) | whether a move ended on the ground | the world at the end of that move |
    /// | `floor` | what would carry the body | the world as it is now, and the body's last move |
    /// | [`floor_at`](Self::floor_at) | whether it could stand somewhere | the world as it is now, and no move at all |
    ///
    /// The first two agree right after a move. They differ once the floor has gone away, or the
    /// body has been teleported.
    pub fn floor(&self, id: Id) -> Result<Option<Id>, Error> {
        Ok(self.ridden_by(self.body(id)?))
    }

    /// The floor that a body would have if it were at rest at `position`. Unlike
    /// [`floor`](Self::floor), this takes no account of its last move, or of a drop in progress.
    ///
    /// One-ways count, and so does a solid that it would be inside, such as a slope ahead. A face
    /// that it would slide down does not.
    pub fn floor_at(&self, id: Id, position: impl Into<Point>) -> Result<Option<Id>, Error> {
        let (mut ghost, position) = (self.ghost(id)?, position.into().checked()?);
        let (at, mut view) = (ghost.collider().axes().to_own(position), ghost.view());
        view.is_dropping = false;
        Ok(view.floor(at))
    }

    /// The slope that a body is on, from the way that it would walk a few pixels to each side.
    /// `None` without a floor.
    pub fn floor_slope(&self, id: Id) -> Result<Option<Slope>, Error> {
        Ok(self.ghost(id)?.floor_slope())
    }

    /// How fast a body's floor is going, for momentum off a lift or a belt; zero without a floor.
    ///
    /// That is the floor's [`velocity`](Self::velocity) and surface speed, plus those of whatever
    /// carries the floor. One that has not been moved during the body's last two moves has stopped.
    pub fn floor_velocity(&self, id: Id) -> Result<Velocity, Error> {
        let body = self.body(id)?;
        Ok(self.velocity_under(body, self.ridden_by(body)))
    }

    /// The velocity of a collider's last move, less any axis on which it was blocked. A vehicle's
    /// part has the vehicle's too.
    pub fn velocity(&self, id: Id) -> Result<Velocity, Error> {
        let entry = self.entry(id)?;
        let whole = self.carrier(entry).filter(|_| !entry.kind.is_body());
        let [x, y] = self.sum_under(entry, whole, |_, whole| {
            whole.motion.velocity.to_wide_bits()
        });
        let [own_x, own_y] = entry.motion.velocity.to_wide_bits();
        Ok(Velocity::limited([x + own_x, y + own_y]))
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
        let carrier = self.carrier(entry);
        let [dx, dy] = self.sum_under(entry, carrier, |_, carrier| {
            carrier.motion.fraction.map(|fraction| fraction % PIXEL)
        });
        Ok(ExactPosition::from_bits([x + dx, y + dy]))
    }

    fn velocity_under(&self, body: &Entry, floor: Option<Id>) -> Velocity {
        Velocity::limited(self.sum_under(body, floor, |rider, carrier| {
            let is_belt = carrier.surface_speed != 0 && carrier.holds(rider);
            let belt = if is_belt { carrier.surface_speed } else { 0 };
            let ([x, y], [dx, dy]) = (speed_for(body, carrier), rider.axes().to_world([belt, 0]));
            [x + i64::from(dx), y + i64::from(dy)]
        }))
    }

    /// How fast `body` finds a collider going, with whatever carries that.
    pub(crate) fn velocity_of(&self, entry: &Entry, body: &Entry) -> [i64; 2] {
        self.sum_under(body, Some(entry.id), |_, carrier| speed_for(body, carrier))
    }

    /// What takes a collider along when it moves.
    #[inline]
    fn carrier(&self, entry: &Entry) -> Option<Id> {
        let floor = || {
            let floor = entry.kind.is_body().then(|| self.ridden_by(entry))?;
            floor.filter(|floor| self.entries[floor.slot].can_carry())
        };
        self.attachments.anchor_of(entry.id.slot).or_else(floor)
    }

    /// Adds up `value` of each rider and its carrier: `entry` and `first`, then `first` and what
    /// carries that, and so on.
    #[inline]
    fn sum_under(
        &self,
        entry: &Entry,
        first: Option<Id>,
        value: impl Fn(&Entry, &Entry) -> [i64; 2],
    ) -> [i64; 2] {
        let Some(first) = first.map(|first| &self.entries[first.slot]) else {
            return [0, 0];
        };
        let mut sum = value(entry, first);
        if first.kind.is_body() || !self.attachments.is_empty() {
            let (mut rider, mut chain): (_, Few<_>) = (first, copy_of(&[entry.id, first.id]));
            // Bodies that overlap, or are attached, can carry each other in a ring.
            while let Some(next) = self.carrier(rider)
                && chain.len() <= MAX_CHAIN
                && !chain.contains(&next)
            {
                let carrier = &self.entries[next.slot];
                let [x, y] = value(rider, carrier);
                (rider, sum) = (carrier, [sum[0] + x, sum[1] + y]);
                chain.push(next);
            }
        }
        sum
    }
}

/// A carrier's own velocity where `body` is, unless it has been left standing while that went on
/// moving.
fn speed_for(body: &Entry, carrier: &Entry) -> [i64; 2] {
    let is_recent = |clock| clock >= body.moved_at[1];
    let mut speed = carrier
        .motion
        .velocity
        .to_wide_bits()
        .map(|it| it * i64::from(is_recent(carrier.moved_at[0])));
    if let Some(turning) = carrier
        .turning
        .as_ref()
        .filter(|it| is_recent(it.turned_at))
    {
        let [x, y] = carrier.swept(turning.spin.reversed(), body.grip(carrier.holds(body)));
        speed = [speed[0] - x, speed[1] - y];
    }
    speed
}

impl Ghost<'_> {
    /// As [`World::floor`].
    #[inline]
    pub fn floor(&mut self) -> Option<Id> {
        self.here().is_held.then(|| self.holder())?
    }

    /// As [`World::floor_velocity`].
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub fn floor_velocity(&mut self) -> Velocity {
        let (world, _, window) = self.surroundings();
        if !window.has_moving && !world.has_belts {
            return Velocity::ZERO;
        }
        let floor = self.floor();
        self.world.velocity_under(&self.state.body, floor)
    }

    /// As [`World::ridden_by`], for a ghost that is held. The window usually knows.
    #[inline(never)]
    fn holder(&self) -> Option<Id> {
        let (body, window) = (&*self.state.body, &*self.window);
        let sole = || Probe::of(body, window).sole_holder(window);
        body.may_ride()
            .then(|| sole().or_else(|| self.world.ridden_by(body)))?
    }

    /// How fast another collider is going, such as a ladder or a wall, with whatever carries that.
    /// As for [a floor](World::floor_velocity), it has stopped once the game stops moving it.
    pub fn velocity_of(&self, other: Id) -> Result<Velocity, Error> {
        let other = self.world.entry(other)?;
        Ok(Velocity::limited(
            self.world.velocity_of(other, &self.state.body),
        ))
    }

    /// As [`World::floor_slope`].
    pub fn floor_slope(&mut self) -> Option<Slope> {
        // Twelve in all, so that 1:2, 1:3 and 1:4 come out exact wherever the body stands.
        const STEPS: usize = 6;
        self.floor()?;
        let mut view = self.view();
        // A stair is no part of the slope.
        view.rules.step_max = 0;
        let start = view.start();
        if view.probe(start).is(Column::blocked) {
            return None;
        }
        let [left, right] = [Side::Left, Side::Right].map(|side| {
            let walk = Walk {
                stops_at_ledges: true,
                ..Walk::towards(side)
            };
            let next = |&at: &Point| Some(walk.end(at, view.step(at, walk).ok()?));
            let path = core::iter::successors(Some(start), next);
            path.take(STEPS + 1).last().unwrap_or(start)
        });
        let (rise, run) = (left.y - right.y, (right.x - left.x).max(1));
        let divisor = (1..=run)
            .rfind(|divisor| rise % divisor == 0 && run % divisor == 0)
            .unwrap_or(1);
        Some(Slope {
            rise: rise / divisor,
            run: run / divisor,
        })
    }

    /// As [`World::fraction`].
    #[inline]
    pub fn fraction(&self) -> [i64; 2] {
        self.state.body.motion.fraction
    }
}
