//! A character's shapes, standing and crouching.

use godot::classes::{CollisionObject2D, PhysicsServer2D};
use godot::prelude::*;
use pixelstep::{Error, MAX_BODY_SIZE, Shape};

use crate::outline::{self, Outline};
use crate::raster;
use crate::report::Fault;
use crate::watch::Watch;

#[derive(Clone, Default)]
pub struct Outfit {
    pub standing: Option<Shape>,
    pub crouching: Option<Shape>,
    /// What had to be left out.
    pub problems: Vec<String>,
}

impl Outfit {
    /// `crouch` is the child that is its crouching shape. All the others together are the standing one.
    pub fn read(
        node: &Gd<CollisionObject2D>,
        transform: Transform2D,
        crouch: Option<InstanceId>,
        watch: &Watch,
    ) -> Result<Self, Fault> {
        let mut found = outline::read(node, crouch, watch);
        if found.outlines.iter().any(|it| it.is_one_way) {
            let problem = "its one-way shape is solid to other PixelBody2Ds";
            found.problems.push(problem.into());
        }
        let is_low = |it: &Outline| crouch.is_some() && it.owner == crouch;
        let (low, tall) = found.outlines.into_iter().partition(is_low);
        let (standing, crouching) = (draw(tall, transform)?, draw(low, transform)?);
        if crouch.is_some() && crouching.is_none() {
            let problem = "its crouch_shape is not a child of it with a shape";
            found.problems.push(problem.into());
        }
        Ok(Self {
            standing,
            crouching,
            problems: found.problems,
        })
    }
}

fn draw(outlines: Vec<Outline>, transform: Transform2D) -> Result<Option<Shape>, Fault> {
    let placed =
        |it: Outline| (it.figures.into_iter()).map(move |figure| figure.transformed(it.transform));
    let figures: Vec<_> = outlines.into_iter().flat_map(placed).collect();
    match raster::draw(&figures, transform)? {
        Some(it) if it.width().max(it.height()) > MAX_BODY_SIZE => Err(Error::BodyTooLarge.into()),
        shape => Ok(shape),
    }
}

/// Makes Godot's physics see a character standing, or crouching in a shape that is shifted so far.
/// The nodes' own `disabled` stay as the game has set them.
pub fn wear(node: &Gd<CollisionObject2D>, crouch: Option<InstanceId>, shift: Option<Vector2>) {
    let (mut server, body) = (PhysicsServer2D::singleton(), node.get_rid());
    for owner in outline::owners(node) {
        let is_low = crouch.is_some() && outline::owner_node(node, owner) == crouch;
        let is_on = is_low == shift.is_some() && (is_low || !node.is_shape_owner_disabled(owner));
        let place = (node.shape_owner_get_transform(owner))
            .translated(shift.filter(|_| is_low).unwrap_or_default());
        for shape in 0..node.shape_owner_get_shape_count(owner) {
            let index = node.shape_owner_get_shape_index(owner, shape);
            server.body_set_shape_disabled(body, index, !is_on);
            server.body_set_shape_transform(body, index, place);
        }
    }
}
