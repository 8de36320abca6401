//! A `PixelBody2D`, as a body of the core.

use godot::classes::CollisionObject2D;
use godot::prelude::*;
use pixelstep::{Collider, Controller, Id, Kind, Point, Rules, Shape, Side, World};

use super::outfit::{Outfit, wear};
use super::pixels::{CHARACTER, LADDER, MOVER, Pixels, Source, WATER, fold, layers_of};
use super::rope::Hook;
use crate::outline::Glance;
use crate::raster::{pixel, vector, with_origin};
use crate::report::{Fault, warn};
use crate::watch::Watch;

/// What a node's properties say about its body.
#[derive(Clone, Copy, PartialEq)]
pub struct Build {
    pub rules: Rules,
    pub down: Side,
    pub kind: Kind,
    /// The child that is its crouching shape.
    pub crouch: Option<InstanceId>,
}

#[derive(Clone)]
pub struct Character {
    // A snapshot may be cloned after this is freed, which only a release build lets pass.
    pub node: Gd<CollisionObject2D>,
    pub id: Id,
    pub build: Build,
    pub controller: Option<Box<Controller>>,
    pub hook: Option<Hook>,
    pub outfit: Outfit,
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
    drawn: Option<Drawn>,
}

/// The turn and scale, and the shapes, with which a character was drawn.
#[derive(Clone)]
struct Drawn {
    basis: Transform2D,
    shapes: Glance,
    /// It hears of any edit since.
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
            node,
            build,
            controller: None,
            hook: None,
            outfit: Outfit::default(),
            layers: 0,
            mask: 0,
            belt: 0.0,
            read_at: 0,
            shown: Point::default(),
            is_between_pixels: false,
            drawn: None,
        })
    }

    /// Its layers in the core, between moves.
    pub fn resting_layers(&self) -> u32 {
        fold(self.layers) | CHARACTER
    }

    /// Its controller, which is made when it is first needed.
    pub fn controller(&mut self) -> &mut Controller {
        let controller = self.controller.get_or_insert_with(|| {
            let controller = Controller::new(self.id).with_ladders(LADDER);
            Box::new(controller.with_water(WATER))
        });
        controller.set_crouch(self.outfit.crouching.clone());
        controller
    }

    pub fn is_crouching(&self) -> bool {
        self.controller.as_ref().is_some_and(|it| it.is_crouching())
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
            self.change_kind(pixels, build)?;
        }
        let (world, transform) = (&mut pixels.world, self.node.get_global_transform());
        let old = std::mem::replace(&mut self.build, build);
        if old != build {
            world.set_rules(self.id, build.rules)?;
            world.set_down(self.id, build.down)?;
        }
        if old.crouch != build.crouch {
            self.show_crouch(world);
            self.read_at = 0;
        }
        self.is_between_pixels = transform.origin != vector(self.shown);
        if self.is_between_pixels {
            let position =
                pixel(transform.origin).map_err(|_| "its position is NaN or out of range")?;
            if position != self.shown {
                world.teleport(self.id, position)?;
            }
            (self.shown, self.is_between_pixels) = (position, vector(position) != transform.origin);
        }

        if filter != (self.layers, self.mask) {
            (self.layers, self.mask) = filter;
            world.set_layers(
                self.id,
                layers_of(self.node.instance_id(), self.layers) | CHARACTER,
            )?;
            world.set_mask(self.id, fold(self.mask) | MOVER)?;
        }
        if self.read_at != tick {
            let basis = with_origin(transform, Vector2::ZERO);
            let is_as_drawn = |it: &Drawn| {
                it.basis == basis && it.watch.changes() == 0 && it.shapes.holds(&self.node)
            };
            if !self.drawn.as_ref().is_some_and(is_as_drawn) {
                self.redraw(world, basis)?;
            }
            world.set_enabled(self.id, self.outfit.standing.is_some())?;
            self.read_at = tick;
        }
        Ok(())
    }

    /// A collider's kind is fixed, so it gets a new one.
    #[cold]
    fn change_kind(&mut self, pixels: &mut Pixels, build: Build) -> Result<(), Fault> {
        let mut fresh = Self::new(self.node.clone(), build, pixels)?;
        if let Some(old) = &self.controller {
            fresh.controller().set_feel(old.feel());
            fresh.controller().set_velocity(old.velocity())?;
        }
        fresh.hook = self.hook;
        pixels.remove([std::mem::replace(self, fresh).id]);
        Ok(())
    }

    #[cold]
    fn redraw(&mut self, world: &mut World, basis: Transform2D) -> Result<(), Fault> {
        self.drawn = None;
        let watch = Watch::new();
        watch.children(&self.node.clone().upcast());
        self.outfit = Outfit::read(&self.node, basis, self.build.crouch, &watch)?;
        for problem in &self.outfit.problems {
            warn(self.node.instance_id(), problem);
        }
        // Godot takes any shape and then pushes the body free, as its next move will here.
        if let Some(shape) = self.outfit.standing.clone()
            && !self.is_crouching()
            && *world.collider(self.id)?.shape() != shape
            && world.fit_shape(self.id, shape.clone()).is_err()
        {
            world.set_enabled(self.id, false)?;
            world.set_shape(self.id, shape)?;
        }
        if self.build.crouch.is_some() {
            self.show_crouch(world);
        }
        let shapes = Glance::new(&self.node, self.build.kind != Kind::Body);
        self.drawn = Some(Drawn {
            basis,
            shapes,
            watch,
        });
        Ok(())
    }

    /// Makes Godot's physics see it crouch or stand. Its shapes are then read again, since the
    /// controller stands up in the one that it had before.
    pub fn show_crouch(&mut self, world: &World) {
        let origin = |shape: &Shape| vector(shape.origin());
        let shift = match (&self.outfit.crouching, world.collider(self.id)) {
            // The controller keeps the feet where they were.
            (Some(low), Ok(body)) if self.is_crouching() && self.outfit.standing.is_some() => {
                let basis = with_origin(self.node.get_global_transform(), Vector2::ZERO);
                let shift = origin(low) - origin(body.shape());
                (basis.determinant() != 0.0).then(|| basis.affine_inverse() * shift)
            }
            _ => None,
        };
        wear(&self.node, self.build.crouch, shift);
        self.drawn = None;
    }

    /// Puts the node where the body is.
    pub fn show(&mut self, position: Point) {
        if position != self.shown || self.is_between_pixels {
            self.place(position);
        }
    }

    pub fn place(&mut self, position: Point) {
        (self.shown, self.is_between_pixels) = (position, false);
        self.node.set_global_position(vector(position));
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
