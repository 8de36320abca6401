//! Keeps the other bodies where they are, since a search does not model them.

use pixelstep::{Error, Id, Kind, Point, World};

use super::platform::Sweep;
use super::stage::Stage;

/// The bodies that the player could push, and where each belongs.
#[derive(Clone)]
pub(super) struct Crates(Vec<(Id, Point)>);

impl Crates {
    /// Takes out of `world` the bodies that would be carried off, and so could not be put back.
    pub(super) fn new(stage: &Stage, world: &mut World, player: Id) -> Result<Self, Error> {
        let is_solid = world.collider(player)?.kind() != Kind::Body;
        let (mut crates, mut carried) = (Vec::new(), Vec::new());
        for (id, other) in world.colliders() {
            let is_near = |sweep: &Sweep| sweep.area.intersection(other.frame()).is_some();
            match other.kind() {
                kind if id == player || !kind.is_body() => {}
                Kind::Body if is_solid => carried.push(id),
                _ if stage.sweeps.iter().any(is_near) => carried.push(id),
                Kind::PushableBody => crates.push((id, other.position())),
                _ => {}
            }
        }
        for id in carried {
            world.remove(id)?;
        }
        Ok(Self(crates))
    }

    /// Puts back any that has been pushed, and says whether one had.
    #[inline]
    pub(super) fn put_back(&self, world: &mut World) -> Result<bool, Error> {
        let mut was_pushed = false;
        for &(id, position) in &self.0 {
            if world.position(id)? != position {
                world.teleport(id, position)?;
                was_pushed = true;
            }
        }
        Ok(was_pushed)
    }
}
