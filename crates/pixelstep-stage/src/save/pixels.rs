//! A world without the pixels that its levels have anyway.

use pixelstep::{Error, Id, Shape, World};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct WorldV1 {
    /// Each of `parts` has a dot in place of its shape.
    world: World,
    parts: Vec<PartV1>,
}

/// How a collider differs from the level's part that it was made from.
#[derive(Serialize, Deserialize)]
struct PartV1 {
    id: Id,
    carved: Vec<RunV1>,
    filled: Vec<RunV1>,
}

/// The `x`, `y` and length of a run of pixels.
type RunV1 = (i32, i32, u32);

impl WorldV1 {
    /// `original` gives the shape of the part that a collider was made from, if it was.
    pub(super) fn of<'a>(
        world: &World,
        original: impl Fn(Id) -> Option<&'a Shape>,
    ) -> Result<Self, Error> {
        let (mut bare, mut parts) = (world.clone(), Vec::new());
        for (id, collider) in world.colliders() {
            let (shape, Some(original)) = (collider.shape(), original(id)) else {
                continue;
            };
            if shape.frame() != original.frame() {
                continue;
            }
            let part = PartV1 {
                id,
                carved: runs_only_in(original, shape),
                filled: runs_only_in(shape, original),
            };
            if part.applied_to(original)? == *shape {
                parts.push(part);
            }
        }
        if !survives_swap(world, &parts) {
            parts.retain(|part| survives_swap(world, std::slice::from_ref(part)));
        }
        for part in &parts {
            swap_shape(&mut bare, part.id, Shape::rect(1, 1)?)?;
        }
        Ok(Self { world: bare, parts })
    }

    pub(super) fn restore<'a>(
        mut self,
        original: impl Fn(Id) -> Option<&'a Shape>,
    ) -> Result<World, Error> {
        for part in self.parts {
            let original = original(part.id).ok_or(Error::StaleId(part.id))?;
            swap_shape(&mut self.world, part.id, part.applied_to(original)?)?;
        }
        Ok(self.world)
    }
}

impl PartV1 {
    fn applied_to(&self, original: &Shape) -> Result<Shape, Error> {
        let mut shape = original.clone();
        for &(x, y, length) in &self.carved {
            shape.carve(&Shape::rect(length, 1)?, (x, y));
        }
        for &(x, y, length) in &self.filled {
            shape.fill(&Shape::rect(length, 1)?, (x, y));
        }
        Ok(shape)
    }
}

fn runs_only_in(shape: &Shape, other: &Shape) -> Vec<RunV1> {
    if shape == other {
        return Vec::new();
    }
    let mut rest = shape.clone();
    rest.carve(other, (0, 0));
    rest.row_spans()
        .map(|run| (run.x, run.y, run.width))
        .collect()
}

/// A platform that has been turned does not, since a new shape takes away its angle and its spin.
fn survives_swap(world: &World, parts: &[PartV1]) -> bool {
    let mut trial = world.clone();
    let swap = |&PartV1 { id, .. }: &PartV1| {
        swap_shape(&mut trial, id, world.collider(id)?.shape().clone())
    };
    parts.iter().try_for_each(swap).is_ok() && trial.checksum() == world.checksum()
}

/// It is switched off meanwhile, so that the new shape pushes and carries nothing.
fn swap_shape(world: &mut World, id: Id, shape: Shape) -> Result<(), Error> {
    let is_enabled = world.collider(id)?.is_enabled();
    world.set_enabled(id, false)?;
    world.set_shape(id, shape)?;
    world.set_enabled(id, is_enabled)
}
