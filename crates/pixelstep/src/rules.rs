//! A body's movement settings.

use crate::fixed::{PIXEL, to_fixed};
use crate::hash::pair;

/// How a body treats slopes, stairs, ceilings and ledges.
///
/// ```
/// use pixelstep::Rules;
///
/// const HERO: Rules = Rules::default().with_step_max(4).with_uphill_cost(0.4);
/// assert_eq!(HERO.slope_max(), 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) style: Style,
    pub(crate) slide_steep: bool,
    pub(crate) stop_at_ledges: bool,
    pub(crate) slope_max: u8,
    pub(crate) step_max: u8,
    pub(crate) corner_nudge: u8,
    pub(crate) side_nudge: u8,
    pub(crate) fall_nudge: u8,
    /// In 1/65536 px, as is `downhill_cost`.
    pub(crate) uphill_cost: u32,
    pub(crate) downhill_cost: u32,
}

/// Which constructor a set of rules began with. The numbers are part of the checksum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Style {
    Platformer = 0,
    Classic = 1,
    TopDown = 2,
}

impl Rules {
    pub(crate) const MAX_COST: u32 = 255 * PIXEL as u32;

    /// The rules that keep all the guarantees: `slope_max` 2, `slide_steep` on, the rest off.
    pub const fn default() -> Self {
        Self {
            style: Style::Platformer,
            slope_max: 2,
            step_max: 0,
            corner_nudge: 0,
            side_nudge: 0,
            fall_nudge: 0,
            slide_steep: true,
            stop_at_ledges: false,
            uphill_cost: 0,
            downhill_cost: 0,
        }
    }

    /// The well-known GameMaker loop exactly, for ports. It keeps that loop's faults: a body sinks
    /// towards the ground in mid-air, and a small one can rise through a thin roof.
    pub const fn classic(slope_max: u8) -> Self {
        Self {
            style: Style::Classic,
            slope_max,
            slide_steep: false,
            ..Self::default()
        }
    }

    /// For a game seen from above. The body has no floor, rides nothing and follows no ground.
    ///
    /// In all four directions it slides along a diagonal wall of up to `slope_max`, rounds a corner
    /// that it clips by up to `corner_nudge`, and pushes pushable bodies. It never slides or is
    /// nudged against its velocity on the other axis. The other settings have no effect.
    pub const fn top_down() -> Self {
        Self {
            style: Style::TopDown,
            ..Self::default()
        }
    }

    /// The steepest walkable slope, in pixels of rise for each pixel across. It is also how far
    /// below a ledge a body in mid-air still catches it.
    #[must_use]
    pub const fn with_slope_max(self, pixels: u8) -> Self {
        Self {
            slope_max: pixels,
            ..self
        }
    }

    /// The tallest stair that a walking body takes, up or down, in pixels.
    #[must_use]
    pub const fn with_step_max(self, pixels: u8) -> Self {
        Self {
            step_max: pixels,
            ..self
        }
    }

    /// How far a rising body is shifted sideways in one move to clear a ceiling, in pixels.
    #[must_use]
    pub const fn with_corner_nudge(self, pixels: u8) -> Self {
        Self {
            corner_nudge: pixels,
            ..self
        }
    }

    /// How far a body going sideways is shifted up or down in one move to clear a corner, in
    /// pixels, as a dash needs. It is never shifted against its vertical velocity.
    #[must_use]
    pub const fn with_side_nudge(self, pixels: u8) -> Self {
        Self {
            side_nudge: pixels,
            ..self
        }
    }

    /// How far a body going down is shifted sideways in one move to clear a corner, in pixels.
    /// A walkable slope is no corner. This also takes a body off a ledge that it stands on by so
    /// little, so set it only for a dash or a dive.
    #[must_use]
    pub const fn with_fall_nudge(self, pixels: u8) -> Self {
        Self {
            fall_nudge: pixels,
            ..self
        }
    }

    /// Whether a falling body slides down ground that is too steep, or stands on it.
    #[must_use]
    pub const fn with_slide_steep(self, slide: bool) -> Self {
        Self {
            slide_steep: slide,
            ..self
        }
    }

