//! The shape of the ground, as a body that walks on it finds it.

use super::steps::Walk;
use crate::fixed::PIXEL;
use crate::{Ghost, Normal, Point, Side};

/// The ground's direction is taken over so many pixels each way. Common slopes repeat within it.
const REACH: i32 = 12;
/// Fewer pixels of ground than this have no direction.
const SHORTEST: i32 = 3;
/// The sine of the least bend that is a lip, in 1/65536: about 23°.
const LIP: i64 = 25_600;

/// The way that a speed of this `sign` goes along the ground.
pub(super) fn forward(down: Side, sign: i64) -> Side {
    let Point { x, y } = down.unit();
    Side::towards(Point::new(y * sign as i32, -x * sign as i32))
}

/// The path that a body would walk past where it is. Each stretch is as (forwards, down).
pub(super) struct Ground {
    pub forward: Side,
    down: Side,
    behind: [i64; 2],
    ahead: [i64; 2],
    /// The first few steps of `ahead`.
    next: [i64; 2],
    /// The same few steps each way.
    near: [i64; 2],
}

impl Ground {
    pub(super) fn at(ghost: &mut Ghost, sign: i64) -> Self {
        let (axes, down) = (ghost.collider().axes(), ghost.collider().down());
        let (forward, mut view) = (forward(down, sign), ghost.view());
        // A stair is no part of the slope.
        view.rules.step_max = 0;
        let start = view.start();
        let mut stretch = |side: Side, steps: i32| {
            let walk = Walk {
                stops_at_ledges: true,
                ..Walk::towards(axes.to_own(side))
            };
            let mut at = start;
            while (at.x - start.x).abs() < steps
                && (at.y - start.y).abs() < REACH
                && let Ok(step) = view.step(at, walk)
            {
                at = walk.end(at, step);
            }
            [(at.x - start.x).abs(), at.y - start.y].map(i64::from)
        };
        let [run, rise] = stretch(forward.opposite(), REACH);
        let (last, next) = (
            stretch(forward.opposite(), SHORTEST),
            stretch(forward, SHORTEST),
        );
        Self {
            near: [last[0] + next[0], next[1] - last[1]],
            forward,
            down,
            behind: [run, -rise],
            ahead: stretch(forward, REACH),
            next,
        }
    }

    fn whole(&self) -> [i64; 2] {
        [
            (self.behind[0] + self.ahead[0]).max(1),
            self.behind[1] + self.ahead[1],
        ]
    }

    fn direction(&self, [across, along]: [i64; 2]) -> Normal {
        let (forward, down) = (self.forward.unit(), self.down.unit());
        let axis = |forward: i32, down: i32| across * i64::from(forward) + along * i64::from(down);
        Normal::towards([axis(forward.x, down.x), axis(forward.y, down.y)])
    }

    pub(super) fn tangent(&self) -> Normal {
        self.direction(self.whole())
    }

    pub(super) fn straight_on(&self) -> Normal {
        self.direction([1, 0])
    }

    /// The way that a body flies on from here.
    pub(super) fn exit(&self) -> Normal {
        match length(self.behind) < i64::from(SHORTEST) * PIXEL {
            true => self.tangent(),
            false => self.direction(self.behind),
        }
    }

    pub(super) fn length_of_column(&self) -> i64 {
        (length(self.whole()) / self.whole()[0]).min(3 * PIXEL)
    }

    /// The side that the ground is on, if it is more of a wall than a floor. The margin keeps a body
    /// from turning back at once. A tight curve shows only in the nearest steps.
    pub(super) fn wall(&self) -> Option<Side> {
        if self.next == [0, 0] && -self.near[1] >= self.near[0].max(1) {
            // From 45°, an upright wall is no sharper a bend than a ramp's foot is.
            return Some(self.forward);
        }
        let is_tight = 2 * self.near[1].abs() >= 3 * self.near[0].max(2);
        let [run, fall] = if is_tight { self.near } else { self.whole() };
        let side = if fall < 0 {
            self.forward
        } else {
            self.forward.opposite()
        };
        (8 * fall.abs() > 9 * run).then_some(side)
    }

    /// Whether the ground bends away just here, so sharply that a body at `speed` would part from it
    /// by a pixel in a tick.
    pub(super) fn is_lip(&self, speed: i64) -> bool {
        let (behind, ahead) = (length(self.behind), length(self.ahead));
        let below =
            |[x, y]: [i64; 2]| (self.behind[0] * y - self.behind[1] * x) * PIXEL * PIXEL / behind;
        behind.min(ahead) >= i64::from(SHORTEST) * PIXEL && below(self.next) >= PIXEL && {
            let sine = below(self.ahead) * PIXEL / ahead;
            sine >= LIP && speed * sine >= PIXEL * PIXEL
        }
    }
}

/// In 1/65536 px.
fn length([x, y]: [i64; 2]) -> i64 {
    ((x * x + y * y) * PIXEL * PIXEL).isqrt()
}
