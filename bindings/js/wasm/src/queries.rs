//! The world's queries.

use pixelstep::{Filter, Point, RayHit, Rect, ShapeHit};
use wasm_bindgen::prelude::*;

use crate::reply::{Reply, reply};
use crate::shape::Shape;
use crate::values::{KINDS, Result, SIDES, id};
use crate::world::World;

/// From a bit for each kind, the layers, and then the ids to leave out.
fn filter(row: &[f64]) -> Result<Filter> {
    let mut kinds = KINDS.to_vec();
    let mut bits = (0..).map(|bit| row[0] as u32 >> bit & 1);
    kinds.retain(|_| bits.next() == Some(1));
    let filter = Filter::kinds(&kinds).with_layers(row[1] as u32);
    (row[2..].iter()).try_fold(filter, |filter, &it| Ok(filter.excluding([id(it)?])?))
}

#[wasm_bindgen]
impl World {
    pub fn position(&self, it: f64) -> Reply {
        reply(self.get().position(id(it)?)?)
    }

    pub fn exact_position(&self, it: f64) -> Reply {
        reply(self.get().exact_position(id(it)?)?)
    }

    pub fn velocity(&self, it: f64) -> Reply {
        reply(self.get().velocity(id(it)?)?)
    }

    pub fn angle(&self, it: f64) -> Result<f32> {
        Ok(self.get().angle(id(it)?)?)
    }

    pub fn floor(&self, it: f64) -> Reply {
        reply(self.get().floor(id(it)?)?)
    }

    pub fn floor_at(&self, it: f64, x: i32, y: i32) -> Reply {
        reply(self.get().floor_at(id(it)?, (x, y))?)
    }

    pub fn floor_slope(&self, it: f64) -> Reply {
        reply(self.get().floor_slope(id(it)?)?)
    }

    pub fn floor_tangent(&self, it: f64) -> Reply {
        reply(self.get().ghost(id(it)?)?.floor_tangent())
    }

    pub fn floor_velocity(&self, it: f64) -> Reply {
        reply(self.get().floor_velocity(id(it)?)?)
    }

    pub fn place_meeting(&self, it: f64, x: i32, y: i32) -> Reply {
        reply(self.get().place_meeting(id(it)?, (x, y))?)
    }

    pub fn overlaps(&self, it: f64, only: &[f64]) -> Reply {
        reply(self.get().overlaps(id(it)?, filter(only)?)?)
    }

    pub fn overlaps_point(&self, x: i32, y: i32, only: &[f64]) -> Reply {
        reply(self.get().overlaps_point((x, y), filter(only)?)?)
    }

    pub fn overlaps_rect(&self, x: i32, y: i32, width: u32, height: u32, only: &[f64]) -> Reply {
        let rect = Rect::new(x, y, width, height);
        reply(self.get().overlaps_rect(rect, filter(only)?)?)
    }

    pub fn overlaps_shape(&self, shape: &Shape, x: i32, y: i32, only: &[f64]) -> Reply {
        reply(self.get().overlaps_shape(&shape.0, (x, y), filter(only)?)?)
    }

    pub fn cast_ray(&self, x: i32, y: i32, to_x: i32, to_y: i32, only: &[f64]) -> Reply {
        reply(self.get().cast_ray((x, y), (to_x, to_y), filter(only)?)?)
    }

    pub fn cast_ray_all(&self, x: i32, y: i32, to_x: i32, to_y: i32, only: &[f64]) -> Reply {
        let only = filter(only)?;
        reply(self.get().cast_ray_all((x, y), (to_x, to_y), only)?)
    }

    pub fn cast_shape(
        &self,
        shape: &Shape,
        x: i32,
        y: i32,
        to_x: i32,
        to_y: i32,
        only: &[f64],
    ) -> Reply {
        let only = filter(only)?;
        reply(
            self.get()
                .cast_shape(&shape.0, (x, y), (to_x, to_y), only)?,
        )
    }

    pub fn contact(&self, it: f64, side: usize) -> Reply {
        reply(self.get().contact(id(it)?, SIDES[side])?)
    }

    pub fn ray_contact(&self, it: f64, x: i32, y: i32, face: Option<usize>, only: &[f64]) -> Reply {
        let hit = RayHit::new(id(it)?, Point::new(x, y), face.map(|it| SIDES[it]));
        reply(self.get().ray_contact(hit, filter(only)?)?)
    }

    pub fn shape_contact(
        &self,
        shape: &Shape,
        it: f64,
        x: i32,
        y: i32,
        face: Option<usize>,
        only: &[f64],
    ) -> Reply {
        let hit = ShapeHit::new(id(it)?, Point::new(x, y), face.map(|it| SIDES[it]));
        reply(self.get().shape_contact(&shape.0, hit, filter(only)?)?)
    }
}
