//! A character's rope, and the rays that aim it.

use godot::prelude::*;
use pixelstep::{Collider, Error, Filter, Id, Kind, MAX_ROPE_LENGTH, Point, Shape};

use super::pixels::fold;
use super::pose::LONGEST_STRIDE;
use super::{Mirror, Motions};
use crate::raster::{pixel, rect2, unit, vector};
use crate::touch::Touch;

const HALF: Vector2 = Vector2::splat(0.5);

/// Where a rope is tied. It has a collider of its own, as the node may have none, or new ones later.
#[derive(Clone, Copy)]
pub struct Hook {
    node: InstanceId,
    /// In that node's coordinates.
    point: Vector2,
    pub anchor: Id,
}

/// The pixel that a point is in.
fn pixel_of(point: Vector2) -> Result<Point, Error> {
    pixel(point.floor())
}

impl Mirror {
    /// Where a character's rope ends, and its rays begin.
    pub fn middle(&self, index: usize) -> Result<Vector2, Error> {
        let body = self.pixels.world.collider(self.characters[index].id)?;
        Ok(rect2(body.frame()).center())
    }

    /// Ties a rope to a node, at a point of the world. A refusal leaves any old rope as it is.
    pub fn hook(&mut self, index: usize, node: &Gd<Node2D>, at: Vector2) -> Result<(), Error> {
        let at = pixel_of(at)?;
        self.read_tiles(Rect2::new(vector(at), Vector2::ONE).grow(LONGEST_STRIDE));
        let (world, character) = (&mut self.pixels.world, &mut self.characters[index]);
        let anchor = world.add(Collider::sensor(Shape::empty(1, 1)?).with_layers(0).at(at))?;
        if let Err(error) = character.controller().hook(world, anchor, at) {
            self.pixels.remove([anchor]);
            return Err(error);
        }
        let old = character.hook.replace(Hook {
            node: node.instance_id(),
            point: node.to_local(vector(at) + HALF),
            anchor,
        });
        self.pixels.remove(old.map(|it| it.anchor));
        Ok(())
    }

    pub fn unhook(&mut self, index: usize) {
        let character = &mut self.characters[index];
        if let Some(hook) = character.hook.take() {
            character.controller().unhook();
            self.pixels.remove([hook.anchor]);
        }
    }

    /// The hook, each corner that the rope is wrapped round, and the character's middle.
    pub fn rope(&self, index: usize) -> Result<Vec<Vector2>, Error> {
        let controller = self.characters[index].controller.iter();
        let corners = controller.flat_map(|it| it.rope(&self.pixels.world));
        let mut points: Vec<_> = corners.map(|it| vector(it) + HALF).collect();
        if !points.is_empty() {
            points.push(self.middle(index)?);
        }
        Ok(points)
    }

    /// Brings any hook to where its node is, and reads the tiles that the rope could wrap round in
    /// a move of `reach`.
    pub fn follow_hook(&mut self, index: usize, reach: Vector2) -> Result<(), Error> {
        let Some(hook) = self.characters[index].hook else {
            return Ok(());
        };
        let node = Gd::<Node2D>::try_from_instance_id(hook.node).ok();
        let to = (node.filter(|it| it.is_inside_tree()))
            .and_then(|it| pixel_of(it.to_global(hook.point)).ok());
        let (world, character) = (&mut self.pixels.world, &mut self.characters[index]);
        let from = vector(world.position(hook.anchor)?);
        // A node that was put somewhere else takes nobody along.
        let Some(to) = to.filter(|&it| vector(it).distance_to(from) <= LONGEST_STRIDE) else {
            self.unhook(index);
            return Ok(());
        };
        world.move_platform_to(hook.anchor, to)?;
        // A character that has changed its kind has a new controller.
        if character.controller().rope_length().is_none() {
            character.controller().hook(world, hook.anchor, to).ok();
        }
        let (id, reach) = (character.id, reach + (vector(to) - from).abs());
        self.read_tiles_for(id, Motions::either_way(reach));
        for ends in self.rope(index)?.windows(2) {
            self.read_tiles_along(ends[0], ends[1], reach.length());
        }
        Ok(())
    }

    /// The first solid in a character's mask, from its middle to a point within a rope's length.
    pub fn cast_ray(&mut self, index: usize, to: Vector2) -> Result<Option<Touch>, Error> {
        let from = self.middle(index)?;
        let ends = (pixel_of(from)?, pixel_of(to)?);
        if from.distance_to(to) > MAX_ROPE_LENGTH as f32 {
            return Err(Error::RopeTooLong);
        }
        self.read_tiles_along(from, to, 0.0);
        let filter = Filter::kinds(&[Kind::Solid]).with_layers(fold(self.characters[index].mask));
        let world = &self.pixels.world;
        let Some(hit) = world.cast_ray(ends.0, ends.1, filter)? else {
            return Ok(None);
        };
        let face = hit.face.map_or(Vector2::ZERO, unit);
        let point = vector(hit.point) + HALF + face / 2.0;
        let normal = world.ray_contact(hit, filter)?.map(|it| it.normal);
        let normal = normal.map_or(face, |it| Vector2::new(it.x(), it.y()));
        Ok(Touch::on(self, hit.id, point, normal))
    }

    /// Reads the tiles within `margin` of a line, a short piece at a time.
    fn read_tiles_along(&mut self, from: Vector2, to: Vector2, margin: f32) {
        let length = from.distance_to(to).min(2.0 * MAX_ROPE_LENGTH as f32);
        let pieces = (length / 32.0).ceil().max(1.0);
        for piece in 0..pieces as u32 {
            let [a, b] = [piece, piece + 1].map(|it| from.lerp(to, it as f32 / pieces));
            self.read_tiles(Rect2::from_position_end(a, b).abs().grow(margin + 4.0));
        }
    }
}
