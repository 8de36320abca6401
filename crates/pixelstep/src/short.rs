//! Lists that need no heap while they are short.
//!
//! Each type and length of such a list is compiled whole, so a build for size uses plain vectors.
//! Call only what both have: `retain_mut`, say, and not `retain`.

#[cfg(not(pixelstep_small))]
pub(crate) type Short<T, const N: usize> = smallvec::SmallVec<[T; N]>;
#[cfg(pixelstep_small)]
pub(crate) type Short<T, const N: usize> = alloc::vec::Vec<T>;

#[cfg(not(pixelstep_small))]
#[inline]
pub(crate) fn copy_of<T: Copy, const N: usize>(items: &[T]) -> Short<T, N> {
    Short::from_slice(items)
}

#[cfg(pixelstep_small)]
pub(crate) fn copy_of<T: Copy>(items: &[T]) -> alloc::vec::Vec<T> {
    items.to_vec()
}
