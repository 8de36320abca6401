//! Loads Tiled, LDtk, GameMaker, PNG and text levels for [`pixelstep`].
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
//! downloaded or in an archive. [`Project`] loads all the levels of a world at once.

#![forbid(unsafe_code)]

// Each module uses only those before it in this order: error, level, source, raster, classify,
// formats, load.
//
// A hash map is less code than a tree, which a web build gains by, but no result may follow its order.
mod classify;
mod error;
mod formats;
mod level;
mod load;
mod raster;
mod sort;
mod source;

pub use classify::options::{Options, TileShape};
pub use classify::selector::Selector;
pub use error::{Error, ErrorKind};
pub use level::{
    Level, LevelIds, Neighbour, Object, Part, Platform, Properties, Reference, Route, Tile, Value,
};
pub use load::{Downloads, Project, named_files};
