//! Moves. `steps` decides, `trip` spends a velocity on those decisions, and a `course` carries
//! them out: alone, or in a `crowd`.

mod body;
mod course;
mod crowd;
mod line;
mod platform;
mod report;
mod steps;
mod trail;
mod trip;
mod unstick;

pub use self::crowd::MAX_CHAIN;
pub(crate) use self::line::Line;
pub use self::report::{Hit, Moved, PlatformMoved, Side};
pub(crate) use self::steps::Gait;
