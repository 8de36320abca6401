//! Pixel-exact movement for 2D platformers.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod collider;
mod controller;
mod error;
mod fixed;
mod geometry;
mod hash;
mod movement;
mod query;
mod rules;
mod shape;
#[cfg(feature = "serde")]
mod snapshot;
mod view;
mod world;

pub use collider::{Collider, Id, Kind, MAX_BODY_SIZE};
pub use controller::{Controller, Feel, Input, Stance};
pub use error::Error;
pub use fixed::{ExactPosition, MAX_SPEED, Velocity};
pub use geometry::{MAX_COORDINATE, Point, Rect};
pub use movement::{Hit, MAX_CHAIN, Moved, PlatformMoved, Side};
pub use query::{Filter, RayHit, Slope};
pub use rules::Rules;
pub use shape::{MAX_SHAPE_SIZE, Shape};
pub use world::World;
