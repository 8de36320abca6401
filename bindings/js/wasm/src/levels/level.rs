//! Settings, level files and routes.

use pixelstep_levels::{Downloads, ErrorKind};
use serde_json::Value;
use wasm_bindgen::prelude::*;

use super::json::{Json, object};
use crate::reply::{Reply, reply};
use crate::shape::Shape;
use crate::values::{Error, Result, points};
use crate::world::World;

#[wasm_bindgen]
pub struct Settings(pub(super) pixelstep_stage::Settings);

#[wasm_bindgen]
impl Settings {
    #[wasm_bindgen(constructor)]
    pub fn new(toml: Option<String>) -> Result<Settings> {
        let settings = toml.map(|text| text.parse()).transpose()?;
        Ok(Self(settings.unwrap_or_default()))
    }

    pub fn set(&mut self, name: &str, json: &str) -> Result {
        Ok(self.0.set(name, serde_json::from_str::<Value>(json)?)?)
    }

    pub fn names() -> String {
        pixelstep_stage::Settings::names().text()
    }
}

/// A load that waits for its files.
#[wasm_bindgen]
pub struct Loader {
    path: String,
    options: pixelstep_levels::Options,
    files: Downloads,
    levels: Vec<pixelstep_levels::Level>,
}

#[wasm_bindgen]
impl Loader {
    #[wasm_bindgen(constructor)]
    pub fn new(path: String, settings: &Settings) -> Loader {
        Self {
            path,
            options: settings.0.options(),
            files: Downloads::default(),
            levels: Vec::new(),
        }
    }

    pub fn insert(&mut self, path: &str, bytes: Vec<u8>) {
        self.files.insert(path, Ok(bytes));
    }

    pub fn refuse(&mut self, path: &str, cause: String) {
        self.files.insert(path, Err(cause));
    }

    /// Says which files it `needs` first, or else which levels it `leftOut`.
    pub fn load(&mut self, is_project: bool) -> Result<String> {
        let mut left_out = Vec::new();
        let loaded = if is_project {
            self.files
                .project(&self.path, &self.options)
                .map(|project| {
                    let why = |(name, error): (&str, &pixelstep_levels::Error)| {
                        object! { name: name, cause: error.to_string() }
                    };
                    left_out.extend(project.left_out().map(why));
                    project.into_levels()
                })
        } else {
            (self.files.level(&self.path, &self.options)).map(|level| vec![level])
        };
        let mut needs = Vec::new();
        match loaded {
            Err(error) if error.kind() == ErrorKind::Pending => {
                needs.extend(
                    error
                        .unread_files()
                        .iter()
                        .map(|it| it.display().to_string()),
                );
            }
            loaded => self.levels = loaded?,
        }
        Ok(object! { needs: needs, leftOut: left_out }.text())
    }

    pub fn level(&self, index: usize) -> Option<Level> {
        self.levels.get(index).cloned().map(Level)
    }
}

#[wasm_bindgen]
pub struct Level(pub(super) pixelstep_levels::Level);

#[wasm_bindgen]
impl Level {
    pub fn from_text(text: &str) -> Result<Level> {
        Ok(Self(pixelstep_levels::Level::from_text(text)?))
    }

    pub fn describe(&self) -> String {
        self.0.text()
    }

    pub fn solid(&self) -> Shape {
        Shape(self.0.solid().clone())
    }

    pub fn add_at(&self, world: &World, x: i32, y: i32) -> Result<String> {
        let route = |part: &pixelstep_levels::Part| part.route().map(|it| it.shifted((x, y)));
        for part in self.0.parts() {
            route(part).transpose()?;
        }
        let ids = self.0.add_at(&mut world.get(), (x, y))?;
        let parts = self.0.parts();
        Ok(object! { solid: ids.solid, ids: ids.parts, parts: parts }.text())
    }

    pub fn route(&self, part: usize, x: i32, y: i32) -> Result<Option<Route>> {
        let route = self.0.parts()[part].route().map(|it| it.shifted((x, y)));
        Ok(route.transpose()?.map(Route))
    }
}

#[wasm_bindgen]
pub struct Route(pub(super) pixelstep_levels::Route);

#[wasm_bindgen]
impl Route {
    #[wasm_bindgen(constructor)]
    pub fn new(stops: &[i32], speed: f32, is_loop: bool) -> Result<Route> {
        let route = if is_loop {
            pixelstep_levels::Route::looping(points(stops), speed)
        } else {
            pixelstep_levels::Route::back_and_forth(points(stops), speed)
        };
        route.map(Self).map_err(Error::from)
    }

    pub fn period(&self) -> f64 {
        self.0.period() as f64
    }

    pub fn exact_position(&self, tick: f64) -> Reply {
        reply(self.0.exact_position(tick as u64))
    }
}
