//! Plays a script on a world.

use pixelstep::{Collider, Error, Id, Kind, Moved, PlatformMoved, Shape, Velocity, World};
use proptest::sample::Index;

use super::script::{Blob, Call, Piece, Place, Who};
use crate::model::Xy;

/// What a call did.
#[derive(Debug, PartialEq)]
pub(super) enum Done {
    Moved(Id, Velocity, Moved),
    Shot(Id, Velocity, Moved),
    Drove(Id, Velocity, PlatformMoved),
    Dropped(Id, bool),
    Placed(Id, Xy),
    /// With what left no room for the shape, if it was refused.
    Reshaped(Id, Shape, Option<Id>),
    /// Its pixels or its settings.
    Changed(Id),
    Replaced(Id, Id),
    /// No collider of the kind was left to call it on.
    Skipped,
}

/// Plays a script, possibly mirrored about x = 0 and then shifted.
#[derive(Clone)]
pub(super) struct Stage {
    pub world: World,
    /// In the order of the script's pieces.
    pub ids: Vec<Id>,
    mirror: i32,
    shift: Xy,
}

impl Stage {
    pub(super) fn new(pieces: &[Piece]) -> Self {
        Self::transformed(pieces, false, (0, 0))
    }

    pub(super) fn transformed(pieces: &[Piece], mirrored: bool, shift: Xy) -> Self {
        let mut stage = Self {
            world: World::new(),
            ids: Vec::new(),
            mirror: if mirrored { -1 } else { 1 },
            shift,
        };
        stage.ids = pieces.iter().map(|piece| stage.add(piece)).collect();
        stage
    }

    /// Where each piece is, in the script's own coordinates.
    pub(super) fn positions(&self) -> Vec<Xy> {
        self.ids.iter().map(|&id| self.position(id)).collect()
    }

    fn position(&self, id: Id) -> Xy {
        let at = self.world.position(id).unwrap();
        ((at.x - self.shift.0) * self.mirror, at.y - self.shift.1)
    }

    fn point(&self, (x, y): Xy) -> Xy {
        (x * self.mirror + self.shift.0, y + self.shift.1)
    }

    fn shape(&self, blob: Blob) -> Shape {
        let shape = blob
            .shape()
            .with_origin((blob.0 as i32 / 2, blob.1 as i32))
            .unwrap();
        if self.mirror < 0 {
            shape.flipped_x()
        } else {
            shape
        }
    }

    fn add(&mut self, piece: &Piece) -> Id {
        let collider = Collider::new(piece.kind, self.shape(piece.blob)).at(self.point(piece.at));
        self.world
            .add(collider.with_rules(piece.rules).with_layers(piece.layers))
            .unwrap()
    }

    fn pick(&self, who: Who) -> Option<Id> {
        let (which, wanted): (Index, fn(Kind) -> bool) = match who {
            Who::Body(which) => (which, Kind::is_body),
            Who::Platform(which) => (which, |kind| matches!(kind, Kind::Solid | Kind::OneWay)),
            Who::Any(which) => (which, |_| true),
        };
        let mut fitting = self.ids.clone();
        fitting.retain(|&id| wanted(self.world.collider(id).unwrap().kind()));
        (!fitting.is_empty()).then(|| *which.get(&fitting))
    }

    /// In the world's coordinates.
    fn find(&self, id: Id, place: Place) -> Option<Xy> {
        let collider = |id| self.world.collider(id).unwrap();
        let (at, frame) = (collider(id).position(), collider(id).frame());
        Some(match place {
            Place::At(at) => self.point(at),
            Place::Here => (at.x, at.y),
            Place::Above(other, dx) => {
                let other = collider(self.pick(other)?);
                (other.position().x + dx * self.mirror, other.frame().y)
            }
            Place::Beside(other, way, height) => {
                let other = collider(self.pick(other)?).frame();
                let dx = if way * self.mirror > 0 {
                    other.right() - frame.x
                } else {
                    other.x - frame.right()
                };
                (at.x + dx, other.bottom() - height)
            }
        })
    }

    /// Makes a call. A script's calls are all valid, so the one error allowed is `Blocked`, for a
    /// new shape. Any other fails the test.
    pub(super) fn play(&mut self, call: &Call) -> Done {
        self.try_to_play(call).unwrap_or(Done::Skipped)
    }

    fn try_to_play(&mut self, call: &Call) -> Option<Done> {
        let velocity = |(x, y): (f32, f32)| Velocity::from((x * self.mirror as f32, y));
        Some(match *call {
            Call::Move(which, v) => {
                let (id, v) = (self.pick(Who::Body(which))?, velocity(v));
                Done::Moved(id, v, self.world.move_body(id, v).unwrap())
            }
            Call::Straight(which, v) => {
                let (id, v) = (self.pick(Who::Body(which))?, velocity(v));
                Done::Shot(id, v, self.world.move_straight(id, v).unwrap())
            }
            Call::Drive(which, v) => {
                let (id, v) = (self.pick(Who::Platform(which))?, velocity(v));
                Done::Drove(id, v, self.world.move_platform(id, v).unwrap())
            }
            Call::Drop(which) => {
                let id = self.pick(Who::Body(which))?;
                Done::Dropped(id, self.world.drop_through(id).unwrap())
            }
            Call::Teleport(who, place) => {
                let id = self.pick(who)?;
                let at = self.find(id, place)?;
                self.world.teleport(id, at).unwrap();
                Done::Placed(id, at)
            }
            Call::Edit(which, blob, at, fill) => {
                let id = self.pick(Who::Any(which))?;
                let edit = if fill { World::fill } else { World::carve };
                let (brush, at) = (self.shape(blob), self.point(at));
                edit(&mut self.world, id, &brush, at).unwrap();
                Done::Changed(id)
            }
            Call::Reshape(which, blob) => {
                let (id, shape) = (self.pick(Who::Body(which))?, self.shape(blob));
                let blocker = match self.world.set_shape(id, shape.clone()) {
                    Ok(()) => None,
                    Err(Error::Blocked(blocker)) => Some(blocker),
                    Err(error) => panic!("a shape was refused: {error}"),
                };
                Done::Reshaped(id, shape, blocker)
            }
            Call::Toggle(which) => {
                let id = self.pick(Who::Any(which))?;
                let enabled = self.world.collider(id).unwrap().is_enabled();
                self.world.set_enabled(id, !enabled).unwrap();
                Done::Changed(id)
            }
            Call::Replace(which, ref piece) => {
                let index = which.index(self.ids.len());
                let old = self.ids[index];
                self.world.remove(old).unwrap();
                self.ids[index] = self.add(piece);
                Done::Replaced(old, self.ids[index])
            }
        })
    }
}
