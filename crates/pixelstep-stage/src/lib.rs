//! Runs a level: its heroes, lifts, hazards, checkpoints, pickups, keys, locks and rooms.
//!
//! A [`Stage`] takes each hero's input for a tick, and returns that tick's [`Event`]s. It is
//! deterministic, cheap to clone for rollback, and does no I/O or drawing.
//!
//! ```
//! use pixelstep::Input;
//! use pixelstep_levels::Level;
//! use pixelstep_stage::{EventKind, Settings, Stage};
//!
//! let settings: Settings = "version = 1\nfeel.run_speed = 2".parse()?;
//! let mut stage = Stage::new(&Level::from_text("@.......\n###.....")?, &settings)?;
//!
//! let mut deaths = 0;
//! for _ in 0..60 {
//!     for event in stage.tick(&[Input::default().with_right(true)])? {
//!         deaths += u32::from(event.kind == EventKind::Died);
//!     }
//! }
//! assert_eq!(deaths, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | tune the hero, or say what collides | [`Settings`], [`Stage::set`] |
//! | say what is a hazard, a coin or a key | [`Role`], [`Roles`] |
//! | add enemies, lifts and crates, or query | [`Stage::world_mut`], [`Stage::add`], [`Stage::add_lift`] |
//! | play a world of rooms | [`Stage::with_rooms`] |
//! | add a second player | [`Stage::add_hero`] |
//! | save and load | [`Stage::save`], [`Stage::load`] |
//! | roll back | a clone, and [`Stage::checksum`] |

#![forbid(unsafe_code)]

// Each module uses only those before it in this order: error, role, character, settings, clock,
// locks, room, event, hero, stage, and then the rest, which add to the stage.
mod character;
mod checksum;
mod clock;
mod error;
mod event;
mod hero;
mod heroes;
mod locks;
mod log;
mod role;
mod room;
mod save;
mod settings;
mod stage;
mod start;
mod streaming;
mod things;
mod tick;
mod touch;
mod tuning;

pub use character::Character;
pub use clock::lift_position;
pub use error::{Error, ErrorKind};
pub use event::{Event, EventKind};
pub use hero::Hero;
pub use role::{Role, Roles};
pub use settings::{LevelOption, OptionKind, Settings, Value};
pub use stage::Stage;
pub use things::Lock;
