//! The plugin in a real, headless `App`.

mod abilities;
mod acrobatics;
mod bad_values;
mod carrying;
mod colliders;
mod game;
#[cfg(feature = "image")]
mod images;
mod levels;
mod messages;
mod moves;
#[cfg(feature = "reach")]
mod navigation;
mod project;
mod projects;
mod queries;
mod reflection;
#[cfg(feature = "ggrs")]
mod rollback;
mod tilemaps;
mod transforms;
