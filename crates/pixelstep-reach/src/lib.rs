//! Finds where a [`Controller`](pixelstep::Controller) can get to, and steers it there.
//!
//! A [`Search`] plays the real controller on the real scenery. So a route is a list of inputs, and
//! replaying it is the proof.
//!
//! ```
//! use pixelstep::{Collider, Controller, Shape, World};
//! use pixelstep_reach::Search;
//!
//! let mut world = World::new();
//! for x in [0, 140] {
//!     world.add(Collider::solid(Shape::rect(100, 8)?).at((x, 100)))?;
//! }
//! let hero = world.add(Collider::body(Shape::rect(8, 12)?).at((10, 88)))?;
//! let mut controller = Controller::new(hero);
//!
//! let reach = Search::new(&world, &controller).with_exit((230, 95)).run()?;
//! for input in reach.route(0).expect("it can jump the gap") {
//!     controller.update(&mut world, input)?;
//! }
//! assert!(world.collider(hero)?.frame().contains((230, 95)));
//! # Ok::<(), pixelstep::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | show that a level can be finished | [`Search::run`], [`Reach`] |
//! | search a little on each frame | [`Search::start`] |
//! | let enemies find their way | [`Search::graph`], [`Follower`] |
//!
//! A search that finds no route has not proved that there is none. It knows nothing of
//! enemies, ropes or platforms that turn, and it takes a crate for scenery that it must not push.
//!
//! # Features
//!
//! - `levels` adds `Search::with_level`, which takes a loaded level's bounds and platforms.
//! - `stage` adds `Search::on_stage`, which takes all that a `Stage` knows, its keys and locks too.
//! - `rayon` searches on all cores. The result is the same on any number of threads.

#![forbid(unsafe_code)]

mod explore;
mod navigate;
#[cfg(feature = "stage")]
mod on_stage;
mod play;
mod reach;
mod search;
mod sorted;

pub use explore::{Budget, Exploration};
pub use navigate::{Follower, Graph, Path};
pub use reach::{Goal, Ground, Key, Reach, Trap};
pub use search::Search;
