//! Rapier's kinematic character controller, with a cuboid body.
//!
//! The bodies are not in Rapier's world. In the made-up scenes its step, which moves the platforms,
//! is not timed.

use pixelstep_benches::{Extras, Loaded};
use rapier2d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier2d::prelude::*;

use crate::figures::Figures;
use crate::level::{Level, PLATFORM, Shuttle};
use crate::workload::{BODY, Contact, Mover};

const ONE_WAY: u128 = 1;

/// How the ground is given to it. Which is faster depends on the scene.
#[derive(Clone, Copy)]
pub enum Scenery {
    ConvexPieces,
    Segments,
}

pub struct Rapier {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    /// Of a body's size.
    half: Vector,
    centres: Vec<Vector>,
    platforms: Vec<(RigidBodyHandle, Shuttle)>,
    has_one_ways: bool,
    extras: Extras,
    lifts: Vec<RigidBodyHandle>,
    crates: Vec<RigidBodyHandle>,
}

fn vector((x, y): (i32, i32)) -> Vector {
    Vector::new(x as f32, y as f32)
}

impl Rapier {
    pub fn new(
        level: &Level,
        scenery: Scenery,
        bodies: &[(i32, i32)],
        shuttles: &[Shuttle],
    ) -> Self {
        let mut world = PhysicsWorld::new();
        world.integration_parameters.dt = 1.0;
        for piece in &level.pieces {
            let corners = [
                piece.left,
                piece.right,
                (piece.right.0, piece.bottom),
                (piece.left.0, piece.bottom),
            ]
            .map(vector);
            let is_flat = piece.left.1 == piece.right.1;
            let is_wall = piece.left.1 % 256 == 0;
            let half = (corners[2] - corners[0]) / 2.0;
            let collider = match scenery {
                Scenery::Segments if !is_wall => ColliderBuilder::segment(corners[0], corners[1]),
                _ if is_flat => {
                    ColliderBuilder::cuboid(half.x, half.y).translation(corners[0] + half)
                }
                _ => ColliderBuilder::convex_hull(&corners).expect("pieces are convex"),
            };
            world.insert_collider(collider, None);
        }
        let half = vector(PLATFORM) / 2.0;
        let platforms = shuttles.iter().map(|&shuttle| {
            let body = RigidBodyBuilder::kinematic_velocity_based()
                .translation(vector(shuttle.start) + half);
            (
                world
                    .insert(body, ColliderBuilder::cuboid(half.x, half.y))
                    .0,
                shuttle,
            )
        });
        let platforms = platforms.collect();
        Self {
            platforms,
            ..Self::in_world(world, BODY, bodies)
        }
    }

    /// In a loaded level, without its sensors.
    pub fn in_level(
        figures: &Figures,
        scenery: Scenery,
        size: (i32, i32),
        bodies: &[(i32, i32)],
    ) -> Self {
        let mut world = PhysicsWorld::new();
        let segment =
            |&[from, to]: &[(i32, i32); 2]| ColliderBuilder::segment(vector(from), vector(to));
        let cuboid = |&[from, to]: &[(i32, i32); 2]| {
            let half = (vector(to) - vector(from)) / 2.0;
            ColliderBuilder::cuboid(half.x, half.y).translation(vector(from) + half)
        };
        let solids: Vec<_> = match scenery {
            Scenery::Segments => figures.outline.iter().map(segment).collect(),
            Scenery::ConvexPieces => figures.boxes.iter().map(cuboid).collect(),
        };
        let one_ways = figures
            .one_ways
            .iter()
            .map(|top| segment(top).user_data(ONE_WAY));
        for collider in solids.into_iter().chain(one_ways) {
            world.insert_collider(collider, None);
        }
        let mut rapier = Self::in_world(world, size, bodies);
        rapier.has_one_ways = !figures.one_ways.is_empty();
        rapier
    }

    fn in_world(mut world: PhysicsWorld, size: (i32, i32), bodies: &[(i32, i32)]) -> Self {
        world.step();
        let controller = KinematicCharacterController {
            up: -Vector::Y,
            offset: CharacterLength::Absolute(0.1),
            autostep: Some(CharacterAutostep {
                max_height: CharacterLength::Absolute(2.0),
                min_width: CharacterLength::Absolute(1.0),
                include_dynamic_bodies: false,
            }),
            snap_to_ground: Some(CharacterLength::Absolute(8.0)),
            max_slope_climb_angle: 65f32.to_radians(),
            min_slope_slide_angle: 65f32.to_radians(),
            ..Default::default()
        };
        let half = vector(size) / 2.0;
        Self {
            world,
            controller,
            half,
            centres: bodies.iter().map(|&corner| vector(corner) + half).collect(),
            platforms: Vec::new(),
            has_one_ways: false,
            extras: Extras::default(),
            lifts: Vec::new(),
            crates: Vec::new(),
        }
    }

