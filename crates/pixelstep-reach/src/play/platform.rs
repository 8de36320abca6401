//! A platform on its way, which can be wound to any tick.

use std::sync::Arc;

use pixelstep::{Error, ExactPosition, Id, Kind, MAX_COORDINATE, MAX_SPEED, Point, Rect, World};

use super::axes::grown;

/// A longer period is taken to be this long: ten minutes, at 60 ticks a second.
const LONGEST_PERIOD: u64 = 36_000;

#[derive(Clone)]
pub(crate) struct Platform {
    pub id: Id,
    pub period: u64,
    pub position: Arc<dyn Fn(u64) -> ExactPosition + Send + Sync>,
}

/// What a platform does over one period.
#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    pub area: Rect,
    /// In pixels a tick, rounded up.
    pub speed: u32,
    pub period: u32,
    pub kind: Kind,
}

impl Platform {
    pub(super) fn sweep(&self, world: &World, first_tick: u64) -> Result<Sweep, Error> {
        let collider = world.collider(self.id)?;
        if collider.kind().is_body() {
            // The world has the right error for this.
            world.clone().move_platform(self.id, (0, 0))?;
        }
        let (frame, mut last) = (collider.shape().frame(), collider.position());
        let (mut area, mut speed) = (collider.frame(), 1);
        let period = self.period.clamp(1, LONGEST_PERIOD);
        for tick in (0..=period).map(|ticks| first_tick.saturating_add(ticks)) {
            let ExactPosition { x, y } = (self.position)(tick);
            if !(x.abs() <= MAX_COORDINATE.into() && y.abs() <= MAX_COORDINATE.into()) {
                return Err(Error::OutOfRange);
            }
            let at = Point::new(x as i32, y as i32);
            area = area.union(Rect::new(
                at.x + frame.x,
                at.y + frame.y,
                frame.width,
                frame.height,
            ));
            speed = speed.max(at.x.abs_diff(last.x).max(at.y.abs_diff(last.y)) + 1);
            last = at;
        }
        if speed > MAX_SPEED as u32 + 1 {
            return Err(Error::InvalidVelocity);
        }
        Ok(Sweep {
            // A period need not be a whole number of ticks, so another lap can go a step farther.
            area: grown(area, speed),
            speed,
            period: period as u32,
            kind: collider.kind(),
        })
    }

    /// The pixel that it is on at `tick`, given that it was on `first` at `first_tick`.
    ///
    /// A platform takes a pixel only once it has come the whole way. So between two pixels, it is
    /// on the one that it touched last.
    pub(super) fn pixel_at(&self, tick: u64, first_tick: u64, first: Point) -> Point {
        let pixel = |axis: fn(ExactPosition) -> f64, first: i32| {
            let now = axis((self.position)(tick));
            let (low, high) = (now.floor(), now.ceil());
            let earliest = first_tick.max(tick.saturating_sub(self.period.min(LONGEST_PERIOD)));
            let touched = (earliest..=tick)
                .rev()
                .map(|tick| axis((self.position)(tick)))
                .find(|&past| past <= low || past >= high);
            touched.unwrap_or(first.into()).max(low).min(high) as i32
        };
        Point::new(pixel(|at| at.x, first.x), pixel(|at| at.y, first.y))
    }
}
