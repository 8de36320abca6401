//! The moves of one tick.

mod bodies;
mod platforms;

pub(crate) use self::bodies::move_bodies;
pub(crate) use self::platforms::move_platforms;
