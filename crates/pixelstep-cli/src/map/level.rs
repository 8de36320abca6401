//! Draws a level on its map.

use anyhow::{Result, ensure};
use pixelstep::{Kind, Point, Rect, Shape, Side};
use pixelstep_levels::{Level, Part, Route};
use pixelstep_sandbox::{Canvas, Ink, Material, Sandbox};

use super::{Key, Map};
use crate::surface::surface;

/// A level is drawn a run of pixels at a time. Only noise has more runs than this.
const MAX_RUNS: u32 = 1 << 25;

const SOLID: Key = Key(Ink::Grey, "solid");
const ONE_WAY: Key = Key(Ink::Ice, "one-way");
const SHADOW: Key = Key(Ink::Slate, "");
const LADDER: Key = Key(Ink::Clay, "ladder");
const MOVING: Key = Key(Ink::Gold, "moving");
const OBJECT: Key = Key(Canvas::MARKER, "object");
const HERO: Key = Key(Ink::White, "hero");

fn key(part: &Part, sandbox: &Sandbox) -> Key {
    match sandbox.material_of_part(part) {
        Material::Water => Key(Ink::Water, "water"),
        Material::Hazard => Key(Ink::Red, "hazard"),
        Material::Ladder => LADDER,
        Material::Lift => MOVING,
        Material::Ice => Key(Ink::Frost, "ice"),
        _ if part.kind() == Kind::Sensor => Key(Ink::Plum, "other sensor"),
        _ if part.surface_speed() != 0.0 => Key(Ink::Ochre, "belt"),
        _ if part.down() != Side::Bottom => Key(Ink::Moss, "gate"),
        Material::Plank => ONE_WAY,
        _ if part.material().is_some() => Key(Ink::Silver, "other material"),
        _ => SOLID,
    }
}

impl Map {
    pub(super) fn draw_level(&mut self, level: &Level, sandbox: &Sandbox) -> Result<()> {
        let mut parts: Vec<_> = level.parts().iter().collect();
        parts.sort_by_key(|part| (part.route().is_some(), sandbox.material_of_part(part) as u8));
        let mut runs_left = MAX_RUNS;
        // Only the top of a one-way holds anything, so the rest is a shadow behind all else.
        for part in parts.iter().filter(|part| key(part, sandbox) == ONE_WAY) {
            self.fill(part.shape(), Point::default(), SHADOW, &mut runs_left)?;
        }
        self.legend.clear();
        for part in parts {
            let origin = part
                .route()
                .map_or(Point::default(), |route| route.position(0));
            let (shape, key) = match key(part, sandbox) {
                ONE_WAY => (surface(part.shape()), ONE_WAY),
                key => (part.shape().clone(), key),
            };
            self.fill(&shape, origin, key, &mut runs_left)?;
            if let Some(route) = part.route() {
                self.draw_route(route, shape.frame());
            }
        }
        self.draw_objects(sandbox);
        self.outline(sandbox.world().collider(sandbox.body())?.frame(), HERO);
        Ok(())
    }

    fn fill(&mut self, shape: &Shape, origin: Point, key: Key, runs_left: &mut u32) -> Result<()> {
        let Rect { x, y, .. } = self.bounds;
        let in_bounds = Rect {
            x: x - origin.x,
            y: y - origin.y,
            ..self.bounds
        };
        for run in shape.row_spans_in(in_bounds) {
            ensure!(
                *runs_left > 0,
                "the level is too detailed to draw: its rows have over {MAX_RUNS} runs of pixels"
            );
            *runs_left -= 1;
            let run = Rect::new(origin.x + run.x, origin.y + run.y, run.width, 1);
            let (mut area, mut ink) = (self.rect(run), self.ink(key));
            match key {
                ONE_WAY => area.height = 2,
                LADDER if area.y % 4 >= 2 => ink = Ink::Bark,
                _ => {}
            }
            self.canvas.fill(area, ink);
        }
        Ok(())
    }

    /// The way that the platform's middle goes.
    fn draw_route(&mut self, route: &Route, platform: Rect) {
        let corners = route.points();
        let corners = corners.iter().chain(route.is_loop().then(|| &corners[0]));
        let (dx, dy) = (platform.width as i32 / 2, platform.height as i32 / 2);
        self.path(corners.map(|corner| corner.offset(dx, dy)), MOVING);
    }

    fn draw_objects(&mut self, sandbox: &Sandbox) {
        let markers: Vec<_> = (sandbox.markers().iter())
            .map(|marker| (self.rect(marker.bounds), &*marker.label))
            .collect();
        if !markers.is_empty() {
            self.ink(OBJECT);
        }
        self.canvas.markers(markers.into_iter());
    }
}
