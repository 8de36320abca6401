//! Pixel-exact movement for 2D platformers.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod collider;
mod error;
mod fixed;
mod geometry;
mod hash;
mod rules;
mod shape;
mod world;

pub use collider::{Collider, Id, Kind, MAX_BODY_SIZE};
pub use error::Error;
pub use fixed::{ExactPosition, MAX_SPEED, Velocity};
pub use geometry::{MAX_COORDINATE, Point, Rect};
pub use rules::Rules;
pub use shape::{MAX_SIZE, Shape};
pub use world::World;
