//! Finds the hero somewhere to start.

use pixelstep::{Error, Filter, Id, Point, Rect, Shape, World};
use pixelstep_levels::Level;

use crate::hero::saturate;
use crate::{Hero, Material};

/// How many columns of the level to look down.
const COLUMNS: u32 = 48;
/// How many surfaces to try in each.
const SURFACES_PER_COLUMN: usize = 24;
/// A walk this long, in hero widths, is as good as any.
const ENOUGH_ROOM: u32 = 24;

/// The hero's spawn, or a free place near it; failing that, the ground with most room to walk.
pub(crate) fn choose(world: &World, body: Id, hero: &Hero, level: &Level) -> Result<Point, Error> {
    let mut world = world.clone();
    if let Some(feet) = hero.spawn {
        world.teleport(body, feet)?;
        if let Some(free) = world.unstick(body, saturate(3 * hero.height))? {
            return Ok(free);
        }
    }
    let floors: Vec<&Shape> = std::iter::once(level.solid())
        .chain(level.one_ways())
        .collect();
    let area = floors
        .iter()
        .filter_map(|shape| shape.bounds())
        .reduce(Rect::union);
    let area = area.unwrap_or(level.bounds());
    world.set_rules(body, hero.rules.with_stop_at_ledges(true))?;

    let mut best = (0, Point::new(area.x + area.width as i32 / 2, area.y));
    for column in 0..COLUMNS {
        let x = area.x + (area.width * (2 * column + 1) / (2 * COLUMNS)) as i32;
        let is_surface = |&y: &i32| {
            floors
                .iter()
                .any(|floor| floor.contains((x, y)) && !floor.contains((x, y - 1)))
        };
        // Higher up, the hero would be on the level's roof.
        let top = area.y.max(level.bounds().y + hero.height as i32);
        for y in (top..area.bottom())
            .filter(is_surface)
            .take(SURFACES_PER_COLUMN)
        {
            let Some(feet) = stand(&mut world, body, hero, Point::new(x, y))? else {
                continue;
            };
            let room = room_to_walk(&world, body, hero, feet)?;
            if room > ENOUGH_ROOM * hero.width {
                return Ok(feet);
            }
            best = std::cmp::max_by_key((room, feet), best, |(room, _)| *room);
        }
    }
    Ok(best.1)
}

/// Stands the body on a surface pixel, or as much above it as a slope asks, if that is safe.
fn stand(world: &mut World, body: Id, hero: &Hero, surface: Point) -> Result<Option<Point>, Error> {
    for feet in (0..=hero.width as i32).map(|rise| surface.offset(0, -rise)) {
        if world.place_meeting(body, feet)?.is_none() {
            world.teleport(body, feet)?;
            let is_hazard = |id: &Id| {
                world
                    .collider(*id)
                    .is_ok_and(|sensor| Material::of(sensor) == Material::Hazard)
            };
            return Ok(
                (!world.overlaps(body, Filter::SENSORS)?.iter().any(is_hazard)).then_some(feet),
            );
        }
    }
    Ok(None)
}

/// How many places the body can walk to from `feet`, where it is.
fn room_to_walk(world: &World, body: Id, hero: &Hero, feet: Point) -> Result<u32, Error> {
    let far = ((ENOUGH_ROOM * hero.width) as i32).min(pixelstep::MAX_SPEED);
    let mut room = 1;
    for dx in [-far, far] {
        room += world
            .preview_move(body, (dx, 1))?
            .position
            .x
            .abs_diff(feet.x);
    }
    Ok(room)
}
