//! Moves. `steps` has the rules, `travel` spends a velocity on steps, and a `mover` takes them:
//! alone, which only reads the world, or in a `crowd` that it pushes and carries.

mod body;
mod crowd;
mod ghost;
mod line;
mod mover;
mod platform;
mod report;
mod reshape;
mod steps;
mod trail;
mod travel;
mod unstick;

pub use self::crowd::MAX_CHAIN;
pub use self::ghost::{Ghost, Plan};
pub(crate) use self::line::Line;
pub use self::report::{Encounter, Hit, Moved, PlatformMoved};
pub(crate) use self::steps::Walk;
