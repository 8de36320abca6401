//! What will go wrong in a level.

use std::collections::BTreeMap;
use std::fmt;

use pixelstep::{Collider, Error, Id, Point, Rect, Shape, World};
use pixelstep_levels::Level;
use pixelstep_sandbox::Sandbox;
use pixelstep_stage::Character;

use crate::surface::{Onward, onward, pixels, surface};
use crate::terminal::counted;

/// How far the hero must be able to walk on both sides of a step, in pixels. With less, the step
/// is part of a steep face.
const WALKWAY: i32 = 3;

/// The findings past this many are only counted.
const MAX_LISTED: usize = 10_000;
/// How much the search for snags may do. Looking at a pixel is 1, and trying a step is `STEP_COST`
/// for each 8x12 px of the hero.
const BUDGET: u64 = 1 << 25;
const STEP_COST: u64 = 24;
/// How many rows above a surface are checked in bulk for the hero's room.
const BULK_HEADROOM: i32 = 8;

pub(super) struct Findings {
    /// The spawn's finding first, and then the snags from left to right.
    pub(super) listed: Vec<Finding>,
    /// With those that are not listed.
    pub(super) count: usize,
    /// The row at which the search for snags ran out of its budget.
    pub(super) stopped_at: Option<i32>,
}

#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub(super) at: Point,
    pub(super) kind: Kind,
    /// In how many more places the same thing is, at the same spot of a tile.
    pub(super) repeats: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    SpawnInWall,
    /// A step that stops a hero going in `direction`, 1 or -1. It is at the step's top corner.
    Snag {
        height: i32,
        direction: i32,
    },
}

impl Kind {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::SpawnInWall => "spawn_in_wall",
            Self::Snag { .. } => "snag",
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Point { x, y } = self.at;
        match self.kind {
            Kind::SpawnInWall => write!(f, "the spawn at {x},{y} is inside a wall"),
            Kind::Snag { height, direction } => {
                let way = if direction < 0 { "left" } else { "right" };
                write!(
                    f,
                    "snag at {x},{y}: a step of {height} px stops a hero walking {way}"
                )?;
                match self.repeats {
                    0 => Ok(()),
                    more => write!(
                        f,
                        ", and at the same spot of {}",
                        counted(more, "more tile")
                    ),
                }
            }
        }
    }
}

pub(super) fn find(level: &Level, sandbox: &Sandbox) -> Result<Findings, Error> {
    let mut listed = Vec::new();
    let stopped_at = Probe::new(level, sandbox.hero())?.find_snags(level.solid(), &mut listed)?;
    listed.sort_by_key(|finding| (finding.at.x, finding.at.y));
    if let Some(tile) = level.tile_size() {
        listed = fold(listed, tile as i32);
    }
    if let Some(at) = sandbox.buried_spawn() {
        let kind = Kind::SpawnInWall;
        listed.insert(
            0,
            Finding {
                at,
                kind,
                repeats: 0,
            },
        );
    }
    let count = listed.len();
    listed.truncate(MAX_LISTED);
    Ok(Findings {
        listed,
        count,
        stopped_at,
    })
}

/// A fault in one tile is wherever that tile is, and is mended once.
fn fold(findings: Vec<Finding>, tile: i32) -> Vec<Finding> {
    let (mut folded, mut known) = (Vec::<Finding>::new(), BTreeMap::new());
    for finding in findings {
        let spot = [finding.at.x, finding.at.y].map(|n| n.rem_euclid(tile));
        let index = *known.entry((spot, finding.kind)).or_insert(folded.len());
        match folded.get_mut(index) {
            Some(first) => first.repeats += 1,
            None => folded.push(finding),
        }
    }
    folded
}

/// The hero alone in what does not move, to try things out with the real rules.
struct Probe {
    world: World,
    body: Id,
    shape: Shape,
    /// The first and the last column of the hero's lowest row.
    feet: [i32; 2],
    /// The tallest step that the hero takes.
    reach: i32,
    /// The tallest step that looks as if it should.
    tallest_snag: i32,
}

