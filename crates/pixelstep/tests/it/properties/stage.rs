//! Plays a script on a world.

use pixelstep::{
    Bounce, Bounced, Collider, Error, Id, Kind, Moved, MovedAlong, PlatformMoved, Rect, Shape,
    Velocity, World,
};
use proptest::sample::Index;

use super::blob::Blob;
use super::pieces::Piece;
use super::script::{Call, Place, Who};
use crate::model::State;
use crate::turned::{Symmetry, Turned, Xy};

/// What a call did, in the script's own coordinates.
#[derive(Debug, PartialEq)]
pub(super) enum Done {
    Moved(Id, Velocity, Moved),
    Shot(Id, Velocity, Moved),
    Drove(Id, Velocity, PlatformMoved),
    Bounced(Bounced),
    Ran(MovedAlong),
    Dropped(Id, bool),
    Placed(Id, Xy),
    Reshaped {
        id: Id,
        shape: Shape,
        /// Whether it was `fit_shape`.
        fits: bool,
        /// What left no room for the shape, if it was refused.
        blocker: Option<Id>,
    },
    /// Its pixels or its settings.
    Changed(Id),
    Replaced(Id, Id),
    /// No collider of the kind was left to call it on.
    Skipped,
}

/// Plays a script, possibly turned and shifted.
#[derive(Clone)]
pub(super) struct Stage {
    pub scene: Turned,
    /// In the order of the script's pieces.
    pub ids: Vec<Id>,
}

/// With its origin in the middle of its bottom edge.
pub(super) fn standing(blob: Blob) -> Shape {
    blob.shape()
        .with_origin((blob.0 as i32 / 2, blob.1 as i32))
        .unwrap()
}

impl Stage {
    pub(super) fn new(pieces: &[Piece]) -> Self {
        Self::transformed(pieces, Symmetry::NONE, (0, 0))
    }

    pub(super) fn transformed(pieces: &[Piece], symmetry: Symmetry, shift: Xy) -> Self {
        let mut stage = Self {
            scene: Turned::new(symmetry, shift),
            ids: Vec::new(),
        };
        stage.ids = pieces.iter().map(|piece| stage.add(piece)).collect();
        stage
    }

    pub(super) fn world(&self) -> &World {
        &self.scene.world
    }

    /// For a failure's message: each collider, as the script sees it.
    pub(super) fn describe(&self) -> String {
        let lines = self.world().colliders().map(|(id, it)| {
            let (frame, down, pixels) = (
                self.scene.frame(id),
                self.scene.down(id),
                it.shape().pixel_count(),
            );
            let anchor = self.world().attached_to(id).ok().flatten();
            format!(
                "\n{id:?} {:?} {frame:?}, {pixels} px, down {down:?}, holds {anchor:?}, {:?}",
                it.kind(),
                it.rules()
            )
        });
        lines.collect()
    }

    pub(super) fn states(&self) -> Vec<State> {
        State::all_in(&self.scene)
    }

    fn add(&mut self, piece: &Piece) -> Id {
        let collider = Collider::new(piece.kind, standing(piece.blob))
            .at(piece.at)
            .with_rules(piece.rules)
            .with_layers(piece.layers)
            .with_mask(piece.mask.unwrap_or(piece.layers))
            .with_down(piece.down)
            .with_surface_speed(piece.belt);
        self.scene.put(collider)
    }

    pub(super) fn pick(&self, who: Who) -> Option<Id> {
        let (which, wanted): (Index, fn(Kind) -> bool) = match who {
            Who::Body(which) => (which, Kind::is_body),
            Who::Platform(which) => (which, |kind| matches!(kind, Kind::Solid | Kind::OneWay)),
            Who::OneWay(which) => (which, |kind| kind == Kind::OneWay),
            Who::Sensor(which) => (which, |kind| kind == Kind::Sensor),
            Who::Any(which) => (which, |_| true),
        };
        let mut fitting = self.ids.clone();
        fitting.retain(|&id| wanted(self.world().collider(id).unwrap().kind()));
        (!fitting.is_empty()).then(|| *which.get(&fitting))
    }

    fn find(&self, id: Id, place: Place) -> Option<Xy> {
        let (at, axes) = (self.scene.at(id), Symmetry::to(self.scene.down(id)));
        let frame = |id| axes.inverse().rect(self.scene.frame(id));
        let middle = |frame: Rect| frame.x + frame.width as i32 / 2;
        let own = frame(id);
        let (dx, dy) = axes.xy(match place {
            Place::At(at) => return Some(at),
            Place::Here => (0, 0),
            Place::Above(other, dx) => {
                let other = frame(self.pick(other)?);
                (middle(other) + dx - middle(own), other.y - own.bottom())
            }
            Place::Below(other, dx) => {
                let other = frame(self.pick(other)?);
                (middle(other) + dx - middle(own), other.bottom() - own.y)
            }
            Place::Beside(other, way, height) => {
                let other = frame(self.pick(other)?);
                let dx = if way > 0 {
                    other.right() - own.x
                } else {
                    other.x - own.right()
                };
                (dx, other.bottom() - height - own.bottom())
            }
        });
        Some((at.0 + dx, at.1 + dy))
    }

