//! What will go wrong in a level.

use std::fmt;

use pixelstep::{Collider, Error, Id, Point, World};
use pixelstep_levels::Level;
use pixelstep_sandbox::{Hero, Sandbox};

use super::surface::{Onward, onward, pixels, surface};

/// How far the hero must be able to walk on both sides of a step, in pixels. With less, the step
/// is part of a steep face.
const WALKWAY: i32 = 3;

#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub(super) at: Point,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy)]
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
                )
            }
        }
    }
}

/// The spawn's finding first, and then the snags from left to right.
pub(super) fn find(level: &Level, sandbox: &Sandbox) -> Result<Vec<Finding>, Error> {
    let mut probe = Probe::new(level, sandbox.hero())?;
    let mut findings = Vec::new();
    for at in pixels(&surface(level.solid())) {
        for direction in [-1, 1] {
            if onward(level.solid(), at, -direction, probe.reach) == Onward::Drop
                && let Some(height) = probe.snag(at, direction)?
            {
                findings.push(Finding {
                    at,
                    kind: Kind::Snag { height, direction },
                });
            }
        }
    }
    findings.sort_by_key(|finding| (finding.at.x, finding.at.y));
    if let Some(at) = sandbox.buried_spawn() {
        findings.insert(
            0,
            Finding {
                at,
                kind: Kind::SpawnInWall,
            },
        );
    }
    Ok(findings)
}

/// The hero alone in what does not move, to try things out with the real rules.
struct Probe<'a> {
    world: World,
    body: Id,
    hero: &'a Hero,
    /// The tallest step that the hero takes.
    reach: i32,
    /// The tallest step that looks as if it should.
    tallest_snag: i32,
}

impl<'a> Probe<'a> {
    fn new(level: &Level, hero: &'a Hero) -> Result<Self, Error> {
        let mut world = World::new();
        for part in level.parts().iter().filter(|part| part.route().is_none()) {
            world.add(part.collider())?;
        }
        let rules = hero.rules.with_uphill_cost(0.0).with_slide_steep(false);
        let body = world.add(Collider::body(hero.shape()?).with_rules(rules))?;
        let reach = i32::from(rules.slope_max().max(rules.step_max()));
        // A step of a whole tile is meant to be jumped.
        let under_a_tile = level.tile_size().map_or(i32::MAX, |tile| tile as i32 - 1);
        let tallest_snag = (reach + (hero.height as i32 / 3).max(2)).min(under_a_tile);
        Ok(Self {
            world,
            body,
            hero,
            reach,
            tallest_snag,
        })
    }

    fn fits(&self, feet: Point) -> Result<bool, Error> {
        Ok(self.world.place_meeting(self.body, feet)?.is_none())
    }

    /// The height of the step whose top corner is `corner`, if it is a snag.
    fn snag(&mut self, corner: Point, direction: i32) -> Result<Option<i32>, Error> {
        let (width, half) = (self.hero.width as i32, self.hero.width as i32 / 2);
        let on_top = corner.offset(
            if direction > 0 {
                half + 1 - width
            } else {
                half
            },
            0,
        );
        for height in 0..=self.tallest_snag {
            let below = on_top.offset(-direction, height);
            if !self.fits(below)? {
                break;
            }
            if self.world.floor_at(self.body, below)?.is_some() {
                let is_snag = height > self.reach
                    && self.fits(on_top)?
                    && self.can_walk(on_top, direction)?
                    && self.can_walk(below, -direction)?;
                return Ok(is_snag.then_some(height));
            }
        }
        Ok(None)
    }

    fn can_walk(&mut self, feet: Point, direction: i32) -> Result<bool, Error> {
        self.world.teleport(self.body, feet)?;
        let moved = self.world.move_body(self.body, (direction * WALKWAY, 0))?;
        Ok(moved.blocked_x.is_none() && moved.floor.is_some())
    }
}
