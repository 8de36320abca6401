//! Sorting. Each type's sort would cost a web build 5 kB, so there all share one.

use alloc::vec::Vec;
use core::cmp::Ordering;

/// Items with equal keys may end in any order.
#[inline]
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    if cfg!(target_family = "wasm") {
        sort_by_index(items, key);
    } else {
        items.sort_unstable_by_key(key);
    }
}

#[inline]
pub(crate) fn sort<T: Ord + Copy>(items: &mut [T]) {
    sort_by_key(items, |&item| item);
}

fn sort_by_index<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let swaps = swaps(items.len(), &|a, b| key(&items[a]).cmp(&key(&items[b])));
    for (index, other) in swaps.into_iter().enumerate() {
        items.swap(index, other);
    }
}

/// What to swap each item with, in turn.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..count).all(|index| compare(index - 1, index).is_le()) {
        return Vec::new();
    }
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_unstable_by(|&a, &b| compare(a, b));
    for index in 0..count {
        // An earlier swap has moved the item that was there.
        while order[index] < index {
            order[index] = order[order[index]];
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shared_sort_agrees_with_the_usual_one() {
        for count in 0..200_u32 {
            let mut items: Vec<_> = (0..count).map(|it| it * it * 7919 % 101).collect();
            let mut wanted = items.clone();
            wanted.sort_unstable();
            sort_by_index(&mut items, |&it| it);
            assert_eq!(items, wanted);
        }
    }
}
