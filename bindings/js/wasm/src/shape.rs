//! Shapes.

use pixelstep::Rect;
use wasm_bindgen::prelude::*;

use crate::reply::{Reply, reply};
use crate::values::{Error, Result, points};

#[wasm_bindgen]
pub struct Shape(pub(crate) pixelstep::Shape);

#[wasm_bindgen]
impl Shape {
    pub fn rect(width: u32, height: u32) -> Result<Shape> {
        Ok(Self(pixelstep::Shape::rect(width, height)?))
    }

    pub fn empty(width: u32, height: u32) -> Result<Shape> {
        Ok(Self(pixelstep::Shape::empty(width, height)?))
    }

    pub fn ellipse(width: u32, height: u32) -> Result<Shape> {
        Ok(Self(pixelstep::Shape::ellipse(width, height)?))
    }

    pub fn polygon(corners: &[i32]) -> Result<Shape> {
        Ok(Self(pixelstep::Shape::polygon(&points(corners))?))
    }

    pub fn from_text(text: &str) -> Result<Shape> {
        Ok(Self(pixelstep::Shape::from_text(text)?))
    }

    pub fn from_alpha(width: u32, height: u32, alpha: &[u8]) -> Result<Shape> {
        let shape = pixelstep_bindings::shape_from_alpha(width, height, alpha)?;
        Ok(Self(shape))
    }

    pub fn frame(&self) -> Reply {
        reply(self.0.frame())
    }

    pub fn bounds(&self) -> Reply {
        reply(self.0.bounds())
    }

    pub fn pixel_count(&self) -> f64 {
        self.0.pixel_count() as f64
    }

    pub fn contains(&self, x: i32, y: i32) -> bool {
        self.0.contains((x, y))
    }

    pub fn copy(&self) -> Shape {
        Self(self.0.clone())
    }

    pub fn with_origin(&self, x: i32, y: i32) -> Result<Shape> {
        Ok(Self(self.0.clone().with_origin((x, y))?))
    }

    pub fn flipped_x(&self) -> Shape {
        Self(self.0.flipped_x())
    }

    pub fn flipped_y(&self) -> Shape {
        Self(self.0.flipped_y())
    }

    pub fn rotated(&self, degrees: f32) -> Result<Shape> {
        Ok(Self(self.0.rotated(degrees)?))
    }

    pub fn fill(&mut self, brush: &Shape, x: i32, y: i32) -> f64 {
        self.0.fill(&brush.0, (x, y)) as f64
    }

    pub fn carve(&mut self, brush: &Shape, x: i32, y: i32) -> f64 {
        self.0.carve(&brush.0, (x, y)) as f64
    }

    pub fn row_spans_in(&self, x: i32, y: i32, width: u32, height: u32) -> Reply {
        let area = Rect::new(x, y, width, height);
        reply(Vec::from_iter(self.0.row_spans_in(area)))
    }

    pub fn outline(&self) -> Reply {
        reply(self.0.outline())
    }

    /// Only to take it to the other module.
    pub fn save(&self) -> Result<Vec<u8>> {
        let mut world = pixelstep::World::new();
        world.add(pixelstep::Collider::solid(self.0.clone()))?;
        Ok(pixelstep_bindings::save(&world, &[])?)
    }

    pub fn load(bytes: &[u8]) -> Result<Shape> {
        let world = pixelstep_bindings::load(bytes)?.world;
        let first = world.colliders().next();
        (first.map(|(_, it)| Self(it.shape().clone()))).ok_or_else(|| Error::new("no shape"))
    }
}
