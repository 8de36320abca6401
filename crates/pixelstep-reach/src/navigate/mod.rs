//! Finding the way during a game.

mod costs;
mod follower;
mod graph;
mod landmarks;
mod planner;
mod shuffle;
mod start;
mod thought;
mod work;

pub use follower::Follower;
pub use graph::{Graph, Path};
use work::Work;
