//! A `PixelBody2D`, as a body of the core.

use std::rc::Rc;

use godot::classes::CollisionObject2D;
use godot::prelude::*;
use pixelstep::{Collider, Controller, Feel, Id, Kind, Point, Rules, Shape, Side, World};

use super::pixels::{CHARACTER, LADDER, MOVER, Pixels, Source, WATER, fold, layers_of};
use crate::outline;
use crate::raster::{self, pixel, vector, with_origin};
use crate::report::{Fault, warn};
use crate::watch::Watch;

/// What a node's properties say about its body.
#[derive(Clone, Copy, PartialEq)]
pub struct Build {
    pub rules: Rules,
    pub down: Side,
    pub kind: Kind,
}

#[derive(Clone)]
pub struct Character {
    pub node: Rc<Gd<CollisionObject2D>>,
    pub id: Id,
    pub build: Build,
    pub controller: Option<Controller>,
    /// Godot's layers and mask.
    pub layers: u32,
    pub mask: u32,
    /// The speed of the belt that it stands on, which its next move gains.
    pub belt: f32,
    /// The tick on which its shapes were last looked at.
    pub read_at: u64,
    /// Where we last knew the node to be. If it is elsewhere, the game has put it there.
    shown: Point,
    is_between_pixels: bool,
    /// The transform, fingerprint and count of edits with which its shape was drawn.
    drawn: Option<(Transform2D, u64, u64)>,
    has_shape: bool,
    watch: Watch,
}

impl Character {
    pub fn new(
        node: Gd<CollisionObject2D>,
        build: Build,
        pixels: &mut Pixels,
    ) -> Result<Self, Fault> {
        let body = Collider::new(build.kind, Shape::rect(1, 1)?).with_enabled(false);
        let body = body.with_rules(build.rules).with_down(build.down);
        let source = Source {
            node: node.instance_id(),
            shape: None,
            cell: None,
        };
        Ok(Self {
            id: pixels.add(body.with_layers(CHARACTER).with_mask(MOVER), source)?,
            node: Rc::new(node),
            build,
            controller: None,
            layers: 0,
            mask: 0,
            belt: 0.0,
            read_at: 0,
            shown: Point::default(),
            is_between_pixels: false,
            drawn: None,
            has_shape: false,
            watch: Watch::new(),
        })
    }

    /// Its layers in the core, between moves.
    pub fn resting_layers(&self) -> u32 {
        fold(self.layers) | CHARACTER
    }

    /// Catches up with the node, whose layers and mask are `filter`.
    pub fn update(
        &mut self,
        pixels: &mut Pixels,
        build: Build,
        filter: (u32, u32),
        tick: u64,
    ) -> Result<(), Fault> {
        if build.kind != self.build.kind {
            let mut fresh = Self::new((*self.node).clone(), build, pixels)?;
            if let Some(old) = &self.controller {
                let controller = fresh.controller.insert(controller(fresh.id, old.feel()));
                controller.set_velocity(old.velocity())?;
            }
            pixels.remove([std::mem::replace(self, fresh).id]);
        }
        let (world, transform) = (&mut pixels.world, self.node.get_global_transform());
        if std::mem::replace(&mut self.build, build) != build {
            world.set_rules(self.id, build.rules)?;
            world.set_down(self.id, build.down)?;
        }
        let position =
            pixel(transform.origin).map_err(|_| "its position is NaN or out of range")?;
        if position != self.shown {
            world.teleport(self.id, position)?;
        }
        (self.shown, self.is_between_pixels) = (position, vector(position) != transform.origin);

        if filter != (self.layers, self.mask) {
            (self.layers, self.mask) = filter;
            world.set_layers(
                self.id,
                layers_of(self.node.instance_id(), self.layers) | CHARACTER,
            )?;
            world.set_mask(self.id, fold(self.mask) | MOVER)?;
        }
        if self.read_at != tick {
            let look = (
                with_origin(transform, Vector2::ZERO),
                outline::fingerprint(&self.node),
            );
            if self.drawn != Some((look.0, look.1, self.watch.changes())) {
                self.drawn = None;
                self.redraw(world, look.0)?;
                self.drawn = Some((look.0, look.1, 0));
            }
            world.set_enabled(self.id, self.has_shape)?;
            self.read_at = tick;
        }
        Ok(())
    }

    fn redraw(&mut self, world: &mut World, transform: Transform2D) -> Result<(), Fault> {
        self.watch = Watch::new();
        let (shape, problems) = body_shape(&self.node, transform, &self.watch)?;
        problems
            .iter()
            .for_each(|it| warn(self.node.instance_id(), it));
        self.has_shape = shape.is_some();
        // Godot takes any shape and then pushes the body free, as its next move will here.
        if let Some(shape) = shape
            && world.fit_shape(self.id, shape.clone()).is_err()
        {
            world.set_enabled(self.id, false)?;
            world.set_shape(self.id, shape)?;
        }
        Ok(())
    }

    /// Puts the node where the body is.
    pub fn show(&mut self, position: Point) {
        if position != self.shown || self.is_between_pixels {
            self.place(position);
        }
    }

    pub fn place(&mut self, position: Point) {
        (self.shown, self.is_between_pixels) = (position, false);
        (*self.node).clone().set_global_position(vector(position));
    }

    /// [`show`](Self::show), after something else has moved the body. A teleport by the game wins.
    pub fn show_carried(&mut self, world: &World) {
        if let Ok(position) = world.position(self.id)
            && position != self.shown
            && pixel(self.node.get_global_position()) == Ok(self.shown)
        {
            self.place(position);
        }
    }
}

pub fn controller(body: Id, feel: Feel) -> Controller {
    Controller::new(body)
        .with_ladders(LADDER)
        .with_water(WATER)
        .with_feel(feel)
}

/// All of a character's shapes as one, and what had to be left out of it.
pub fn body_shape(
    node: &Gd<CollisionObject2D>,
    transform: Transform2D,
    watch: &Watch,
) -> Result<(Option<Shape>, Vec<String>), Fault> {
    let mut found = outline::read(node, watch);
    if found.outlines.iter().any(|it| it.is_one_way) {
        found
            .problems
            .push("its one-way shape is solid to other PixelBody2Ds".into());
    }
    let figures: Vec<_> = (found.outlines.into_iter())
        .flat_map(|it| {
            it.figures
                .into_iter()
                .map(move |figure| figure.transformed(it.transform))
        })
        .collect();
    let shape = raster::draw(&figures, transform)?;
    if shape
        .as_ref()
        .is_some_and(|it| it.width().max(it.height()) > pixelstep::MAX_BODY_SIZE)
    {
        return Err(pixelstep::Error::BodyTooLarge.into());
    }
    Ok((shape, found.problems))
}
