//! Moves that change nothing.

use bevy::prelude::*;
use pixelstep::Input;

use crate::contacts::Contacts;
use crate::controller::Controller;
use crate::coordinates::{to_bevy, velocity_to_core};
use crate::world::PixelWorld;

/// What a move would do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// Where the body would be.
    pub position: Vec2,
    /// What it would stand on and be stopped by.
    pub contacts: Contacts,
    /// The sensors that it would overlap on the way, in the order in which it would reach them.
    pub sensors: Vec<Entity>,
}

impl PixelWorld {
    /// What one tick at this velocity would do to a body.
    pub fn preview_move(&self, body: Entity, velocity: Vec2) -> Option<Moved> {
        let velocity = velocity_to_core(velocity);
        Some(self.moved(self.core.preview_move(self.id(body)?, velocity).ok()?))
    }

    /// What a controller would do with these buttons, a tick for each: the arc of a jump, say.
    /// Everything else stands still meanwhile, and nothing is pushed.
    pub fn preview_inputs(
        &self,
        body: Entity,
        controller: &Controller,
        inputs: impl IntoIterator<Item = Input>,
    ) -> impl Iterator<Item = Moved> {
        let start = |id| Some((self.core.ghost(id).ok()?, controller.ahead(id)));
        let mut player = self.id(body).and_then(start);
        inputs.into_iter().map_while(move |input| {
            let (ghost, controller) = player.as_mut()?;
            Some(self.moved(controller.update_ghost(ghost, input).ok()?))
        })
    }

    fn moved(&self, moved: pixelstep::Moved) -> Moved {
        Moved {
            position: to_bevy(moved.position),
            contacts: Contacts::new(&moved, self),
            sensors: self.entities_of(Ok(moved.sensors)),
        }
    }
}
