//! The map that `reach --png` writes.

use anyhow::Result;
use pixelstep::{Input, Point, Rect};
use pixelstep_levels::Level;
use pixelstep_reach::Reach;
use pixelstep_sandbox::{Ink, Sandbox};

use super::findings::Findings;
use super::report::LISTED;
use crate::map::{Key, Map};

/// More routes than this would hide the level.
const MAX_ROUTES: usize = 12;

const REACHED: Key = Key(Ink::Lime, "reached");
const UNREACHED: Key = Key(Ink::Orange, "not reached");
const TRAP: Key = Key(Ink::Pink, "trap");
const FIRST_ROUTE: Key = Key(Ink::Cream, "first route");
const ROUTE: Key = Key(Ink::Violet, "other routes");

pub(super) fn draw(
    level: &Level,
    sandbox: &Sandbox,
    reach: &Reach,
    findings: &Findings,
) -> Result<Map> {
    let (mut map, hero) = (Map::new(level, sandbox)?, sandbox.hero());
    let routes = findings.goals.iter().filter_map(|goal| goal.route(reach));
    let routes: Vec<_> = routes.take(MAX_ROUTES).collect();
    for (index, route) in routes.iter().enumerate().rev() {
        map.path(
            trail(sandbox, route)?,
            if index == 0 { FIRST_ROUTE } else { ROUTE },
        );
    }
    for ground in reach.ground() {
        let key = match (ground.is_in_trap, ground.is_reached) {
            (true, _) => TRAP,
            (_, true) => REACHED,
            _ => UNREACHED,
        };
        for feet in ground.positions {
            map.ground(Rect::new(feet.x, feet.y, 1, 1), key);
        }
    }
    for trap in findings.traps.iter().take(LISTED) {
        let Rect {
            x,
            y,
            width,
            height,
        } = trap.area;
        let (x, y) = (x - hero.width() as i32 / 2, y - hero.height() as i32);
        map.outline(
            Rect::new(x, y, width + hero.width() - 1, height + hero.height() - 1),
            TRAP,
        );
    }
    for (number, goal) in (1..).zip(&findings.goals) {
        let key = if goal.ticks.is_some() {
            REACHED
        } else {
            UNREACHED
        };
        map.ring(goal.pixel, &format!("{number}"), key);
    }
    Ok(map)
}

/// Where the hero's middle goes.
fn trail(sandbox: &Sandbox, route: &[Input]) -> Result<Vec<Point>> {
    let middle = |it: &Sandbox| {
        it.moved()
            .position
            .offset(0, -(it.hero().height() as i32) / 2)
    };
    let (mut sandbox, mut trail) = (sandbox.clone(), vec![middle(sandbox)]);
    for &input in route {
        sandbox.step(input.into())?;
        trail.push(middle(&sandbox));
    }
    Ok(trail)
}
