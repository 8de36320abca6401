//! All that ggrs asks of a game: save, load and advance.

use std::net::SocketAddr;

use ggrs::{Config, GgrsRequest, PredictRepeatLast};
use pixelstep::Error;

use crate::game::Game;

impl Config for Game {
    /// The bits of a [`pixelstep::Input`].
    type Input = u16;
    type InputPredictor = PredictRepeatLast;
    type State = Self;
    type Address = SocketAddr;
}

impl Game {
    pub(crate) fn fulfil(&mut self, request: GgrsRequest<Self>) -> Result<(), Error> {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(frame, Some(self.clone()), Some(self.checksum().into()));
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                *self = cell.load().expect("ggrs loads only what was saved");
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                self.advance([inputs[0].0.into(), inputs[1].0.into()])?;
            }
        }
        Ok(())
    }
}
