//! The goals, filed by where the body has to be to cover them.

use pixelstep::{Error, MAX_COORDINATE, Point, Rect};
use rustc_hash::FxHashMap;

use super::axes::overlapping;

#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub pixel: Point,
    pub is_exit: bool,
}

pub(crate) struct Targets {
    pub all: Vec<Target>,
    /// A cell's side is two to this power.
    shift: u32,
    near_cell: FxHashMap<(i32, i32), Vec<usize>>,
}

impl Targets {
    /// `frame` holds the body, from its position.
    pub(super) fn new(all: Vec<Target>, frame: Rect) -> Result<Self, Error> {
        let shift = frame.width.max(frame.height).ilog2();
        let mut near_cell = FxHashMap::<_, Vec<_>>::default();
        for (index, Point { x, y }) in all.iter().map(|target| target.pixel).enumerate() {
            if x.unsigned_abs().max(y.unsigned_abs()) > MAX_COORDINATE as u32 {
                return Err(Error::OutOfRange);
            }
            let area = overlapping(Rect::new(x, y, 1, 1), frame);
            for column in area.x >> shift..=(area.right() - 1) >> shift {
                for row in area.y >> shift..=(area.bottom() - 1) >> shift {
                    near_cell.entry((column, row)).or_default().push(index);
                }
            }
        }
        Ok(Self {
            all,
            shift,
            near_cell,
        })
    }

    /// The indices of those that the body might cover from this position.
    #[inline]
    pub(super) fn near(&self, Point { x, y }: Point) -> &[usize] {
        (self.near_cell.get(&(x >> self.shift, y >> self.shift))).map_or(&[], Vec::as_slice)
    }
}
