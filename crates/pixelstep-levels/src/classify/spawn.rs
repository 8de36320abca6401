//! Where the hero starts.

use pixelstep::{Point, Rect};

use super::labels::Labels;
use super::names::Name;
use super::scene::{Form, Layer, Spawn, Thing};
use crate::error::quoted;
use crate::level::Level;

const STARTS: &[&str] = &["spawn", "start", "begin"];
/// What leaves "player" or "spawn" meaning the same.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "spawn", "spawner", "start", "starting", "begin", "point", "pos", "position", "location", "loc",
    "zone", "area", "initial", "default", "first", "level", "main", "marker", "obj", "object",
    "entity", "layer", "one", "p",
];
/// What makes it a place for the player, whose size says nothing of the player's.
#[rustfmt::skip]
const PLACES: &[&str] = &[
    "spawn", "start", "begin", "point", "pos", "loc", "zone", "area", "marker",
];
/// What is bigger than either of these is an area, not a hero.
const MAX_HERO_TILES: u32 = 6;
const MAX_HERO_PIXELS: u32 = 1024;
/// How many rows of ladder a hero is tried on.
const MAX_RUNGS: usize = 4096;
/// What makes it something that only concerns the player.
#[rustfmt::skip]
const OTHERS: &[&str] = &[
    "clip", "wall", "block", "blocker", "barrier", "death", "kill", "damage", "trigger", "camera",
    "exit", "end", "goal", "bullet", "bound", "limit", "collision", "only", "text", "no",
];

/// Kinds of name for the spawn, the surest first: "Player start" beats "Our hero".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Player,
    Hero,
    HasPlayer,
    HasHero,
    Start,
}

fn rank(name: &Name) -> Option<Rank> {
    use Rank::{HasHero, HasPlayer, Hero, Player, Start};
    if name.key.is_empty() {
        return None;
    }
    for (who, only, among_others) in [("player", Player, HasPlayer), ("hero", Hero, HasHero)] {
        if name.is_only(&[who], FILLERS) {
            return Some(only);
        }
        if name.says(who) && name.has_word(&[who]) {
            return (!name.has_word(OTHERS) && !name.is_enemy()).then_some(among_others);
        }
    }
    name.is_only(STARTS, FILLERS).then_some(Start)
}

fn best_name(labels: &Labels) -> Option<(Rank, &str)> {
    let names = labels.names();
    (names.filter_map(|name| Some((rank(name)?, name.text.as_str())))).min()
}

/// Whether it can be nothing but a start, as a "Player wall" can.
pub(super) fn is_surely_a_start(labels: &Labels) -> bool {
    best_name(labels).is_some_and(|(rank, _)| !matches!(rank, Rank::HasPlayer | Rank::HasHero))
}

/// What has the name, the surest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Bearer {
    Object,
    Layer,
    Tile,
}

/// `is_ignored` takes the index of a layer and of a thing in it.
pub(super) fn find(layers: &[Layer], is_ignored: impl Fn([usize; 2]) -> bool) -> Option<Spawn> {
    let mut best = None;
    for (at, layer) in layers.iter().enumerate() {
        let has_enemies = layer.labels.iter().any(|labels| labels.name.is_enemy());
        let is_alone = layer.things.len() == 1;
        let own = layer
            .labels
            .first()
            .filter(|_| is_alone)
            .and_then(|own| best_name(own));
        for (index, thing) in layer.things.iter().enumerate() {
            let listed = thing.listed();
            let bearer = if listed.is_some() {
                Bearer::Object
            } else {
                Bearer::Tile
            };
            let named = thing.own.first().and_then(|own| best_name(own));
            let named = named.map(|name| (bearer, name));
            let Some((bearer, (rank, name))) = named.or(own.map(|name| (Bearer::Layer, name)))
            else {
                continue;
            };
            // A layer of enemies may hold the player too, but a plain "spawn" there is theirs.
            if thing.count == 1
                && best.is_none_or(|(known, _, _, _)| (bearer, rank) < known)
                && !(has_enemies && rank > Rank::Hero)
                && !listed.is_some_and(|listed| listed.is_text)
                && !is_ignored([at, index])
                && let Some(bounds) = bounds_of(layer, thing)
            {
                best = Some(((bearer, rank), bounds, name, [at, index]));
            }
        }
    }
    let ((bearer, _), bounds, name, marker) = best?;
    let (name, layer) = (quoted(name), quoted(layers[marker[0]].name()));
    let reason = match bearer {
        Bearer::Object => format!("rule: the object {name} in layer {layer}"),
        Bearer::Layer => format!("rule: the only thing in layer {layer}"),
        Bearer::Tile => format!("rule: the tile {name} in layer {layer}"),
    };
    let feet = Point::new(bounds.x + (bounds.width / 2) as i32, bounds.bottom());
    Some(Spawn {
        feet,
        reason,
        marker: Some(marker),
    })
}

/// The size of the thing that is the spawn, if it is the player itself.
pub(super) fn hero_size(layer: &Layer, thing: &Thing, tile: Option<u32>) -> Option<(u32, u32)> {
    let object = &thing.listed()?.object;
    let mut labels = thing.own.iter().chain(layer.labels.first());
    let name = labels.find_map(|labels| best_name(labels));
    let name = Name::new(name.map_or(&object.class, |(_, name)| name));
    let is_freehand = matches!(
        &thing.form,
        Form::Outline(_, placed) if placed.size.iter().any(|side| side.fract() != 0.0)
    );
    if is_freehand || !thing.is_drawn() || PLACES.iter().any(|word| name.says(word)) {
        return None;
    }
    let shapes = thing
        .shapes()
        .iter()
        .filter_map(|(_, placed)| Some(placed.figure(thing.as_tile()?.place).ok()?.bounds));
    let Rect { width, height, .. } = shapes.reduce(Rect::union).unwrap_or(object.bounds);
    let most = tile.map_or(u32::MAX, |tile| tile.saturating_mul(MAX_HERO_TILES));
    let sides = 2..=most.min(MAX_HERO_PIXELS);
    (sides.contains(&width) && sides.contains(&height)).then_some((width, height))
}

/// Whether a body of this width can go through the level's ladder shafts. A player that cannot has
/// the size of its picture, and not of its body.
pub(super) fn fits_ladders(level: &Level, width: u32) -> bool {
    let is_roomy = |rung: Rect| {
        let free = |step: i32| {
            let columns = (0..width as i32).map(|n| (rung.x + n * step, rung.y));
            columns
                .take_while(|&at| !level.solid().contains(at))
                .count()
        };
        // A rung that is in a wall is no shaft.
        free(1) == 0 || free(1) + free(-1) > width as usize
    };
    let ladders = level.parts().iter().filter(|part| part.name() == "ladder");
    let rungs = ladders.flat_map(|part| part.shape().row_spans());
    rungs.take(MAX_RUNGS).all(is_roomy)
}

fn bounds_of(layer: &Layer, thing: &Thing) -> Option<Rect> {
    match thing.listed() {
        Some(listed) => Some(listed.object.bounds),
        None => {
            let mut cells = layer.cells(|other| std::ptr::eq(other, thing).then_some(()));
            cells.next().map(|(_, bounds)| bounds)
        }
    }
}
