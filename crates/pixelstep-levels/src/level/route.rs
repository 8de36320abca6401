use pixelstep::{ExactPosition, MAX_COORDINATE, Point};

use crate::error::Error;

const ONE_PIXEL: u128 = 1 << 16;
const MAX_SPEED: f32 = 4096.0;

/// A path and a speed: where a moving platform is on any tick.
///
/// It keeps no state and computes in integers, so it is the same on every machine and safe to
/// roll back.
///
/// ```
/// use pixelstep::Point;
/// use pixelstep_levels::Route;
///
/// let lift = Route::back_and_forth([(0, 100), (0, 60)], 0.5)?;
/// assert_eq!(lift.position(20), Point::from((0, 90)));
/// assert_eq!(lift.position(100), Point::from((0, 70)));
/// # Ok::<(), pixelstep_levels::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    points: Vec<Point>,
    /// The distance from the start to the end of each leg, in 1/65536 px.
    leg_ends: Vec<u128>,
    /// In 1/65536 px a tick.
    speed: u32,
    is_loop: bool,
}

impl Route {
    /// Goes from the first point to the last and back, at `speed` pixels a tick.
    ///
    /// # Errors
    /// If there is no point, one is past [`MAX_COORDINATE`], or `speed` is not from 0 to 4,096.
    pub fn back_and_forth(
        points: impl IntoIterator<Item = impl Into<Point>>,
        speed: f32,
    ) -> Result<Self, Error> {
        Self::new(points.into_iter().map(Into::into).collect(), speed, false)
    }

    /// Goes through the points and on from the last to the first, at `speed` pixels a tick.
    ///
    /// # Errors
    /// As for [`back_and_forth`](Self::back_and_forth).
    pub fn looping(
        points: impl IntoIterator<Item = impl Into<Point>>,
        speed: f32,
    ) -> Result<Self, Error> {
        Self::new(points.into_iter().map(Into::into).collect(), speed, true)
    }

    pub(crate) fn new(points: Vec<Point>, speed: f32, is_loop: bool) -> Result<Self, Error> {
        if !(0.0..=MAX_SPEED).contains(&speed) {
            return Err(Error::new(format!(
                "a speed must be from 0 to {MAX_SPEED} px a tick, not {speed}"
            )));
        }
        if points.is_empty() {
            return Err(Error::new("a route needs at least one point"));
        }
        let in_range = |n: i32| i64::from(n).abs() <= i64::from(MAX_COORDINATE);
        if !points
            .iter()
            .all(|point| in_range(point.x) && in_range(point.y))
        {
            return Err(Error::limit(format!(
                "a route goes past the limit of {MAX_COORDINATE} px"
            )));
        }
        let targets = points
            .iter()
            .cycle()
            .skip(1)
            .take(points.len() - usize::from(!is_loop));
        let leg_ends = points.iter().zip(targets).scan(0, |total, (from, to)| {
            let squared = |a: i32, b: i32| (u128::from(a.abs_diff(b)) * ONE_PIXEL).pow(2);
            *total += (squared(from.x, to.x) + squared(from.y, to.y)).isqrt();
            Some(*total)
        });
        let speed = (speed * ONE_PIXEL as f32).round() as u32;
        Ok(Self {
            leg_ends: leg_ends.collect(),
            points,
            speed,
            is_loop,
        })
    }

    /// The same route, moved by `offset` pixels: for a level that was added at that offset.
    ///
    /// # Errors
    /// If that takes a point past [`MAX_COORDINATE`].
    pub fn shifted(&self, offset: impl Into<Point>) -> Result<Self, Error> {
        let Point { x, y } = offset.into();
        let points = self.points.iter().map(|point| point.offset(x, y));
        Ok(Self {
            speed: self.speed,
            ..Self::new(points.collect(), 0.0, self.is_loop)?
        })
    }

    /// The points that it goes through; there is at least one.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// Whether it goes on from the last point to the first, rather than turning back.
    pub fn is_loop(&self) -> bool {
        self.is_loop
    }

    /// The speed in pixels a tick.
    pub fn speed(&self) -> f32 {
        self.speed as f32 / ONE_PIXEL as f32
    }

    /// How many ticks it takes to come back to its start, rounded up. It is 1 if it never moves.
    ///
    /// ```
    /// let lift = pixelstep_levels::Route::back_and_forth([(0, 100), (0, 60)], 0.5)?;
    /// assert_eq!(lift.period(), 160);
    /// # Ok::<(), pixelstep_levels::Error>(())
    /// ```
    pub fn period(&self) -> u64 {
        let lap = self.leg_ends.last().unwrap_or(&0) * if self.is_loop { 1 } else { 2 };
        match self.speed {
            0 => 1,
            speed => u64::try_from(lap.div_ceil(speed.into()).max(1)).unwrap_or(u64::MAX),
        }
    }

    /// The position after `tick` ticks, to the nearest pixel. At tick 0 it is the first point.
    pub fn position(&self, tick: u64) -> Point {
        let [x, y] = self.position_in(1, tick).map(|pixels| pixels as i32);
        Point::new(x, y)
    }

    /// The position with its fraction. Pass this to
    /// [`World::move_platform_to`](pixelstep::World::move_platform_to). With whole pixels, a slow
    /// platform would stop and start, and a rider's momentum would depend on the tick.
    pub fn exact_position(&self, tick: u64) -> ExactPosition {
        let [x, y] = (self.position_in(ONE_PIXEL, tick)).map(|bits| bits as f64 / ONE_PIXEL as f64);
        ExactPosition { x, y }
    }

    /// The position as `[x, y]`, to the nearest of `parts` parts of a pixel.
    fn position_in(&self, parts: u128, tick: u64) -> [i64; 2] {
        let scaled = |pixels: i32| i64::from(pixels) * parts as i64;
        let Some(&length) = self.leg_ends.last().filter(|&&length| length > 0) else {
            return [self.points[0].x, self.points[0].y].map(scaled);
        };
        let travelled = u128::from(tick) * u128::from(self.speed);
        let along = if self.is_loop {
            travelled % length
        } else {
            length - length.abs_diff(travelled % (2 * length))
        };
        let leg = self.leg_ends.partition_point(|&end| end < along);
        let start = leg
            .checked_sub(1)
            .map_or(0, |previous| self.leg_ends[previous]);
        let (done, whole) = (along - start, (self.leg_ends[leg] - start).max(1));
        let between = |from: i32, to: i32| {
            let moved = (u128::from(from.abs_diff(to)) * parts * done + whole / 2) / whole;
            scaled(from) + i64::from((to - from).signum()) * moved as i64
        };
        let (from, to) = (self.points[leg], self.points[(leg + 1) % self.points.len()]);
        [between(from.x, to.x), between(from.y, to.y)]
    }
}