    /// Whether a walking body stops rather than step off its floor, as patrolling enemies do.
    /// It can still be pushed off. It stops on the floor's last pixel; to turn sooner, look ahead
    /// with [`floor_at`](crate::World::floor_at).
    #[must_use]
    pub const fn with_stop_at_ledges(self, stop: bool) -> Self {
        Self {
            stop_at_ledges: stop,
            ..self
        }
    }

    /// The horizontal distance that each pixel risen uses up, in pixels: 1 halves the speed on a
    /// 1:1 slope. Clamped to 0..=255; NaN is 0.
    #[must_use]
    pub const fn with_uphill_cost(self, pixels: f32) -> Self {
        Self {
            uphill_cost: cost(pixels),
            ..self
        }
    }

    /// As [`with_uphill_cost`](Self::with_uphill_cost), for each pixel sunk.
    #[must_use]
    pub const fn with_downhill_cost(self, pixels: f32) -> Self {
        Self {
            downhill_cost: cost(pixels),
            ..self
        }
    }

    /// Whether these began as [`Rules::classic`].
    pub const fn is_classic(self) -> bool {
        matches!(self.style, Style::Classic)
    }

    /// Whether these began as [`Rules::top_down`].
    pub const fn is_top_down(self) -> bool {
        matches!(self.style, Style::TopDown)
    }

    /// See [`with_slope_max`](Self::with_slope_max).
    pub const fn slope_max(self) -> u8 {
        self.slope_max
    }

    /// See [`with_step_max`](Self::with_step_max).
    pub const fn step_max(self) -> u8 {
        self.step_max
    }

    /// See [`with_corner_nudge`](Self::with_corner_nudge).
    pub const fn corner_nudge(self) -> u8 {
        self.corner_nudge
    }

    /// See [`with_side_nudge`](Self::with_side_nudge).
    pub const fn side_nudge(self) -> u8 {
        self.side_nudge
    }

    /// See [`with_fall_nudge`](Self::with_fall_nudge).
    pub const fn fall_nudge(self) -> u8 {
        self.fall_nudge
    }

    /// See [`with_slide_steep`](Self::with_slide_steep).
    pub const fn slide_steep(self) -> bool {
        self.slide_steep
    }

    /// See [`with_stop_at_ledges`](Self::with_stop_at_ledges).
    pub const fn stop_at_ledges(self) -> bool {
        self.stop_at_ledges
    }

    /// See [`with_uphill_cost`](Self::with_uphill_cost).
    pub const fn uphill_cost(self) -> f32 {
        self.uphill_cost as f32 / PIXEL as f32
    }

    /// See [`with_downhill_cost`](Self::with_downhill_cost).
    pub const fn downhill_cost(self) -> f32 {
        self.downhill_cost as f32 / PIXEL as f32
    }

    /// How far a walking body looks up or down in one step.
    #[inline]
    pub(crate) fn walking_reach(self) -> i32 {
        self.slope_max.max(self.step_max).into()
    }

    /// What a step costs for going down by `depth`, or up if that is negative, in 1/65536 px.
    #[inline]
    pub(crate) fn slope_cost(self, depth: i32) -> i64 {
        let rate = match depth {
            _ if self.is_top_down() => 0,
            ..0 => self.uphill_cost,
            _ => self.downhill_cost,
        };
        i64::from(depth.unsigned_abs()) * i64::from(rate)
    }

    pub(crate) fn to_words(self) -> [u64; 2] {
        let bytes = [
            self.style as u8,
            self.slide_steep.into(),
            self.stop_at_ledges.into(),
            self.slope_max,
            self.step_max,
            self.corner_nudge,
            self.side_nudge,
            self.fall_nudge,
        ];
        [
            u64::from_le_bytes(bytes),
            pair(self.uphill_cost, self.downhill_cost),
        ]
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::default()
    }
}

const fn cost(pixels: f32) -> u32 {
    to_fixed(pixels.clamp(0.0, (Rules::MAX_COST / PIXEL as u32) as f32) as f64) as u32
}
