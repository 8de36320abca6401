//! The objects of a level that a picture points out, such as exits, coins and enemies.

use pixelstep::{Id, Point, Rect};
use pixelstep_levels::{Level, Object};
use pixelstep_stage::Stage;
use rustc_hash::{FxHashMap, FxHashSet};

/// An object that would otherwise not be seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marker {
    /// Its class, or else its name.
    pub label: String,
    /// In map pixels. A point has no width or height.
    pub bounds: Rect,
    /// Its collider, if it has a role. The marker goes when that does.
    pub(crate) id: Option<Id>,
}

/// The objects with a class or a name, less the spawn and the kinds that became colliders.
pub(crate) fn find(level: &Level, stage: &Stage) -> Vec<Marker> {
    let mut ids = FxHashMap::default();
    for (id, _) in stage.world().colliders() {
        stage.object_of(id).map(|object| ids.insert(&object.id, id));
    }
    // A platform has its object's name, or else its class.
    let lifts: FxHashSet<_> = level.platforms().iter().map(|lift| &lift.name).collect();
    let labelled = || {
        level.objects().iter().filter(|object| {
            let is_lift = lifts.contains(&object.name) || lifts.contains(&object.class);
            !label(object).is_empty() && !is_lift && !is_spawn(level, object)
        })
    };
    // A whole kind is judged at once, so that the one coin that is inside a wall still shows.
    let mut votes_for_marking = FxHashMap::default();
    for object in labelled() {
        let vote = if is_drawn(level, object) { -1 } else { 1 };
        *votes_for_marking.entry(label(object)).or_insert(0) += vote;
    }
    votes_for_marking.retain(|_, votes| *votes >= 0);
    labelled()
        .filter(|object| votes_for_marking.contains_key(label(object)))
        .map(|object| Marker {
            label: label(object).into(),
            bounds: object.bounds,
            id: ids.get(&object.id).copied(),
        })
        .collect()
}

fn label(object: &Object) -> &str {
    if object.class.is_empty() {
        &object.name
    } else {
        &object.class
    }
}

/// The spawn is the middle of an object's bottom edge, rounded either way.
fn is_spawn(level: &Level, Object { bounds, .. }: &Object) -> bool {
    let middle = bounds.x + (bounds.width / 2) as i32;
    (level.spawn()).is_some_and(|at| at.x.abs_diff(middle).max(at.y.abs_diff(bounds.bottom())) <= 1)
}

/// Whether the level collides where the object is. Being under water does not count.
fn is_drawn(level: &Level, object: &Object) -> bool {
    let Rect {
        x,
        y,
        width,
        height,
    } = object.bounds;
    // The middle of a slope is on its edge, so a lower pixel is tried too.
    let samples = [height / 2, height / 4 * 3]
        .map(|down| Point::new(x, y).offset((width / 2) as i32, down as i32));
    let is_water = label(object).to_lowercase().contains("water");
    let parts = (level.parts().iter())
        .filter(|part| part.route().is_none() && (is_water || part.name() != "water"));
    let mut shapes = parts.map(|part| part.shape());
    width.max(height) > 0 && shapes.any(|shape| samples.iter().any(|&at| shape.contains(at)))
}
