//! Files and what is in them, within limits: text, JSON, XML, cells and PNG.

pub(crate) mod cells;
pub(crate) mod files;
pub(crate) mod image;
pub(crate) mod json;
pub(crate) mod limits;
pub(crate) mod node;

/// As `collect`, which compiles a whole sort for each type of tree: 5 kB of a web build apiece.
pub(crate) fn gather<T, C: Default + Extend<T>>(items: impl IntoIterator<Item = T>) -> C {
    let mut all = C::default();
    all.extend(items);
    all
}
