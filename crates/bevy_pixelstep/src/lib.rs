//! Pixel-exact platformer movement for Bevy, on [`pixelstep`].
//!
//! One unit is one pixel, `y` points up, and velocities are pixels per tick. Add
//! [`PixelstepPlugin`] and give entities a [`Collider`]. A [`Velocity`] or a [`Controller`] moves
//! them, [`Contacts`] says what they met, and [`PixelWorld`] answers questions.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_pixelstep::prelude::*;
//!
//! fn spawn(mut commands: Commands) -> Result {
//!     commands.spawn(Collider::solid(Shape::rect(320, 16)?).centered());
//!     commands.spawn((
//!         Collider::body(Shape::rect(8, 12)?).centered(),
//!         Controller::default(),
//!         Transform::from_xyz(0.0, 40.0, 0.0),
//!     ));
//!     Ok(())
//! }
//!
//! App::new()
//!     .add_plugins((MinimalPlugins, PixelstepPlugin::default()))
//!     .add_systems(Startup, spawn)
//!     .update();
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `gizmos` (default) | `PixelstepDebugPlugin`, which draws colliders and contacts |
//! | `image` (default) | `ImageCollider`, which takes a shape from a picture's alpha |
//! | `ggrs` | `PixelstepRollbackPlugin`, for rollback with `bevy_ggrs` |
//! | `reach` | `Navigation` and `Follower`, for bodies that find their own way |

#![forbid(unsafe_code)]
#![allow(
    unexpected_cfgs,
    reason = "deriving `Reflect` names systems that Rust 1.95 does not know"
)]

mod collider;
mod contacts;
mod controller;
mod coordinates;
#[cfg(feature = "gizmos")]
mod debug;
#[cfg(feature = "image")]
mod image;
mod inspect;
mod interpolate;
mod level;
mod link;
mod messages;
mod movement;
mod moves;
#[cfg(feature = "reach")]
mod navigation;
mod plugin;
mod preview;
mod reflect;
#[cfg(feature = "ggrs")]
mod rollback;
mod sets;
mod sync;
mod world;

pub use collider::Collider;
pub use contacts::{Contacts, Hit};
pub use controller::{Controller, ControllerEvents, ControllerInput};
pub use coordinates::to_bevy;
#[cfg(feature = "gizmos")]
pub use debug::{PixelstepDebugPlugin, PixelstepGizmos};
#[cfg(feature = "image")]
pub use image::ImageCollider;
pub use interpolate::Interpolate;
pub use level::{
    LevelAnchor, LevelAsset, LevelMaterial, LevelPart, LevelRole, LevelRoles, LevelRoot,
    LevelSettings, LevelSpawned,
};
pub use messages::{CarryBlocked, Crushed, SensorEntered, SensorExited};
pub use movement::{Bouncing, MoveStraight, MoveTo, TurnTo, Velocity};
#[cfg(feature = "reach")]
pub use navigation::{Follower, Graph, Navigation, Path};
#[cfg(feature = "reach")]
pub use pixelstep_reach;
pub use plugin::PixelstepPlugin;
pub use preview::Moved;
pub use reflect::Tuning;
#[cfg(feature = "ggrs")]
pub use rollback::PixelstepRollbackPlugin;
pub use sets::PixelstepSystems;
pub use world::{Contact, Filter, PixelWorld, RayHit, ShapeHit};
pub use {pixelstep, pixelstep_levels, pixelstep_stage};

/// What most games need, with the library's own types that go with it.
pub mod prelude {
    pub use pixelstep::{Feel, Kind, Rules, Shape, Side, Stance};
    pub use pixelstep_stage::Role;

    #[cfg(feature = "image")]
    pub use crate::ImageCollider;
    #[cfg(feature = "ggrs")]
    pub use crate::PixelstepRollbackPlugin;
    pub use crate::{
        Bouncing, CarryBlocked, Collider, Contacts, Controller, ControllerEvents, ControllerInput,
        Crushed, Filter, Interpolate, LevelAnchor, LevelAsset, LevelMaterial, LevelPart, LevelRole,
        LevelRoles, LevelRoot, LevelSettings, LevelSpawned, MoveStraight, MoveTo, PixelWorld,
        PixelstepPlugin, PixelstepSystems, SensorEntered, SensorExited, TurnTo, Velocity,
    };
    #[cfg(feature = "reach")]
    pub use crate::{Follower, Navigation};
    #[cfg(feature = "gizmos")]
    pub use crate::{PixelstepDebugPlugin, PixelstepGizmos};
}

// Packaging moves the manual's page into the crate, and this variable follows it.
#[cfg(all(doctest, feature = "gizmos", feature = "image"))]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Manual;

// The other pages are not packaged, so only a test of all the features looks for them.
#[cfg(all(doctest, feature = "gizmos", feature = "ggrs", feature = "reach"))]
#[doc = include_str!("../../../docs/bevy-levels.md")]
#[doc = include_str!("../../../docs/bevy-rollback.md")]
#[doc = include_str!("../../../docs/bevy-navigation.md")]
struct OtherPages;
