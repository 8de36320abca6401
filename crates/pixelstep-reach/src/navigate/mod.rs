//! Finding the way during a game.

mod costs;
mod follower;
mod graph;
mod landmarks;
mod planner;
mod start;

pub use follower::Follower;
pub use graph::{Graph, Path};
