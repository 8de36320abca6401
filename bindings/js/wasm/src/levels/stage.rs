//! The stage.

use std::rc::Rc;

use pixelstep::Input;
use pixelstep_stage::Role;
use serde_json::Value;
use wasm_bindgen::prelude::*;

use super::SharedStage;
use super::json::{Json, object};
use super::level::{Level, Route, Settings};
use crate::controller::{self, Controller};
use crate::reply::{Reply, reply};
use crate::values::{Error, Result, id};
use crate::world::{self, Draft, World};

/// The levels of a stage that is yet to start.
#[wasm_bindgen]
#[derive(Default)]
pub struct Rooms(Vec<pixelstep_levels::Level>);

#[wasm_bindgen]
impl Rooms {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Rooms {
        Self::default()
    }

    pub fn push(&mut self, level: &Level) {
        self.0.push(level.0.clone());
    }
}

#[wasm_bindgen]
pub struct Stage(pub(super) SharedStage);

impl From<pixelstep_stage::Stage> for Stage {
    fn from(stage: pixelstep_stage::Stage) -> Self {
        Self(Rc::new(stage.into()))
    }
}

fn role(name: &str) -> Result<Role> {
    (Role::all().find(|role| role.name() == name))
        .ok_or_else(|| Error::new(&format!("there is no role {name:?}")))
}

#[wasm_bindgen]
impl Stage {
    pub fn of_level(level: &Level, settings: &Settings) -> Result<Stage> {
        Ok(pixelstep_stage::Stage::new(&level.0, &settings.0)?.into())
    }

    pub fn of_rooms(rooms: &Rooms, settings: &Settings) -> Result<Stage> {
        Ok(pixelstep_stage::Stage::with_rooms(&rooms.0, &settings.0)?.into())
    }

    pub fn copy(&self) -> Stage {
        self.0.borrow().clone().into()
    }

    pub fn world(&self) -> World {
        World(world::Owner::Stage(self.0.clone()))
    }

    pub fn controller(&self, hero: usize) -> Controller {
        Controller(controller::Owner::Hero(self.0.clone(), hero))
    }

    /// The events, and the object of each.
    pub fn tick(&self, inputs: &[u32]) -> Result<String> {
        let stage = &mut *self.0.borrow_mut();
        let inputs = Vec::from_iter(inputs.iter().copied().map(Input::from_bits));
        let events = stage.tick(&inputs)?;
        let objects = Vec::from_iter(events.iter().map(|event| stage.object(event)));
        Ok(object! { events: events, objects: objects }.text())
    }

    pub fn ticks(&self) -> f64 {
        self.0.borrow().ticks() as f64
    }

    pub fn bounds(&self) -> Reply {
        reply(self.0.borrow().bounds())
    }

    pub fn checksum(&self) -> u64 {
        self.0.borrow().checksum()
    }

    pub fn save(&self) -> Result<Vec<u8>> {
        Ok(self.0.borrow().save()?)
    }

    pub fn load(&self, bytes: &[u8]) -> Result {
        Ok(self.0.borrow_mut().load(bytes)?)
    }

    pub fn level_of_save(bytes: &[u8]) -> Result<String> {
        Ok(pixelstep_stage::Stage::level_of_save(bytes)?)
    }

    pub fn get(&self, name: &str) -> Result<String> {
        Ok(self.0.borrow().get(name)?.text())
    }

    pub fn set(&self, name: &str, json: &str) -> Result {
        let value: Value = serde_json::from_str(json)?;
        Ok(self.0.borrow_mut().set(name, value)?)
    }

    pub fn heroes(&self) -> String {
        Vec::from_iter(self.0.borrow().heroes().map(|it| it.0)).text()
    }

    pub fn hero(&self, hero: usize) -> Result<String> {
        Ok(self.0.borrow().hero(hero)?.text())
    }

    pub fn add_hero(&self, x: i32, y: i32) -> Result<usize> {
        Ok(self.0.borrow_mut().add_hero((x, y))?)
    }

    pub fn remove_hero(&self, hero: usize) -> Result {
        Ok(self.0.borrow_mut().remove_hero(hero)?)
    }

    pub fn kill(&self, hero: usize) -> Result {
        Ok(self.0.borrow_mut().kill(hero)?)
    }

    pub fn teleport(&self, hero: usize, x: i32, y: i32) -> Result {
        Ok(self.0.borrow_mut().teleport(hero, (x, y))?)
    }

    pub fn enter_room(&self, hero: usize, room: usize, x: i32, y: i32) -> Result {
        Ok(self.0.borrow_mut().enter_room(hero, room, (x, y))?)
    }

    pub fn set_checkpoint(&self, hero: usize, x: i32, y: i32) -> Result {
        self.0.borrow_mut().hero_mut(hero)?.set_checkpoint((x, y));
        Ok(())
    }

    pub fn add(&self, draft: Draft, name: &str) -> Reply {
        reply(self.0.borrow_mut().add(draft.0, role(name)?)?)
    }

    pub fn add_lift(&self, draft: Draft, route: &Route, name: Option<String>) -> Reply {
        let role = name.as_deref().map(role).transpose()?;
        reply(
            self.0
                .borrow_mut()
                .add_lift(draft.0, route.0.clone(), role)?,
        )
    }

    /// Its role, and the level's object or part that it is.
    pub fn identify(&self, it: f64) -> Result<String> {
        let (stage, id) = (self.0.borrow(), id(it)?);
        stage.world().collider(id)?;
        let (role, object, part) = (stage.role(id), stage.object_of(id), stage.part_of(id));
        Ok(object! { role: role, object: object, part: part }.text())
    }

    pub fn with_role(&self, name: &str) -> Reply {
        reply(Vec::from_iter(self.0.borrow().with_role(role(name)?)))
    }

    pub fn lifts(&self) -> Reply {
        reply(Vec::from_iter(self.0.borrow().lifts().map(|it| it.0)))
    }

    pub fn locks(&self) -> String {
        self.0.borrow().locks().text()
    }

    pub fn keys(&self) -> String {
        Vec::from_iter(self.0.borrow().keys()).text()
    }

    pub fn room_named(&self, name: &str) -> Result<usize> {
        Ok(self.0.borrow().room_named(name)?)
    }

    pub fn room_offset(&self, room: usize) -> Reply {
        reply(self.0.borrow().room_offset(room)?)
    }

    pub fn room_at(&self, x: i32, y: i32) -> Option<usize> {
        self.0.borrow().room_at((x, y))
    }

    pub fn loaded_rooms(&self) -> String {
        Vec::from_iter(self.0.borrow().loaded_rooms()).text()
    }
}
