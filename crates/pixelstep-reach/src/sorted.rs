//! Sorting, in little code.

use std::collections::BinaryHeap;

/// Each use of a slice's own sort is 5 KB of WebAssembly, so that is kept for the long lists.
pub(crate) fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
    BinaryHeap::from_iter(items).into_sorted_vec().into_iter()
}
