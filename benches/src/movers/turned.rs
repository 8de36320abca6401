//! pixelstep in a level that is upside down or on its side.

use pixelstep::{Collider, Id, Point, Shape, Side, World};

use super::pixelstep::Pixelstep;
use crate::workload::{Contact, Mover};

#[derive(Clone)]
pub struct Turned {
    world: World,
    bodies: Vec<Id>,
    /// Whether down is `Right`. If not, it is `Top`.
    is_sideways: bool,
}

impl Turned {
    pub fn new(upright: &Pixelstep, is_sideways: bool) -> Self {
        let mut world = World::new();
        for (_, collider) in upright.world.colliders() {
            let (shape, Point { x, y }) = (collider.shape(), collider.position());
            let (shape, at, down) = if is_sideways {
                let has_pixel = |x, y| shape.contains((y as i32, x as i32));
                let shape = Shape::from_fn(shape.height(), shape.width(), has_pixel);
                (shape.unwrap(), (y, x), Side::Right)
            } else {
                (
                    shape.clone().with_origin((0, 0)).unwrap().flipped_y(),
                    (x, -y),
                    Side::Top,
                )
            };
            world
                .add(Collider::new(collider.kind(), shape).at(at).with_down(down))
                .unwrap();
        }
        Self {
            world,
            bodies: upright.bodies.clone(),
            is_sideways,
        }
    }

    /// From the upright level's axes to this one's, or back.
    #[inline]
    fn turn(&self, x: i32, y: i32) -> (i32, i32) {
        if self.is_sideways { (y, x) } else { (x, -y) }
    }
}

impl Mover for Turned {
    fn move_body(&mut self, body: usize, vx: i32, vy: i32) -> Contact {
        let (vx, vy) = self.turn(vx, vy);
        let moved = self
            .world
            .move_body(self.bodies[body], (vx as f32, vy as f32))
            .unwrap();
        if !self.is_sideways {
            return Contact::from(&moved);
        }
        Contact {
            x: moved.position.y,
            wall: moved.blocked_y.is_some(),
            blocked_y: moved.blocked_x.is_some(),
        }
    }

    fn position(&self, body: usize) -> (i32, i32) {
        let Point { x, y } = self.world.position(self.bodies[body]).unwrap();
        self.turn(x, y)
    }
}
