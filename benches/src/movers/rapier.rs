//! Rapier's kinematic character controller, with a cuboid body.
//!
//! The bodies are not in Rapier's world, and its step, which moves the platforms, is not timed.

use rapier2d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier2d::prelude::*;

use crate::level::{Level, PLATFORM, Shuttle};
use crate::workload::{BODY, Contact, Mover};

/// How the ground is given to it. Which is faster depends on the scene.
#[derive(Clone, Copy)]
pub enum Scenery {
    ConvexPieces,
    Segments,
}

pub struct Rapier {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    centres: Vec<Vector>,
    platforms: Vec<(RigidBodyHandle, Shuttle)>,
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
        let centres = bodies
            .iter()
            .map(|&corner| vector(corner) + vector(BODY) / 2.0)
            .collect();
        Self {
            world,
            controller,
            centres,
            platforms,
        }
    }
}

impl Mover for Rapier {
    fn move_body(&mut self, body: usize, vx: i32, vy: i32) -> Contact {
        let (shape, wish) = (Cuboid::new(vector(BODY) / 2.0), vector((vx, vy)));
        let (mut wall, mut ceiling) = (false, false);
        let pose = Pose::from_translation(self.centres[body]);
        let moved = self.controller.move_shape(
            1.0,
            &self.world.query_pipeline(),
            &shape,
            &pose,
            wish,
            |collision| {
                wall |= collision.hit.normal1.x * wish.x.signum() < -0.95;
                ceiling |= collision.hit.normal1.y > 0.95;
            },
        );
        self.centres[body] += moved.translation;
        Contact {
            x: self.position(body).0,
            wall,
            blocked_y: if vy < 0 { ceiling } else { moved.grounded },
        }
    }

    fn position(&self, body: usize) -> (i32, i32) {
        let corner = self.centres[body] - vector(BODY) / 2.0;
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
