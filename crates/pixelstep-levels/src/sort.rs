//! One sort for all types, since each that is compiled costs a web build 6 kB.

/// Items with the same name keep their order.
pub(crate) fn sort_by_name<T>(items: &mut Vec<T>, name: fn(&T) -> &str) {
    if items.is_sorted_by_key(name) {
        return;
    }
    let mut names: Vec<(&str, usize)> = items.iter().map(name).zip(0..).collect();
    names.sort_unstable();
    let order: Vec<_> = names.iter().map(|&(_, index)| index).collect();
    let mut unsorted: Vec<_> = items.drain(..).map(Some).collect();
    items.extend(order.into_iter().filter_map(|index| unsorted[index].take()));
}
