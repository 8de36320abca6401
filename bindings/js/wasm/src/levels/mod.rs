//! Level files, the stage and `reach`, which only the second module has.
//!
//! Results with text in them go back as JSON, which this module has anyway.

mod json;
mod level;
mod reach;
mod stage;

use std::cell::RefCell;
use std::rc::Rc;

use crate::values::Error;

/// Its world and its heroes' controllers are objects of their own in JavaScript.
pub(crate) type SharedStage = Rc<RefCell<pixelstep_stage::Stage>>;

impl From<pixelstep_levels::Error> for Error {
    fn from(error: pixelstep_levels::Error) -> Self {
        Self::new(&error.to_string())
    }
}

impl From<pixelstep_stage::Error> for Error {
    fn from(error: pixelstep_stage::Error) -> Self {
        match error.kind() {
            pixelstep_stage::ErrorKind::World(error) => error.into(),
            _ => Self::new(&error.to_string()),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::new(&error.to_string())
    }
}
