//! Loads Tiled, LDtk, PNG and text levels for [`pixelstep`].
//!
//! Every format becomes the same [`Level`]: a solid shape, one-way shapes, named sensors, moving
//! platforms, a spawn and objects. With default [`Options`] the loader finds the collision by the
//! names that designers commonly use, and says what it chose in [`Level::choices`].
//!
//! ```
//! use pixelstep_levels::Level;
//!
//! let level = Level::from_text(
//!     "
//! .@../#
//! #######",
//! )?;
//! assert_eq!(level.spawn(), Some((12, 16).into()));
//! assert!(level.solid().contains((12, 16)));
//! # Ok::<(), pixelstep_levels::Error>(())
//! ```
//!
//! Use [`Level::open`] for a file on disk, and [`Level::read`] for files that are embedded,
//! downloaded or in an archive.

#![forbid(unsafe_code)]

mod affine;
mod cells;
mod draft;
mod error;
mod figure;
mod files;
mod format;
mod image;
mod json;
mod labels;
mod ldtk;
mod level;
mod limits;
mod mask;
mod names;
mod node;
mod object;
mod options;
mod picker;
mod plan;
mod route;
mod selector;
mod text;
mod tile;
mod tiled;

pub use error::Error;
pub use level::{Level, LevelIds, Platform, Sensor};
pub use object::{Object, Properties, Value};
pub use options::{Options, TileShape};
pub use route::Route;
pub use selector::Selector;
