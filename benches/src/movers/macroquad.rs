//! `macroquad-platformer`, which has whole tiles and no slopes.

use macroquad::math::vec2;
use macroquad_platformer::{Actor, Tile, World};

use crate::level::{HEIGHT, Level, TILE};
use crate::workload::{BODY, Contact, Mover};

pub struct Macroquad {
    world: World,
    actors: Vec<Actor>,
}

impl Macroquad {
    pub fn new(level: &Level, bodies: &[(i32, i32)]) -> Self {
        let columns = level.width / TILE;
        let is_solid = |cell| level.is_solid(cell % columns * TILE, cell / columns * TILE);
        let tiles = (0..columns * HEIGHT / TILE).map(|cell| {
            if is_solid(cell) {
                Tile::Solid
            } else {
                Tile::Empty
            }
        });
        let mut world = World::new();
        world.add_static_tiled_layer(
            tiles.collect(),
            TILE as f32,
            TILE as f32,
            columns as usize,
            1,
        );
        let actors = bodies
            .iter()
            .map(|&(x, y)| world.add_actor(vec2(x as f32, y as f32), BODY.0, BODY.1))
            .collect();
        Self { world, actors }
    }
}

impl Mover for Macroquad {
    fn move_body(&mut self, body: usize, vx: i32, vy: i32) -> Contact {
        let blocked_y = !self.world.move_v(self.actors[body], vy as f32);
        let wall = !self.world.move_h(self.actors[body], vx as f32);
        Contact {
            x: self.position(body).0,
            wall,
            blocked_y,
        }
    }

    fn position(&self, body: usize) -> (i32, i32) {
        self.world.actor_pos(self.actors[body]).as_ivec2().into()
    }
}
