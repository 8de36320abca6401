//! Moves. `steps`, `steep` and `nudge` have the rules. `travel` spends a velocity on steps, and a
//! `mover` takes them: alone, which only reads the world, or in a `crowd` that it pushes and
//! carries. Start at `route`, which chooses between those.

mod along;
mod body;
mod bounce;
mod crowd;
mod drop;
mod ghost;
mod ground;
mod line;
mod mover;
mod nudge;
mod plan;
mod platform;
mod report;
mod reshape;
mod route;
mod steep;
mod steps;
mod trail;
mod travel;
mod turn;
mod unstick;

pub use self::along::MovedAlong;
pub use self::bounce::{Bounce, Bounced};
pub use self::crowd::MAX_CHAIN;
pub use self::ghost::Ghost;
pub(crate) use self::line::Line;
pub use self::plan::Plan;
pub use self::report::{Encounter, Hit, Moved, PlatformMoved};
pub(crate) use self::steps::Walk;
