//! Telling the compiler what is usual.

/// Marks a branch as seldom taken, so that it stays a branch and is laid out of the way.
#[cold]
#[inline]
pub(crate) fn seldom() {}
