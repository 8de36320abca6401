//! What a level has besides its collision: tiles that are goals, and all else there is to select.

use std::collections::HashSet;

use pixelstep::Rect;

use super::labels::Labels;
use super::names::Name;
use super::scene::{Layer, Thing};
use crate::level::Object;

/// A level with more than this many has coins as wallpaper.
const MAX_GOAL_TILES: usize = 4096;
/// How many classes, and how many layers, are offered.
const MAX_UNUSED: usize = 64;

/// The tiles and values that are named like exits, doors or pickups.
pub(super) fn goal_tiles(layers: &[Layer]) -> Vec<Object> {
    let mut goals: Vec<Object> = Vec::new();
    for layer in layers {
        let first = goals.len();
        let cells = layer.cells(|tile| goal_name(layer, tile));
        for (name, bounds) in cells.take(MAX_GOAL_TILES - first) {
            // A door is often drawn with several tiles, where each coin is one.
            let is_part = |goal: &&mut Object| {
                !name.is_prize() && goal.class == name.text && are_touching(goal.bounds, bounds)
            };
            match goals[first..].iter_mut().find(is_part) {
                Some(goal) => goal.bounds = goal.bounds.union(bounds),
                None => goals.push(Object {
                    class: name.text.clone(),
                    layer: layer.name().to_owned(),
                    bounds,

                    ..Object::default()
                }),
            }
        }
    }
    goals
}

fn goal_name<'a>(layer: &'a Layer, tile: &'a Thing) -> Option<&'a Name> {
    let said = |own: &'a Labels| {
        let set = own.properties.iter().filter(|property| property.is_true);
        own.names().chain(set.map(|property| property.meaning()))
    };
    let own = tile.own.first().into_iter().flat_map(|own| said(own));
    let mut names = own.chain(layer.labels.first().map(|own| &own.name));
    names
        .find(|name| name.is_goal())
        .filter(|_| !layer.is_scenery())
}

fn are_touching(a: Rect, b: Rect) -> bool {
    a.x <= b.right() && b.x <= a.right() && a.y <= b.bottom() && b.y <= a.bottom()
}

/// The classes, and the layers other than art, of the things that `is_unused` by their indices.
pub(super) fn unused(layers: &[Layer], is_unused: impl Fn([usize; 2]) -> bool) -> [Vec<&Name>; 2] {
    let (mut classes, mut names, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    for (at, layer) in layers.iter().enumerate() {
        let things = (layer.things.iter().enumerate())
            .filter(|&(index, thing)| thing.count > 0 && is_unused([at, index]));
        let mut things = things.map(|(_, thing)| thing).peekable();
        let name = layer.labels.first().map(|own| &own.name);
        names.extend(name.filter(|name| things.peek().is_some() && !name.is_art()));
        let own = things.filter_map(|thing| {
            let mut all = thing.own.iter().flat_map(|own| own.class_names());
            all.find(|class| !class.is_blank())
        });
        classes.extend(own.filter(|class| seen.insert(&class.key)));
    }
    seen.clear();
    names.retain(|name| seen.insert(&name.key));
    [classes, names].map(|mut all| {
        all.truncate(MAX_UNUSED);
        all
    })
}
