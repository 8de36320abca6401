//! The world and its colliders.

use std::cell::{RefCell, RefMut};

use pixelstep::{Collider, Id};
use pixelstep_bindings::id_to_number;
use wasm_bindgen::prelude::*;

use crate::controller::Controller;
use crate::reply::{Reply, reply, rows};
use crate::settings;
use crate::shape::Shape;
use crate::values::{KINDS, Result, SIDES, id};

#[wasm_bindgen]
pub struct World(pub(crate) Owner);

pub(crate) enum Owner {
    Game(Box<RefCell<pixelstep::World>>),
    #[cfg(feature = "levels")]
    Stage(crate::levels::SharedStage),
}

impl World {
    fn of(world: pixelstep::World) -> Self {
        Self(Owner::Game(Box::new(world.into())))
    }

    pub(crate) fn get(&self) -> RefMut<'_, pixelstep::World> {
        match &self.0 {
            Owner::Game(world) => world.borrow_mut(),
            #[cfg(feature = "levels")]
            Owner::Stage(stage) => RefMut::map(stage.borrow_mut(), |it| it.world_mut()),
        }
    }
}

rows! {
    Collider: |it| [
        it.kind(), it.position(), it.frame(), it.tag(), it.layers(), it.mask(), it.down(),
        it.surface_speed(), it.is_enabled(), it.rules()
    ];
}

/// A collider that is yet to be added.
#[wasm_bindgen]
pub struct Draft(pub(crate) Collider);

#[wasm_bindgen]
impl Draft {
    #[wasm_bindgen(constructor)]
    #[expect(
        clippy::too_many_arguments,
        reason = "they are the fields of one object"
    )]
    pub fn new(
        kind: usize,
        shape: &Shape,
        x: i32,
        y: i32,
        tag: u64,
        layers: u32,
        mask: Option<u32>,
        down: usize,
        surface_speed: f32,
        enabled: bool,
        rules: &[f64],
    ) -> Result<Draft> {
        let collider = (Collider::new(KINDS[kind], shape.0.clone()).at((x, y)))
            .with_tag(tag)
            .with_layers(layers)
            .with_down(SIDES[down])
            .with_surface_speed(surface_speed)
            .with_enabled(enabled)
            .with_rules(settings::rules(rules)?);
        Ok(Self(mask.into_iter().fold(collider, Collider::with_mask)))
    }
}

/// A save while it is put together or taken apart.
#[wasm_bindgen]
pub struct Save {
    world: pixelstep::World,
    controllers: Vec<pixelstep::Controller>,
}

#[wasm_bindgen]
impl Save {
    #[wasm_bindgen(constructor)]
    pub fn new(world: &World) -> Save {
        Self {
            world: world.get().clone(),
            controllers: Vec::new(),
        }
    }

    pub fn push(&mut self, controller: &Controller) -> Result {
        self.controllers.push(controller.with(|it| it.clone())?);
        Ok(())
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        Ok(pixelstep_bindings::save(&self.world, &self.controllers)?)
    }

    pub fn load(bytes: &[u8]) -> Result<Save> {
        let saved = pixelstep_bindings::load(bytes)?;
        for (id, _) in saved.world.colliders() {
            id_to_number(id)?;
        }
        Ok(Self {
            world: saved.world,
            controllers: saved.controllers,
        })
    }

    pub fn world(&self) -> World {
        World::of(self.world.clone())
    }

    pub fn controller(&self, index: usize) -> Option<Controller> {
        self.controllers.get(index).cloned().map(Controller::of)
    }
}

#[wasm_bindgen]
impl World {
    pub fn empty() -> World {
        Self::of(pixelstep::World::new())
    }

    pub fn copy(&self) -> World {
        Self::of(self.get().clone())
    }

    pub fn checksum(&self) -> u64 {
        self.get().checksum()
    }

    pub fn add(&self, draft: Draft) -> Reply {
        let id = self.get().add(draft.0)?;
        if let Err(error) = id_to_number(id) {
            self.get().remove(id)?;
            return Err(error.into());
        }
        reply(id)
    }

    pub fn remove(&self, it: f64) -> Result {
        self.get().remove(id(it)?)?;
        Ok(())
    }

    pub fn contains(&self, it: f64) -> bool {
        id(it).is_ok_and(|id| self.get().contains(id))
    }

    pub fn colliders(&self) -> Reply {
        reply(Vec::<Id>::from_iter(self.get().colliders().map(|it| it.0)))
    }

    pub fn collider(&self, it: f64) -> Reply {
        reply(self.get().collider(id(it)?)?)
    }

    pub fn tag(&self, it: f64) -> Reply {
        reply(self.get().collider(id(it)?)?.tag())
    }

    pub fn shape(&self, it: f64) -> Result<Shape> {
        Ok(Shape(self.get().collider(id(it)?)?.shape().clone()))
    }

    pub fn original_shape(&self, it: f64) -> Result<Shape> {
        Ok(Shape(self.get().original_shape(id(it)?)?.clone()))
    }

    pub fn teleport(&self, it: f64, x: i32, y: i32) -> Result {
        Ok(self.get().teleport(id(it)?, (x, y))?)
    }

    pub fn set_rules(&self, it: f64, rules: &[f64]) -> Result {
        Ok(self.get().set_rules(id(it)?, settings::rules(rules)?)?)
    }

    pub fn set_tag(&self, it: f64, tag: u64) -> Result {
        Ok(self.get().set_tag(id(it)?, tag)?)
    }

    pub fn set_layers(&self, it: f64, layers: u32) -> Result {
        Ok(self.get().set_layers(id(it)?, layers)?)
    }

    pub fn set_mask(&self, it: f64, mask: u32) -> Result {
        Ok(self.get().set_mask(id(it)?, mask)?)
    }

    pub fn set_enabled(&self, it: f64, enabled: bool) -> Result {
        Ok(self.get().set_enabled(id(it)?, enabled)?)
    }

    pub fn set_down(&self, it: f64, down: usize) -> Result {
        Ok(self.get().set_down(id(it)?, SIDES[down])?)
    }

    pub fn set_surface_speed(&self, it: f64, speed: f32) -> Result {
        Ok(self.get().set_surface_speed(id(it)?, speed)?)
    }

    pub fn set_shape(&self, it: f64, shape: &Shape) -> Result {
        Ok(self.get().set_shape(id(it)?, shape.0.clone())?)
    }

    pub fn fit_shape(&self, it: f64, shape: &Shape) -> Result {
        Ok(self.get().fit_shape(id(it)?, shape.0.clone())?)
    }

    pub fn carve(&self, it: f64, brush: &Shape, x: i32, y: i32) -> Result<f64> {
        Ok(self.get().carve(id(it)?, &brush.0, (x, y))? as f64)
    }

    pub fn fill(&self, it: f64, brush: &Shape, x: i32, y: i32) -> Result<f64> {
        Ok(self.get().fill(id(it)?, &brush.0, (x, y))? as f64)
    }

    pub fn attach(&self, it: f64, to: f64) -> Result {
        Ok(self.get().attach(id(it)?, id(to)?)?)
    }

    pub fn fasten(&self, it: f64, to: f64) -> Result {
        Ok(self.get().fasten(id(it)?, id(to)?)?)
    }

    pub fn detach(&self, it: f64) -> Result {
        Ok(self.get().detach(id(it)?)?)
    }

    pub fn attached_to(&self, it: f64) -> Reply {
        reply(self.get().attached_to(id(it)?)?)
    }
}
