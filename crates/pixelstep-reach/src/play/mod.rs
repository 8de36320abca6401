//! Playing the controller: the level as a search sees it, and every way to leave one place.

mod axes;
mod choices;
mod crates;
mod line;
mod nearby;
mod place;
mod platform;
mod player;
mod scout;
mod script;
mod stage;
mod survey;
mod targets;

pub(crate) use axes::distance;
pub(crate) use choices::{idle, release_for, walks};
pub(crate) use line::Flown;
pub(crate) use place::{Place, Region, Surface};
pub(crate) use platform::Platform;
pub(crate) use player::{Player, Pose, Snapshot};
pub(crate) use scout::{Arrival, Findings, Outlook, Scout, Trip};
pub(crate) use script::Script;
pub(crate) use stage::{Game, Stage};
pub(crate) use targets::Target;
