//! Pixel-exact movement for 2D platformers: slopes of any outline, jump-through and moving
//! platforms, crates and destructible ground, with the same result on every machine.
//!
//! A [`World`] holds [`Collider`]s, each a [`Shape`] of pixels at a whole-pixel position. `x` points
//! right and `y` down. Velocities are pixels per tick, and nothing moves until you move it.
//!
//! ```
//! use pixelstep::{Collider, Shape, World};
//!
//! let mut world = World::new();
//! let hill = Shape::from_fn(400, 300, |x, y| y + x / 2 >= 280)?;
//! let hill = world.add(Collider::solid(hill))?;
//! let hero = world.add(Collider::body(Shape::rect(8, 12)?).at((50, 100)))?;
//!
//! let mut vy = 0.0;
//! for _tick in 0..100 {
//!     vy += 0.25;
//!     if world.move_body(hero, (1.5, vy))?.blocked_y.is_some() {
//!         vy = 0.0;
//!     }
//! }
//! assert_eq!(world.position(hero)?, (200, 165).into());
//! assert_eq!(world.floor(hero)?, Some(hill));
//! # Ok::<(), pixelstep::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | walk, fall and climb slopes | [`World::move_body`], [`Rules`], [`Moved`] |
//! | run and jump by buttons | [`Controller`], [`Feel`] |
//! | carry, push and crush | [`World::move_platform`], [`Collider::pushable_body`] |
//! | shoot | [`World::move_straight`], [`World::cast_ray`] |
//! | bounce and roll | [`World::move_bouncing`], [`World::contact`] |
//! | turn a platform, or run round a loop | [`World::turn_platform_to`], [`World::move_along`] |
//! | flip gravity, or look from above | [`Collider::with_down`], [`Rules::top_down`] |
//! | look around | [`World::place_meeting`], [`World::overlaps`], [`World::floor_at`] |
//! | dig and build | [`World::carve`], [`World::fill`] |
//! | look ahead, or use threads | [`Ghost`], [`World::commit`] |
//! | roll back | a clone of the [`World`], and [`World::checksum`] |
//!
//! No call panics: a bad one returns an [`Error`] and changes nothing. The crate is `no_std`, and
//! needs `alloc`. The repository's `docs` folder is the manual.
//!
//! # Features
//!
//! - `serde` saves and loads a [`World`] and a [`Controller`], in a format that later releases open.
//!   It also reads and writes settings, such as [`Rules`] and a [`Shape`], for a game's data files.
//! - `mint` converts points and velocities to and from the `mint` crate's types.

#![no_std]
#![forbid(unsafe_code)]
// The npm package's build sets `pixelstep_small`. It is made for size, so it leaves out each
// `inline(always)` that makes many copies, and only the usual move is compiled for speed.
#![cfg_attr(pixelstep_small, feature(optimize_attribute))]

extern crate alloc;

mod angle;
mod arithmetic;
mod collider;
mod contact;
mod controller;
mod controller_checksum;
mod error;
mod fixed;
mod geometry;
mod hash;
mod hint;
mod movement;
mod normal;
mod query;
mod rules;
mod shape;
mod short;
mod side;
#[cfg(feature = "serde")]
mod snapshot;
mod sort;
mod view;
mod world;

pub use collider::{Collider, Id, Kind, MAX_BODY_SIZE};
pub use controller::{Controller, Events, Feel, Input, Jump, MAX_ROPE_LENGTH, Stance};
pub use error::Error;
pub use fixed::{ExactPosition, MAX_SPEED, Velocity};
pub use geometry::{MAX_COORDINATE, Point, Rect};
pub use movement::{
    Bounce, Bounced, Encounter, Ghost, Hit, MAX_CHAIN, Moved, MovedAlong, Plan, PlatformMoved,
};
pub use normal::Normal;
pub use query::{Contact, Filter, RayHit, ShapeHit, Slope};
pub use rules::Rules;
pub use shape::{MAX_SHAPE_SIZE, MAX_TURNED_SIZE, Shape};
pub use side::Side;
pub use world::World;
