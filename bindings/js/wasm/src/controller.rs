//! The controller.

use std::cell::RefCell;

use pixelstep::Input;
use wasm_bindgen::prelude::*;

use crate::reply::{Reply, reply, rows};
use crate::settings;
use crate::shape::Shape;
use crate::values::{Result, SIDES, id};
use crate::world::World;

#[wasm_bindgen]
pub struct Controller(pub(crate) Owner);

pub(crate) enum Owner {
    Game(Box<RefCell<pixelstep::Controller>>),
    #[cfg(feature = "levels")]
    Hero(crate::levels::SharedStage, usize),
}

impl Controller {
    pub(crate) fn of(controller: pixelstep::Controller) -> Self {
        Self(Owner::Game(Box::new(controller.into())))
    }

    pub(crate) fn with<T>(&self, act: impl FnOnce(&mut pixelstep::Controller) -> T) -> Result<T> {
        match &self.0 {
            Owner::Game(controller) => Ok(act(&mut controller.borrow_mut())),
            // On a copy, since `act` may need the stage's world.
            #[cfg(feature = "levels")]
            Owner::Hero(stage, hero) => {
                let mut controller = stage.borrow().hero(*hero)?.controller().clone();
                let result = act(&mut controller);
                *stage.borrow_mut().hero_mut(*hero)?.controller_mut() = controller;
                Ok(result)
            }
        }
    }
}

rows! {
    pixelstep::Controller: |it| [
        it.body(), it.stance(), it.down(), it.velocity(), it.is_crouching(),
        u32::from(it.air_jumps_left()), it.can_dash(), it.rope_length(), it.ladders(), it.water()
    ];
}

#[wasm_bindgen]
impl Controller {
    #[wasm_bindgen(constructor)]
    pub fn new(
        body: f64,
        feel: &[f64],
        ladders: Option<u64>,
        water: Option<u64>,
    ) -> Result<Controller> {
        let mut controller = pixelstep::Controller::new(id(body)?).with_feel(settings::feel(feel)?);
        controller.set_ladders(ladders);
        controller.set_water(water);
        Ok(Self::of(controller))
    }

    pub fn copy(&self) -> Result<Controller> {
        self.with(|it| Self::of(it.clone()))
    }

    pub fn checksum(&self) -> Result<u64> {
        self.with(|it| it.checksum())
    }

    pub fn update(&self, world: &World, input: u32) -> Reply {
        reply(self.with(|it| it.update(&mut world.get(), Input::from_bits(input)))??)
    }

    pub fn drive(&self, world: &World, vx: f32, vy: f32) -> Reply {
        reply(self.with(|it| it.drive(&mut world.get(), (vx, vy)))??)
    }

    pub fn state(&self) -> Reply {
        self.with(|it| reply(&*it))?
    }

    pub fn events(&self) -> Reply {
        reply(self.with(|it| it.events())?)
    }

    pub fn feel(&self) -> Reply {
        match &self.0 {
            Owner::Game(controller) => reply(controller.borrow().feel()),
            #[cfg(feature = "levels")]
            Owner::Hero(stage, hero) => reply(stage.borrow().hero(*hero)?.feel()),
        }
    }

    pub fn set_feel(&self, feel: &[f64]) -> Result {
        let feel = settings::feel(feel)?;
        match &self.0 {
            Owner::Game(controller) => controller.borrow_mut().set_feel(feel),
            // The stage gives the controller a feel on every tick, from the hero's and its floor.
            #[cfg(feature = "levels")]
            Owner::Hero(stage, hero) => stage.borrow_mut().hero_mut(*hero)?.set_feel(feel),
        }
        Ok(())
    }

    pub fn set_crouch(&self, shape: &Shape) -> Result {
        self.with(|it| it.set_crouch(Some(shape.0.clone())))
    }

    pub fn clear_crouch(&self) -> Result {
        self.with(|it| it.set_crouch(None))
    }

    pub fn set_ladders(&self, tag: Option<u64>) -> Result {
        self.with(|it| it.set_ladders(tag))
    }

    pub fn set_water(&self, tag: Option<u64>) -> Result {
        self.with(|it| it.set_water(tag))
    }

    pub fn set_velocity(&self, vx: f32, vy: f32) -> Result {
        Ok(self.with(|it| it.set_velocity((vx, vy)))??)
    }

    pub fn add_velocity(&self, vx: f32, vy: f32) -> Result {
        Ok(self.with(|it| it.add_velocity((vx, vy)))??)
    }

    pub fn jump(&self) -> Result {
        self.with(|it| it.jump())
    }

    pub fn ignore_buttons(&self, ticks: u16) -> Result {
        self.with(|it| it.ignore_buttons(ticks))
    }

    pub fn refill(&self) -> Result {
        self.with(|it| it.refill())
    }

    pub fn set_facing(&self, side: usize) -> Result {
        self.with(|it| it.set_facing(SIDES[side]))
    }

    pub fn hook(&self, world: &World, anchor: f64, x: i32, y: i32) -> Result {
        let anchor = id(anchor)?;
        Ok(self.with(|it| it.hook(&world.get(), anchor, (x, y)))??)
    }

    pub fn unhook(&self) -> Result {
        self.with(|it| it.unhook())
    }

    pub fn rope(&self, world: &World) -> Reply {
        reply(self.with(|it| it.rope(&world.get()))?)
    }
}

#[wasm_bindgen]
pub fn stick_bits(x: f32, y: f32) -> u32 {
    Input::default().with_stick(x).with_stick_y(y).to_bits()
}