    /// A velocity in a body's own axes, in the script's.
    pub(super) fn heading(&self, id: Id, velocity: (f32, f32)) -> Velocity {
        Symmetry::to(self.scene.down(id)).velocity(velocity)
    }

    /// Makes a call. A script's calls are all valid, so the one error allowed is `Blocked`, for a
    /// new shape. Any other fails the test.
    pub(super) fn play(&mut self, call: &Call) -> Done {
        self.try_to_play(call).unwrap_or(Done::Skipped)
    }

    fn change(
        &mut self,
        who: Who,
        change: impl FnOnce(&mut World, Id) -> Result<(), Error>,
    ) -> Option<Done> {
        let id = self.pick(who)?;
        change(&mut self.scene.world, id).unwrap();
        Some(Done::Changed(id))
    }

    fn try_to_play(&mut self, call: &Call) -> Option<Done> {
        let symmetry = self.scene.symmetry;
        Some(match *call {
            Call::Move(who, v) => {
                let id = self.pick(who)?;
                if self.world().collider(id).unwrap().kind().is_body() {
                    let v = self.heading(id, v);
                    Done::Moved(id, v, self.scene.go(id, v))
                } else {
                    Done::Drove(id, v.into(), self.scene.drive(id, v))
                }
            }
            Call::Straight(which, v) => {
                let id = self.pick(Who::Body(which))?;
                let v = self.heading(id, v);
                Done::Shot(id, v, self.scene.shoot(id, v))
            }
            Call::Drop(which) => {
                let id = self.pick(Who::Body(which))?;
                Done::Dropped(id, self.scene.world.drop_through(id).unwrap())
            }
            Call::Teleport(who, place) => {
                let id = self.pick(who)?;
                let at = self.find(id, place)?;
                self.scene.teleport(id, at);
                Done::Placed(id, at)
            }
            Call::Edit(which, blob, at, fill) => {
                let edit = if fill { World::fill } else { World::carve };
                let (brush, at) = (symmetry.shape(&standing(blob)), self.scene.real(at));
                self.change(Who::Any(which), |world, id| {
                    edit(world, id, &brush, at).map(drop)
                })?
            }
            Call::Reshape(which, blob, fits) => {
                let (id, shape) = (self.pick(Who::Body(which))?, standing(blob));
                let reshape = if fits {
                    Turned::fit_shape
                } else {
                    Turned::set_shape
                };
                let blocker = match reshape(&mut self.scene, id, &shape) {
                    Ok(()) => None,
                    Err(Error::Blocked(blocker)) => Some(blocker),
                    Err(error) => panic!("a shape was refused: {error}"),
                };
                Done::Reshaped {
                    id,
                    shape,
                    fits,
                    blocker,
                }
            }
            Call::Toggle(which) => self.change(Who::Any(which), |world, id| {
                world.set_enabled(id, !world.collider(id)?.is_enabled())
            })?,
            Call::SetDown(who, down) => {
                self.change(who, |world, id| world.set_down(id, symmetry.side(down)))?
            }
            Call::SetRules(which, rules) => {
                self.change(Who::Body(which), |world, id| world.set_rules(id, rules))?
            }
            Call::SetLayers(which, layers) => {
                self.change(Who::Any(which), |world, id| world.set_layers(id, layers))?
            }
            Call::SetMask(which, mask) => {
                self.change(Who::Any(which), |world, id| world.set_mask(id, mask))?
            }
            Call::SetBelt(which, speed) => {
                let speed = self.scene.real_belt(speed);
                self.change(Who::Any(which), |world, id| {
                    world.set_surface_speed(id, speed)
                })?
            }
            Call::Attach(which, to) => {
                let to = self.pick(to)?;
                self.change(Who::Body(which), |world, id| {
                    if id == to {
                        world.detach(id)
                    } else {
                        world.attach(id, to)
                    }
                })?
            }
            Call::Fasten(who, to) => {
                let to = self.pick(to)?;
                self.change(who, |world, id| match world.fasten(id, to) {
                    Err(Error::AttachedToItself(_)) => world.detach(id),
                    fastened => fastened,
                })?
            }
            Call::ReshapePlatform(which, blob) => {
                let id = self.pick(Who::Platform(which))?;
                Done::Drove(id, Velocity::ZERO, self.scene.reshape(id, &standing(blob)))
            }
            Call::Turn(which, degrees) => {
                // The terrain would take too long.
                let id = self
                    .pick(Who::Platform(which))
                    .filter(|&id| id != self.ids[0])?;
                let angle = self.world().angle(id).unwrap() * self.scene.handedness();
                Done::Drove(id, Velocity::ZERO, self.scene.turn(id, angle + degrees))
            }
            Call::Bounce(which, v) => {
                let id = self.pick(Who::Body(which))?;
                Done::Bounced(
                    self.scene
                        .bounce(id, self.heading(id, v), Bounce::new(0.6, 0.1)),
                )
            }
            Call::Along(which, speed) => {
                Done::Ran(self.scene.run(self.pick(Who::Body(which))?, speed))
            }
            Call::Replace(which, ref piece) => {
                let index = which.index(self.ids.len());
                let old = self.ids[index];
                self.scene.world.remove(old).unwrap();
                self.ids[index] = self.add(piece);
                Done::Replaced(old, self.ids[index])
            }
        })
    }
}