    /// Gives it the same coins, lifts and crates. It has nothing like the digging.
    pub fn with_extras(mut self, loaded: &Loaded) -> Self {
        let (extras, world) = (&loaded.extras, &mut self.world);
        let centre_and_half = |&id| {
            let frame = loaded.world.collider(id).unwrap().frame();
            let half = vector((frame.width as i32, frame.height as i32)) / 2.0;
            (vector((frame.x, frame.y)) + half, half)
        };
        for (centre, half) in extras.coins.iter().map(centre_and_half) {
            let coin = ColliderBuilder::cuboid(half.x, half.y).sensor(true);
            world.insert_collider(coin.translation(centre), None);
        }
        for (centre, half) in extras.lifts.iter().map(centre_and_half) {
            let body = RigidBodyBuilder::kinematic_velocity_based().translation(centre);
            let top = ColliderBuilder::segment(-half, Vector::new(half.x, -half.y));
            self.lifts
                .push(world.insert(body, top.user_data(ONE_WAY)).0);
            self.has_one_ways = true;
        }
        for (centre, half) in extras.crates.iter().map(centre_and_half) {
            let body = RigidBodyBuilder::dynamic()
                .lock_rotations()
                .translation(centre);
            let shape = ColliderBuilder::cuboid(half.x, half.y);
            self.crates.push(world.insert(body, shape).0);
        }
        world.integration_parameters.dt = 1.0;
        world.integration_parameters.length_unit = 2.0 * self.half.y;
        world.gravity = Vector::from(extras.crate_velocity()) / 12.0;
        world.step();
        self.extras = extras.clone();
        self
    }

    /// Its step is what moves its lifts and crates.
    pub fn play_extras(&mut self, tick: usize) {
        for &lift in &self.lifts {
            self.world.bodies[lift].set_linvel(self.extras.lift_velocity(tick).into(), true);
        }
        if !(self.lifts.is_empty() && self.crates.is_empty()) {
            self.world.step();
        }
    }

    /// A little high, since a straightened slope can be a pixel above its pixels.
    pub fn put(&mut self, body: usize, corner: (i32, i32)) {
        self.centres[body] = vector(corner) + self.half - 1.1 * Vector::Y;
    }

    pub fn move_by(&mut self, body: usize, (vx, vy): (f32, f32)) -> Contact {
        let (centre, half, wish) = (self.centres[body], self.half, Vector::new(vx, vy));
        let blocks = |_, collider: &Collider| {
            collider.user_data != ONE_WAY || vy >= 0.0 && is_below_feet(collider, centre, half)
        };
        let mut filter = QueryFilter::default().exclude_sensors();
        if self.has_one_ways {
            filter = filter.predicate(&blocks);
        }
        let (mut wall, mut ceiling, mut pushed) = (false, false, None);
        let moved = self.controller.move_shape(
            1.0,
            &self.world.query_pipeline_with_filter(filter),
            &Cuboid::new(half),
            &Pose::from_translation(centre),
            wish,
            |collision| {
                let is_ahead = collision.hit.normal1.x * wish.x.signum() < -0.95;
                let parent = self.world.colliders[collision.handle].parent();
                match parent.filter(|body| is_ahead && self.crates.contains(body)) {
                    None => wall |= is_ahead,
                    body => pushed = body,
                }
                ceiling |= collision.hit.normal1.y > 0.95;
            },
        );
        self.centres[body] += moved.translation;
        if let Some(pushed) = pushed {
            // The cheapest way to push. A crate that did not take the last push is a wall.
            let pushed = &mut self.world.bodies[pushed];
            wall |= !pushed.is_sleeping() && pushed.linvel().x * vx <= 0.0;
            pushed.set_linvel(Vector::new(vx, pushed.linvel().y), true);
        }
        if !self.extras.coins.is_empty() {
            let sensors = QueryFilter::default().exclude_solids();
            let (at, shape) = (
                Pose::from_translation(self.centres[body]),
                Cuboid::new(half),
            );
            let sensors = self.world.query_pipeline_with_filter(sensors);
            std::hint::black_box(sensors.intersect_shape(at, &shape).count());
        }
        Contact {
            x: self.position(body).0,
            wall,
            blocked_y: if vy < 0.0 { ceiling } else { moved.grounded },
        }
    }
}

/// The controller has no one-ways, so a game hides those that the body is not above.
fn is_below_feet(one_way: &Collider, centre: Vector, half: Vector) -> bool {
    let Segment { a, b } = *one_way.shape().as_segment().expect("one-ways are segments");
    let [a, b] = [a, b].map(|end| end + one_way.translation());
    let top_at = |x: f32| a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x)).clamp(0.0, 1.0);
    centre.y + half.y <= top_at(centre.x - half.x).min(top_at(centre.x + half.x)) + 0.5
}

impl Mover for Rapier {
    fn move_body(&mut self, body: usize, vx: i32, vy: i32) -> Contact {
        self.move_by(body, (vx as f32, vy as f32))
    }

    fn position(&self, body: usize) -> (i32, i32) {
        let corner = self.centres[body] - self.half;
        (corner.x as i32, corner.y as i32)
    }

    fn untimed(&mut self, tick: usize) {
        for &(handle, shuttle) in &self.platforms {
            self.world.bodies[handle].set_linvel(shuttle.velocity(tick).into(), true);
        }
        if !self.platforms.is_empty() {
            self.world.step();
        }
    }
}
