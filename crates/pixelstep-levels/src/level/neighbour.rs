use pixelstep::{Rect, Side};

/// A level that touches or overlaps another, in their world and at their depth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Neighbour {
    /// Its [name](crate::Level::name).
    pub name: String,
    /// Which side the neighbour is on: `Right` for the level to the right. It is `None` if the two
    /// meet only at a corner, or if they overlap.
    pub side: Option<Side>,
}

impl Neighbour {
    /// The level at `other` as a neighbour of the one at `own`, if it is one.
    pub(crate) fn of(own: Rect, other: Rect, name: &str) -> Option<Self> {
        let shared = |from: [i32; 2], to: [i32; 2]| to[0].min(to[1]).cmp(&from[0].max(from[1]));
        let across = shared([own.x, other.x], [own.right(), other.right()]);
        let down = shared([own.y, other.y], [own.bottom(), other.bottom()]);
        (across.is_ge() && down.is_ge()).then(|| Self {
            name: name.to_owned(),
            side: match (across.is_gt(), down.is_gt()) {
                (false, true) if other.x < own.x => Some(Side::Left),
                (false, true) => Some(Side::Right),
                (true, false) if other.y < own.y => Some(Side::Top),
                (true, false) => Some(Side::Bottom),
                _ => None,
            },
        })
    }
}
