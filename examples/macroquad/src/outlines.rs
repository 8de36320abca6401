//! Draws any world from its colliders' outlines. Copy this file for a debug view of your own game.

use std::collections::HashMap;

use macroquad::prelude::{Color, draw_rectangle};
use pixelstep::{Collider, Id, Point, Shape, World};

/// In screen pixels.
const THICKNESS: f32 = 2.0;

/// Each collider's outline, and the shape that it was traced from.
#[derive(Default)]
pub struct Outlines(HashMap<Id, (Shape, Vec<Vec<Point>>)>);

impl Outlines {
    /// `zoom` is how many screen pixels a world pixel is across.
    pub fn draw(&mut self, world: &World, zoom: f32, color: impl Fn(Id, &Collider) -> Color) {
        self.0.retain(|&id, _| world.collider(id).is_ok());
        for (id, collider) in world.colliders() {
            let (color, position) = (color(id, collider), collider.position());
            for corners in self.of(id, collider.shape()) {
                let next = corners.iter().cycle().skip(1);
                for (&from, &to) in corners.iter().zip(next) {
                    draw_edge(position + from, position + to, zoom, color);
                }
            }
        }
    }

    /// Traces a shape again only when it has changed. Comparing shapes is cheap.
    fn of(&mut self, id: Id, shape: &Shape) -> &[Vec<Point>] {
        if self.0.get(&id).is_none_or(|(traced, _)| traced != shape) {
            self.0.insert(id, (shape.clone(), shape.outline()));
        }
        &self.0[&id].1
    }
}

/// An edge runs between pixels, so it is level or upright. As a rectangle, it has square corners.
fn draw_edge(from: Point, to: Point, zoom: f32, color: Color) {
    let start = |a: i32, b: i32| a.min(b) as f32 * zoom - THICKNESS / 2.0;
    let length = |a: i32, b: i32| a.abs_diff(b) as f32 * zoom + THICKNESS;
    let (x, y) = (start(from.x, to.x), start(from.y, to.y));
    draw_rectangle(x, y, length(from.x, to.x), length(from.y, to.y), color);
}
