//! From level pixels to screen pixels, and where the screen is.

use pixelstep::{Point, Rect};

use super::hud::BAR_HEIGHT;
use crate::Sandbox;

/// The least distance from the top of the screen to the hero's feet, in screen pixels.
const HEADROOM: i32 = 30;

/// Which part of the level a canvas shows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lens {
    /// The canvas's top-left corner, in screen pixels from the level's (0, 0).
    pub(super) corner: Point,
    /// Level pixels to a screen pixel.
    pub(super) shrink: i32,
}

impl Lens {
    /// The first screen pixel that shows `point`, or something right of it and below.
    pub(super) fn to_screen(self, point: Point) -> Point {
        let shrunk = |n: i32| (n + self.shrink - 1).div_euclid(self.shrink);
        Point::new(
            shrunk(point.x) - self.corner.x,
            shrunk(point.y) - self.corner.y,
        )
    }

    pub(super) fn rect_to_screen(self, rect: Rect) -> Rect {
        let from = self.to_screen(Point::new(rect.x, rect.y));
        let to = self.to_screen(Point::new(rect.right(), rect.bottom()));
        Rect::new(
            from.x,
            from.y,
            to.x.abs_diff(from.x).max(1),
            to.y.abs_diff(from.y).max(1),
        )
    }

    pub(super) fn to_level(self, point: Point) -> Point {
        let Point { x, y } = point.offset(self.corner.x, self.corner.y);
        Point::new(x.saturating_mul(self.shrink), y.saturating_mul(self.shrink))
    }
}

/// How the view keeps the hero in sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Camera {
    /// Glides after it.
    Following,
    /// Stays still until it nears an edge, which makes a GIF several times smaller.
    Paging,
}

/// The camera on one axis, in screen pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub(super) at: i32,
    target: i32,
}

/// What a camera goes by on one axis, in screen pixels.
#[derive(Clone, Copy)]
pub(super) struct Scene {
    hero: i32,
    level: (i32, i32),
    screen: i32,
    /// The camera goes no farther than this, even if it must leave the level.
    limit: i32,
}

impl Scene {
    pub(super) fn both(sandbox: &Sandbox, camera: Camera, screen: Rect) -> [Self; 2] {
        let lens = Lens {
            corner: Point::default(),
            shrink: sandbox.scale(),
        };
        let (feet, level) = (
            lens.to_screen(sandbox.moved().position),
            lens.rect_to_screen(sandbox.bounds()),
        );
        // A player's screen has the keys along the bottom, which would hide the lowest floor.
        let bottom = level.bottom()
            + if camera == Camera::Following {
                BAR_HEIGHT as i32
            } else {
                0
            };
        [
            Self {
                hero: feet.x,
                level: (level.x, level.right()),
                screen: screen.width as i32,
                limit: i32::MAX,
            },
            Self {
                hero: feet.y - 6,
                level: (level.y, bottom),
                screen: screen.height as i32,
                limit: feet.y - HEADROOM,
            },
        ]
    }

    /// Keeps the screen inside the level, or a small level in the middle of the screen.
    fn confine(self, at: i32) -> i32 {
        let (first, last) = (self.level.0, self.level.1 - self.screen);
        let at = if first <= last {
            at.clamp(first, last)
        } else {
            first.midpoint(last)
        };
        at.min(self.limit)
    }
}

impl Axis {
    pub(super) fn centred(scene: Scene) -> Self {
        let at = scene.confine(scene.hero - scene.screen / 2);
        Self { at, target: at }
    }

    pub(super) fn follow(&mut self, camera: Camera, scene: Scene) {
        let Scene { hero, screen, .. } = scene;
        let seen_at = hero - self.target;
        let wanted_at = match camera {
            Camera::Following => seen_at.clamp(screen * 7 / 16, screen * 9 / 16),
            Camera::Paging if seen_at > screen - 44 => screen * 3 / 10,
            Camera::Paging if seen_at < 36 => screen * 6 / 10,
            Camera::Paging => seen_at,
        };
        self.target = scene.confine(hero - wanted_at);
        let gap = self.target - self.at;
        // Small gaps close at once, or the hero would shiver against the screen as it runs.
        let (least, share) = if camera == Camera::Paging {
            (8, 6)
        } else {
            (4, 8)
        };
        self.at += gap.signum() * (gap.abs() / share).max(least).min(gap.abs());
    }
}
