//! pixelstep, through its public API.

use std::collections::HashMap;

use pixelstep::{Collider, Filter, Id, Moved, Rules, Shape, World};

use crate::level::{CRATE, HEIGHT, Level, PLATFORM, Shuttle, TILE};
use crate::workload::{BODY, Contact, Mover};

#[derive(Clone, Default)]
pub struct Pixelstep {
    pub world: World,
    pub bodies: Vec<Id>,
    platforms: Vec<(Id, Shuttle)>,
    crates: Vec<Id>,
}

pub fn rect((width, height): (i32, i32)) -> Shape {
    Shape::rect(width as u32, height as u32).unwrap()
}

pub fn terrain(level: &Level) -> Shape {
    Shape::from_fn(level.width as u32, HEIGHT as u32, |x, y| {
        level.is_solid(x as i32, y as i32)
    })
    .unwrap()
}

impl Pixelstep {
    /// With a wall of its own at each end, as a game has: scenery is seldom one collider.
    pub fn on(level: &Level) -> Self {
        let wall = |x| Collider::solid(rect((1, 2 * HEIGHT))).at((x, -HEIGHT));
        Self::default().with([Collider::solid(terrain(level)), wall(-1), wall(level.width)])
    }

    /// With a collider for each tile that has any pixels.
    pub fn on_tiles(level: &Level) -> Self {
        let mut shapes = HashMap::new();
        let cells = (0..HEIGHT)
            .step_by(TILE as usize)
            .flat_map(|y| (0..level.width).step_by(TILE as usize).map(move |x| (x, y)));
        Self::default().with(cells.filter_map(|(left, top)| {
            let pixels: Vec<bool> = (0..TILE * TILE)
                .map(|pixel| level.is_solid(left + pixel % TILE, top + pixel / TILE))
                .collect();
            let side = TILE as u32;
            let shape = shapes.entry(pixels).or_insert_with_key(|pixels| {
                Shape::from_fn(side, side, |x, y| pixels[(y * side + x) as usize]).unwrap()
            });
            (shape.pixel_count() > 0).then(|| Collider::solid(shape.clone()).at((left, top)))
        }))
    }

    pub fn with(mut self, colliders: impl IntoIterator<Item = Collider>) -> Self {
        for collider in colliders {
            self.world.add(collider).unwrap();
        }
        self
    }

    pub fn with_bodies(self, spots: &[(i32, i32)], rules: Rules) -> Self {
        self.with_shaped_bodies(spots, rules, &rect(BODY))
    }

    pub fn with_shaped_bodies(mut self, spots: &[(i32, i32)], rules: Rules, shape: &Shape) -> Self {
        self.bodies = spots
            .iter()
            .map(|&spot| {
                self.world
                    .add(Collider::body(shape.clone()).at(spot).with_rules(rules))
                    .unwrap()
            })
            .collect();
        self
    }

    pub fn with_platforms(mut self, shuttles: &[Shuttle]) -> Self {
        self.platforms = shuttles
            .iter()
            .map(|&shuttle| {
                (
                    self.world
                        .add(Collider::solid(rect(PLATFORM)).at(shuttle.start))
                        .unwrap(),
                    shuttle,
                )
            })
            .collect();
        self
    }

    /// Puts them on the first of `spots` that are free.
    pub fn with_crates(mut self, count: usize, spots: &[(i32, i32)]) -> Self {
        let (shape, mut spots) = (rect(CRATE), spots.iter());
        for _ in 0..count {
            let id = self
                .world
                .add(Collider::pushable_body(shape.clone()))
                .unwrap();
            let free = spots.find(|&&spot| self.world.place_meeting(id, spot).unwrap().is_none());
            self.world
                .teleport(id, *free.expect("there is room"))
                .unwrap();
            self.crates.push(id);
        }
        self
    }

    /// The shares of moves that push a crate, and that end in a sensor.
    pub fn shares_pushing_and_sensing(self) -> [f64; 2] {
        struct Watched<'a>(Pixelstep, &'a mut [usize; 2]);
        impl Mover for Watched<'_> {
            fn move_body(&mut self, body: usize, vx: i32, vy: i32) -> Contact {
                let crates = |Pixelstep { world, crates, .. }: &Pixelstep| -> Vec<_> {
                    crates
                        .iter()
                        .map(|&id| world.position(id).unwrap())
                        .collect()
                };
                let before = crates(&self.0);
                let contact = self.0.move_body(body, vx, vy);
                let sensors = self.0.world.overlaps(self.0.bodies[body], Filter::SENSORS);
                self.1[0] += usize::from(crates(&self.0) != before);
                self.1[1] += usize::from(!sensors.unwrap().is_empty());
                contact
            }
            fn position(&self, body: usize) -> (i32, i32) {
                self.0.position(body)
            }
            fn move_platforms(&mut self, tick: usize) {
                self.0.move_platforms(tick);
            }
        }
        let (bodies, mut counts) = (self.bodies.len(), [0; 2]);
        crate::workload::play(Watched(self, &mut counts), bodies, None);
        counts.map(|count| count as f64 / (bodies * crate::workload::TICKS) as f64)
    }

    /// The share of ticks on which a body is carried or pushed.
    pub fn share_displaced(self) -> f64 {
        struct Watched<'a>(Pixelstep, &'a mut usize);
        impl Mover for Watched<'_> {
            fn move_body(&mut self, body: usize, vx: i32, vy: i32) -> Contact {
                self.0.move_body(body, vx, vy)
            }
            fn position(&self, body: usize) -> (i32, i32) {
                self.0.position(body)
            }
            fn move_platforms(&mut self, tick: usize) {
                let before: Vec<_> = (0..self.0.bodies.len())
                    .map(|body| self.position(body))
                    .collect();
                self.0.move_platforms(tick);
                *self.1 += before
                    .iter()
                    .enumerate()
                    .filter(|&(body, &was)| self.0.position(body) != was)
                    .count();
            }
        }
        let (bodies, mut displaced) = (self.bodies.len(), 0);
        crate::workload::play(Watched(self, &mut displaced), bodies, None);
        displaced as f64 / (bodies * crate::workload::TICKS) as f64
    }
}

impl From<&Moved> for Contact {
    #[inline]
    fn from(moved: &Moved) -> Self {
        Self {
            x: moved.position.x,
            wall: moved.blocked_x.is_some(),
            blocked_y: moved.blocked_y.is_some(),
        }
    }
}

impl Mover for Pixelstep {
    fn move_body(&mut self, body: usize, vx: i32, vy: i32) -> Contact {
        let moved = self
            .world
            .move_body(self.bodies[body], (vx as f32, vy as f32))
            .unwrap();
        Contact::from(&moved)
    }

    fn position(&self, body: usize) -> (i32, i32) {
        let position = self.world.position(self.bodies[body]).unwrap();
        (position.x, position.y)
    }

    fn move_platforms(&mut self, tick: usize) {
        for &(id, shuttle) in &self.platforms {
            self.world
                .move_platform(id, shuttle.velocity(tick))
                .unwrap();
        }
        for &id in &self.crates {
            self.world.move_body(id, (0, 4)).unwrap();
        }
    }
}
