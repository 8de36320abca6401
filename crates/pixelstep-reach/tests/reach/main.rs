//! The search and the follower, through the public API.

mod abilities;
mod keys;
mod limits;
mod navigation;
mod platforms;
mod random;
mod scene;
mod traps;
mod witnesses;
