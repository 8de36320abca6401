//! Searches, and enemies that find their way.

use pixelstep::{Id, Input, Rect};
use pixelstep_reach::Budget;
use wasm_bindgen::prelude::*;

use super::json::{Json, object};
use super::level::Route;
use super::stage::Stage;
use crate::controller::Controller;
use crate::reply::{Reply, reply};
use crate::values::{Result, id};
use crate::world::World;

fn ids(numbers: &[f64]) -> Result<Vec<Id>> {
    numbers.iter().copied().map(id).collect()
}

/// Each `with_` call uses it up, as in Rust.
#[wasm_bindgen]
pub struct Search(pixelstep_reach::Search);

#[wasm_bindgen]
impl Search {
    #[wasm_bindgen(constructor)]
    pub fn new(world: &World, controller: &Controller) -> Result<Search> {
        controller.with(|it| Self(pixelstep_reach::Search::new(&world.get(), it)))
    }

    pub fn on_stage(stage: &Stage, hero: usize) -> Result<Search> {
        Ok(Self(pixelstep_reach::Search::on_stage(
            &stage.0.borrow(),
            hero,
        )?))
    }

    pub fn with_sensors(self, hazards: &[f64], checkpoints: &[f64]) -> Result<Search> {
        let search = self.0.with_hazards(ids(hazards)?);
        Ok(Self(search.with_checkpoints(ids(checkpoints)?)))
    }

    pub fn with_lock(self, lock: f64, keys: &[f64]) -> Result<Search> {
        Ok(Self(self.0.with_lock(id(lock)?, ids(keys)?)))
    }

    pub fn with_platform(self, it: f64, route: &Route) -> Result<Search> {
        let (period, route) = (route.0.period(), route.0.clone());
        let position = move |tick| route.exact_position(tick);
        Ok(Self(self.0.with_platform(id(it)?, period, position)))
    }

    pub fn with_bounds(self, x: i32, y: i32, width: u32, height: u32) -> Search {
        Self(self.0.with_bounds(Rect::new(x, y, width, height)))
    }

    pub fn with_tick(self, tick: f64) -> Search {
        Self(self.0.with_tick(tick as u64))
    }

    pub fn with_goal(self, x: i32, y: i32) -> Search {
        Self(self.0.with_goal((x, y)))
    }

    pub fn with_exit(self, x: i32, y: i32) -> Search {
        Self(self.0.with_exit((x, y)))
    }

    pub fn with_effort(
        self,
        ticks: Option<f64>,
        megabytes: Option<u32>,
        air_control: bool,
    ) -> Search {
        let usual = Budget::default();
        let budget = (usual.with_ticks(ticks.map_or(usual.ticks(), |it| it as u64)))
            .with_megabytes(megabytes.unwrap_or(usual.megabytes()));
        Self(self.0.with_budget(budget).with_air_control(air_control))
    }

    pub fn start(&self) -> Result<Exploration> {
        Ok(Exploration(self.0.start()?))
    }

    pub fn graph(&self) -> Result<Graph> {
        Ok(Graph(self.0.graph()?))
    }
}

#[wasm_bindgen]
pub struct Exploration(pixelstep_reach::Exploration);

#[wasm_bindgen]
impl Exploration {
    pub fn step(&mut self) -> bool {
        self.0.step()
    }

    pub fn progress(&self) -> f32 {
        self.0.progress()
    }

    pub fn finish(self) -> String {
        let reach = self.0.finish();
        let goals = Vec::from_iter(reach.goals().iter().enumerate().map(|(index, goal)| {
            let route = reach.route(index);
            object! {
                x: goal.pixel.x, y: goal.pixel.y, nearest: reach.nearest(goal.pixel),
                route: route.map(|it| Vec::from_iter(it.into_iter().map(Input::to_bits))),
            }
        }));
        let all = object! {
            goals: goals, keys: reach.keys(), ground: Vec::from_iter(reach.ground()),
            traps: reach.traps(), isComplete: reach.is_complete(), ticksPlayed: reach.ticks_played(),
        };
        all.text()
    }
}

#[wasm_bindgen]
pub struct Graph(pixelstep_reach::Graph);

#[wasm_bindgen]
impl Graph {
    pub fn path(&self, x: i32, y: i32, to_x: i32, to_y: i32) -> String {
        self.0.path((x, y), (to_x, to_y)).text()
    }

    pub fn best_start(&self) -> Reply {
        reply(self.0.best_start())
    }

    pub fn is_complete(&self) -> bool {
        self.0.is_complete()
    }
}

#[wasm_bindgen]
pub struct Follower(pixelstep_reach::Follower);

#[wasm_bindgen]
impl Follower {
    #[wasm_bindgen(constructor)]
    pub fn new(budget: Option<u32>) -> Follower {
        let usual = pixelstep_reach::Follower::new();
        Self(
            budget
                .into_iter()
                .fold(usual, pixelstep_reach::Follower::with_budget),
        )
    }

    pub fn copy(&self) -> Follower {
        Self(self.0.clone())
    }

    pub fn input(
        &mut self,
        graph: &Graph,
        world: &World,
        controller: &Controller,
        x: i32,
        y: i32,
        tick: f64,
    ) -> Result<u32> {
        let steer = |it: &mut pixelstep::Controller| {
            self.0
                .input(&graph.0, &world.get(), it, (x, y), tick as u64)
        };
        Ok(controller.with(steer)??.to_bits())
    }

    pub fn has_arrived(&self) -> bool {
        self.0.has_arrived()
    }
}