impl Probe {
    fn new(level: &Level, hero: &Character) -> Result<Self, Error> {
        let mut world = World::new();
        for part in level.parts().iter().filter(|part| part.route().is_none()) {
            world.add(part.collider())?;
        }
        let rules = hero.rules.with_uphill_cost(0.0).with_slide_steep(false);
        let shape = hero.shape.clone();
        let body = world.add(Collider::body(shape.clone()).with_rules(rules))?;
        let soles = shape.row_spans().filter(|span| span.y == -1);
        let soles = soles.reduce(Rect::union).unwrap_or(shape.frame());
        let reach = i32::from(rules.slope_max().max(rules.step_max()));
        // A step of a whole tile is meant to be jumped.
        let under_a_tile = level.tile_size().map_or(i32::MAX, |tile| tile as i32 - 1);
        let tallest_snag = (reach + (hero.height() as i32 / 3).max(2)).min(under_a_tile);
        Ok(Self {
            world,
            body,
            shape,
            feet: [soles.x, soles.right() - 1],
            reach,
            tallest_snag,
        })
    }

    /// Goes down the level, and returns the row at which it stopped if the budget ran out.
    fn find_snags(
        &mut self,
        solid: &Shape,
        found: &mut Vec<Finding>,
    ) -> Result<Option<i32>, Error> {
        let hero_area = u64::from(self.shape.width() * self.shape.height());
        let (mut spent, step_cost) = (0, STEP_COST * hero_area.div_ceil(8 * 12));
        for at in pixels(&self.roomy_surface(solid)) {
            spent += self.reach as u64 + 1;
            if spent > BUDGET {
                return Ok(Some(at.y));
            }
            for direction in [-1, 1] {
                if onward(solid, at, -direction, self.reach) != Onward::Drop {
                    continue;
                }
                spent += step_cost;
                if let Some(height) = self.snag(at, direction)? {
                    let kind = Kind::Snag { height, direction };
                    found.push(Finding {
                        at,
                        kind,
                        repeats: 0,
                    });
                }
            }
        }
        Ok(None)
    }

    /// The surface, less most of what has no room for the hero above it.
    fn roomy_surface(&self, solid: &Shape) -> Shape {
        let is_filled = |up: &i32| self.feet.iter().all(|&x| self.shape.contains((x, -up)));
        let mut surface = surface(solid);
        for up in (2..=BULK_HEADROOM).filter(is_filled) {
            surface.carve(solid, (0, up));
        }
        surface
    }

    fn fits(&self, feet: Point) -> Result<bool, Error> {
        Ok(self.world.place_meeting(self.body, feet)?.is_none())
    }

    /// The height of the step whose top corner is `corner`, if it is a snag.
    fn snag(&mut self, corner: Point, direction: i32) -> Result<Option<i32>, Error> {
        let frame = self.shape.frame();
        let (front, toe) = if direction > 0 {
            (frame.right() - 1, self.feet[1])
        } else {
            (frame.x, self.feet[0])
        };
        let (on_top, beside) = (corner.offset(-toe, 0), corner.offset(-front - direction, 0));
        for height in 0..=self.tallest_snag {
            let below = beside.offset(0, height);
            if !self.fits(below)? {
                break;
            }
            if self.world.floor_at(self.body, below)?.is_some() {
                let is_snag = height > self.reach
                    && self.fits(on_top)?
                    && self.can_walk(on_top, direction * WALKWAY)?
                    && self.can_walk(below, -direction * WALKWAY)?
                    // A round hero rolls over some steps.
                    && (front == toe || !self.can_walk(below, front - toe + direction)?);
                return Ok(is_snag.then_some(height));
            }
        }
        Ok(None)
    }

    fn can_walk(&mut self, feet: Point, dx: i32) -> Result<bool, Error> {
        self.world.teleport(self.body, feet)?;
        let moved = self.world.move_body(self.body, (dx, 0))?;
        Ok(moved.blocked_x.is_none() && moved.floor.is_some())
    }
}
