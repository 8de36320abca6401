//! A frame as the broad phase keeps it, so that an overlap test is one comparison of vectors.

use crate::geometry::Bounds;

/// Its left and top, and its right and bottom negated.
#[derive(Clone, Copy, Default)]
pub(super) struct Edges([i32; 4]);

impl Edges {
    pub(super) fn of(frame: Bounds) -> Self {
        Self([frame.left, frame.top, -frame.right, -frame.bottom])
    }

    #[inline]
    pub(super) fn corner(self) -> (i32, i32) {
        (self.0[0], self.0[1])
    }

    #[inline]
    pub(super) fn shift(&mut self, dx: i32, dy: i32) {
        let [left, top, right, bottom] = self.0;
        self.0 = [left + dx, top + dy, right - dx, bottom - dy];
    }

    #[inline]
    pub(super) fn overlap(self, area: &Bounds) -> bool {
        are_less(self.0, [area.right, area.bottom, -area.left, -area.top])
    }
}

/// Left to itself, the compiler makes four branches that are hard to predict.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline]
fn are_less(a: [i32; 4], b: [i32; 4]) -> bool {
    safe_arch::move_mask_i8_m128i(safe_arch::cmp_lt_mask_i32_m128i(a.into(), b.into())) == 0xffff
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
#[inline]
fn are_less(a: [i32; 4], b: [i32; 4]) -> bool {
    a[0] < b[0] && a[1] < b[1] && a[2] < b[2] && a[3] < b[3]
}
