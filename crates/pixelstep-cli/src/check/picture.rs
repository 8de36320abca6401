//! The map that `check --png` writes.

use anyhow::{Result, ensure};
use pixelstep::{Point, Rect, Shape};
use pixelstep_levels::Level;
use pixelstep_sandbox::{Ink, Sandbox};

use super::findings::Finding;
use crate::map::{Key, Map};
use crate::surface::{is_steep, pixels, surface};

/// Each is judged by itself. Only noise has more than this.
const MAX_SURFACE_PIXELS: u64 = 1 << 23;
/// How far down a steep face is coloured.
const MAX_FACE: i32 = 32;

const WALKABLE: Key = Key(Ink::Lime, "walkable");
const STEEP: Key = Key(Ink::Orange, "steep");
const FINDING: Key = Key(Ink::Pink, "finding");

/// The level's surfaces, with the findings ringed and numbered.
pub(super) fn draw(level: &Level, sandbox: &Sandbox, findings: &[Finding]) -> Result<Map> {
    let (solid, surface) = (level.solid(), surface(level.solid()));
    ensure!(
        surface.pixel_count() <= MAX_SURFACE_PIXELS,
        "the level is too detailed to draw: its ground has over {MAX_SURFACE_PIXELS} px of surface"
    );
    let mut map = Map::new(level, sandbox)?;
    // A game that is seen from above has no ground to walk on.
    for at in pixels(&surface).take_while(|_| !sandbox.rules().is_top_down()) {
        if is_steep(solid, at, sandbox.rules().slope_max().into()) {
            map.ground(Rect::new(at.x, at.y, 1, face(solid, at) + 2), STEEP);
        } else {
            map.ground(Rect::new(at.x, at.y, 1, 1), WALKABLE);
        }
    }
    for (number, finding) in (1..).zip(findings) {
        map.ring(finding.at, &format!("{number}"), FINDING);
    }
    Ok(map)
}

/// How many pixels, from this one down, are bare on one side.
fn face(solid: &Shape, top: Point) -> u32 {
    let is_bare = |at: &Point| {
        solid.contains(*at) && [-1, 1].iter().any(|&dx| !solid.contains(at.offset(dx, 0)))
    };
    let column = (0..MAX_FACE).map(|dy| top.offset(0, dy));
    column.take_while(is_bare).count() as u32
}
