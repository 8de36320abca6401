//! The levels of a world as one level.

use std::collections::{BTreeMap, HashSet};

use pixelstep::{Kind, Point, Rect};

use super::{Levels, Project};
use crate::error::{Error, ErrorKind, Result, listed, printable, quoted};
use crate::level::{Level, Object, Part, Value};
use crate::raster::affine::{corners_of, rect_around};
use crate::raster::plan::blank;

pub(super) fn whole_world(levels: &mut Levels) -> Result<Level> {
    let (first, entries) = (levels.named()?, levels.format.entries());
    let Some(own) = entries.get(first).and_then(|entry| entry.place) else {
        let cause =
            "only the levels of an LDtk project or a Tiled world can be joined into a whole world";
        return Err(Error::of_kind(ErrorKind::BadOption, cause));
    };
    // Levels at another depth lie over these, and would wall them up.
    let (joined, apart): (Vec<_>, Vec<_>) = (0..entries.len()).partition(|&index| {
        let place = entries[index].place;
        place.is_some_and(|place| (place.world, place.depth) == (own.world, own.depth))
    });
    let project = Project::new(levels.each(joined, Levels::build)?)?;
    let mut warnings = Vec::new();
    for (name, error) in project.left_out() {
        if error.kind() != ErrorKind::NoCollision {
            return Err(error.clone());
        }
        warnings.push(format!(
            "level {} is left out: the default rules find no collision in it",
            quoted(name)
        ));
    }

    let mut all = project.into_levels();
    let mut world = join(&all)?;
    let names = listed(all.iter().map(|level| quoted(&level.name)));
    let mut choices = vec![format!("whole world: levels {names}")];
    if !apart.is_empty() {
        let names = listed(apart.iter().map(|&index| quoted(&levels.names[index])));
        choices.push(format!(
            "not joined: levels {names} (rule: at another depth or in another world)"
        ));
    }
    let mut seen = HashSet::new();
    for level in &all {
        let name = quoted(&level.name);
        choices.extend(level.choices.iter().map(|line| format!("{name}: {line}")));
        let new = level.warnings.iter().filter(|line| seen.insert(*line));
        warnings.extend(new.map(|line| format!("level {name}: {line}")));
    }
    let start = all
        .iter()
        .find(|level| level.name == levels.names[first])
        .unwrap_or(&all[0]);
    if let Some((level, feet)) = [start]
        .into_iter()
        .chain(&all)
        .find_map(|level| Some((level, level.spawn?)))
    {
        let Point { x, y } = feet.offset(level.position.x, level.position.y);
        choices.push(format!(
            "spawn: ({x}, {y}) (rule: that of level {})",
            quoted(&level.name)
        ));
        world.spawn = Some(Point::new(x, y));
        world.hero_size = level.hero_size;
    }
    world.name.clone_from(&start.name);
    world.tile_size = start.tile_size;
    world.properties = start.properties.clone();
    world.level_names = levels.names.clone();
    world.choices = choices.iter().map(|line| printable(line)).collect();
    world.warnings = warnings.iter().map(|line| printable(line)).collect();
    for level in &all {
        world
            .goal_tiles
            .extend(level.goal_tiles.iter().map(|tile| Object {
                bounds: moved(tile.bounds, level.position),
                ..tile.clone()
            }));
    }
    seen.clear();
    let unused = all.iter().flat_map(|level| &level.unused);
    world.unused = unused.filter(|it| seen.insert(*it)).cloned().collect();
    world.objects = objects(&mut all);
    Ok(world)
}

fn moved(rect: Rect, by: Point) -> Rect {
    let Point { x, y } = by.offset(rect.x, rect.y);
    Rect { x, y, ..rect }
}

fn join(levels: &[Level]) -> Result<Level> {
    let around = |rect: fn(&Level) -> Rect| {
        let corners = levels
            .iter()
            .flat_map(|level| corners_of(moved(rect(level), level.position)));
        rect_around(&corners.collect::<Vec<_>>())
    };
    let blank = blank(around(|level| level.solid().frame())?)?;
    let (mut still, mut platforms) = (BTreeMap::new(), Vec::new());
    for level in levels {
        for part in level.parts() {
            if let Some(route) = &part.route {
                let route = Some(route.shifted(level.position)?);
                platforms.push(Part {
                    route,
                    ..part.clone()
                });
                continue;
            }
            let order = [Kind::Solid, Kind::OneWay].map(|kind| part.kind != kind);
            let joined = still.entry((order, &part.name, &part.surface, part.has_ramps));
            let joined = joined.or_insert_with(|| Part {
                shape: blank.clone(),
                ..part.clone()
            });
            joined.shape.fill(&part.shape, level.position);
        }
    }
    let parts = still.into_values().chain(platforms).collect();
    Ok(Level::new(around(Level::bounds)?, parts))
}

/// Tiled numbers the objects of each map from 1, so ids that clash get their level's name.
fn objects(levels: &mut [Level]) -> Vec<Object> {
    let mut seen = HashSet::new();
    let mut ids = levels
        .iter()
        .flat_map(|level| &level.objects)
        .map(|object| &object.id);
    let ids_clash = ids.any(|id| !id.is_empty() && !seen.insert(id));
    let mut all = Vec::new();
    for level in levels {
        let by @ Point { x, y } = level.position;
        let rename = |id: &mut String| {
            if ids_clash && !id.is_empty() {
                *id = format!("{}#{id}", level.name);
            }
        };
        for mut object in std::mem::take(&mut level.objects) {
            object.bounds = moved(object.bounds, by);
            object
                .path
                .iter_mut()
                .for_each(|point| *point = point.offset(x, y));
            rename(&mut object.id);
            object
                .references
                .iter_mut()
                .for_each(|to| rename(&mut to.object));
            object.properties.for_each_leaf(&mut |value| match value {
                Value::Point(point) => *point = point.offset(x, y),
                Value::Object(id) => rename(id),
                _ => {}
            });
            all.push(object);
        }
    }
    all
}
