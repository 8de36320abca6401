//! The search itself. An `Explorer` maps one world, and an `Exploration` runs one for each set of
//! open locks.

mod budget;
mod chapter;
mod exploration;
mod explorer;
mod locks;
mod map;
mod traps;

pub use self::budget::Budget;
pub(crate) use self::chapter::Chapter;
pub use self::exploration::Exploration;
pub(crate) use self::exploration::{Options, Story};
pub(crate) use self::locks::Locks;
pub(crate) use self::map::{Edge, Map, Node};
pub(crate) use self::traps::components;
