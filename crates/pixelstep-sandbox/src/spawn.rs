//! Finds the hero somewhere to start.

use pixelstep::{Controller, Error, Id, Point, Rect, World};
use pixelstep_levels::Route;
use pixelstep_reach::Budget;

use crate::hero::saturate;
use crate::stage::fence;
use crate::{Hero, search};

/// A level has to open quickly, so of a very large one only the longest ground is compared.
const BUDGET: Budget = Budget::default().with_ticks(1_500_000);

/// The hero's spawn, or a free place near it; failing that, where it can reach the most ground.
pub(crate) fn choose(
    world: &World,
    controller: &Controller,
    hero: &Hero,
    platforms: &[(Id, Route)],
    bounds: Rect,
) -> Result<Point, Error> {
    let (mut world, body) = (world.clone(), controller.body());
    if let Some(feet) = hero.spawn {
        world.teleport(body, feet)?;
        let free = world.unstick(body, saturate(3 * hero.height))?;
        // The nearest way out of the ground can be through the bottom of the level.
        if let Some(free) = free.filter(|free| free.y <= bounds.bottom().max(feet.y)) {
            return Ok(free);
        }
    }
    // Below the level, the search has nowhere to go but the ground that it picks.
    world.teleport(body, (bounds.x, bounds.bottom() + 2 * hero.height as i32))?;
    fence(&mut world, bounds)?;
    // A top-down hero has no ground, so it starts against the wall that would be its floor.
    if hero.rules.is_top_down() {
        world.set_rules(body, Controller::RULES)?;
    }
    let controller = controller.clone().with_feel(hero.feel);
    let search = search::of(&world, &controller, platforms, bounds);
    let graph = search.with_air_control(false).with_budget(BUDGET).graph()?;
    let top = Point::new(bounds.x + bounds.width as i32 / 2, bounds.y);
    Ok(graph.best_start().unwrap_or(top))
}
