//! A little geometry.

use pixelstep::{Point, Rect, Side};

/// The sides of the world that a body's down and its right button lead to.
#[derive(Clone, Copy)]
pub(crate) struct Axes {
    pub down: Side,
    pub right: Side,
}

impl Axes {
    pub(crate) fn new(down: Side) -> Self {
        let right = match down {
            Side::Left => Side::Bottom,
            Side::Right => Side::Top,
            Side::Top | Side::Bottom => Side::Right,
        };
        Self { down, right }
    }

    /// How far a vector goes to the body's right, and how far down.
    pub(crate) fn to_own(self, [x, y]: [i32; 2]) -> [i32; 2] {
        [self.right, self.down].map(|side| side.unit().x * x + side.unit().y * y)
    }

    pub(crate) fn to_world(self, [across, down]: [i32; 2]) -> (i32, i32) {
        let (a, b) = (self.right.unit(), self.down.unit());
        (a.x * across + b.x * down, a.y * across + b.y * down)
    }

    /// The body's left for a negative number, and otherwise its right.
    pub(crate) fn side(self, sign: i32) -> Side {
        if sign < 0 {
            self.right.opposite()
        } else {
            self.right
        }
    }

    /// The least and the greatest of a rectangle's corners, in the body's axes.
    pub(crate) fn corners(self, rect: Rect) -> [[i32; 2]; 2] {
        let [ax, ay] = self.to_own([rect.x, rect.y]);
        let [bx, by] = self.to_own([rect.right(), rect.bottom()]);
        [[ax.min(bx), ay.min(by)], [ax.max(bx), ay.max(by)]]
    }
}

/// In whole pixels, rounded down.
pub(crate) fn distance(a: Point, b: Point) -> u32 {
    let [dx, dy] = [a.x.abs_diff(b.x), a.y.abs_diff(b.y)].map(f64::from);
    // A square root is rounded in the same way on every processor.
    (dx * dx + dy * dy).sqrt() as u32
}

pub(super) fn grown(rect: Rect, by: u32) -> Rect {
    Rect::new(
        rect.x.saturating_sub_unsigned(by),
        rect.y.saturating_sub_unsigned(by),
        rect.width.saturating_add(2 * by),
        rect.height.saturating_add(2 * by),
    )
}

/// The positions at which a body with this frame overlaps `area`.
pub(super) fn overlapping(area: Rect, frame: Rect) -> Rect {
    Rect::new(
        area.x.saturating_sub(frame.right() - 1),
        area.y.saturating_sub(frame.bottom() - 1),
        area.width.saturating_add(frame.width - 1),
        area.height.saturating_add(frame.height - 1),
    )
}
