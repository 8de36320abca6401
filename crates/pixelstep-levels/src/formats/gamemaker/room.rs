//! A room as a scene. A child room has a full copy of what it inherits, so its parent is not read.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use pixelstep::Point;

use super::asset::{Values, lacks, list};
use super::cast::{Cast, Seat};
use super::index::Kind;
use super::library::Library;
use super::rules::{self, Player};
use super::{instance, tiles};
use crate::classify::Context;
use crate::classify::labels::Labels;
use crate::classify::options::TileShape;
use crate::classify::scene::{At, Defaults, Form, Layer, LayerKind, Scene, Spawn, Thing};
use crate::error::{Result, quoted};
use crate::level::{Object, Properties, Reference, Value};
use crate::source::gather;
use crate::source::limits::check_depth;
use crate::source::node::Node;

/// How an instance or a view names its object.
const OBJECT: &[&str] = &["objectId", "objId", "objName"];
/// Every room has this many.
const VIEWS: usize = 8;

pub(super) fn read(
    root: &Node,
    name: &str,
    library: &mut Library,
    cx: &mut Context,
) -> Result<Scene> {
    let settings = root.child("roomSettings")?;
    let settings = settings.as_ref().unwrap_or(root);
    let size = [
        settings.needed(&["Width", "width"])?,
        settings.needed(&["Height", "height"])?,
    ];
    let bounds = cx.bounds(size).map_err(|error| settings.locate(error))?;
    let mut room = Room {
        library,
        layers: Vec::new(),
        cast: Cast::default(),
        tile_layers: Vec::new(),
        doubts: Vec::new(),
    };
    match root {
        Node::Json(..) if root.json("layers").is_none() => return Err(lacks(root, "layers")),
        Node::Json(..) => room.add_layers(root, &[], cx)?,
        // Studio 1.4 has no layers, and its tiles are only art.
        Node::Xml(..) => room.add_instances(root, Vec::new(), cx)?,
    }
    room.add_tiles(cx)?;
    room.cast.warn(cx);
    room.doubts
        .extend(room.cast.doubts(room.solid_tile_size().is_some()));
    link_references(&mut room.layers, name, cx)?;
    Ok(Scene {
        bounds,
        tile_size: room
            .solid_tile_size()
            .or_else(|| Some(room.cast.tile_size()?.saturating_mul(cx.options.scale))),
        defaults: Defaults::Own {
            spawns: room.spawns(root)?,
            doubts: room.doubts,
        },
        layers: room.layers,
        ..Scene::default()
    })
}

struct Room<'l, 'n> {
    library: &'l mut Library,
    layers: Vec<Layer>,
    cast: Cast,
    /// Each with its index. Their tiles wait until it is known whether instances are the ground.
    tile_layers: Vec<(usize, Node<'n>)>,
    doubts: Vec<(Seat, String)>,
}

impl<'n> Room<'_, 'n> {
    /// Hidden layers collide as the others do.
    fn add_layers(
        &mut self,
        group: &Node<'n>,
        around: &[Rc<Labels>],
        cx: &mut Context,
    ) -> Result<()> {
        for node in group.list("layers")? {
            let node = node?;
            check_depth(around.len(), "layers").map_err(|error| node.locate(error))?;
            let own = Labels::new(&node.string("name"), &[], &Properties::default());
            let labels = [&[Rc::new(own.kept(&mut cx.budget)?)], around].concat();
            let index = self.layers.len();
            self.add_instances(&node, labels.clone(), cx)?;
            self.add_layers(&node, &labels, cx)?;
            if node.json("tiles").is_some() {
                cx.budget.keep(node.bytes())?;
                self.layers[index].kind = LayerKind::Tiles;
                self.tile_layers.push((index, node));
            }
        }
        Ok(())
    }

    /// Adds a layer.
    fn add_instances(
        &mut self,
        owner: &Node,
        labels: Vec<Rc<Labels>>,
        cx: &mut Context,
    ) -> Result<()> {
        let mut layer = Layer {
            labels,
            kind: LayerKind::Entities,
            ..Layer::default()
        };
        for node in list(owner, "instances", &["instance"])? {
            let node = node?;
            let link = self.library.index.link(&node, OBJECT, Kind::Object)?;
            let Some(link) = link.filter(|_| !node.flag("ignore")) else {
                continue;
            };
            let class = self
                .library
                .class(&link, cx)
                .map_err(|error| node.locate(error))?;
            let thing = instance::read(&node, &class, layer.name(), self.library, cx);
            let first = [self.layers.len(), layer.things.len()];
            layer
                .things
                .push(thing.map_err(|error| node.locate(error))?);
            self.cast.add(class, first);
        }
        self.layers.push(layer);
        Ok(())
    }

    /// Reads only the layers that may collide: tiles are most of a room, and mostly art.
    fn add_tiles(&mut self, cx: &mut Context) -> Result<()> {
        let mut has_ground = self.cast.has_ground();
        let layers = std::mem::take(&mut self.tile_layers).into_iter();
        let (first, rest): (Vec<_>, Vec<_>) =
            layers.partition(|&(index, _)| rules::is_collision(&self.layers[index]));
        for (index, node) in first.into_iter().chain(rest) {
            let layer = &mut self.layers[index];
            let guess = rules::for_tiles(layer, has_ground);
            let is_selected = cx
                .options
                .selectors()
                .any(|selector| selector.may_match_bare_tile(layer));
            if guess.verdict.is_none() && !is_selected {
                continue;
            }
            tiles::read(&node, layer, self.library, cx)
                .map_err(|error| node.locate(error.of("layer", layer.name())))?;
            layer
                .things
                .iter_mut()
                .for_each(|tile| tile.verdict = guess.verdict);
            if layer.things.is_empty() {
                continue;
            }
            has_ground |= rules::is_collision(layer);
            let subject = format!("layer {}", quoted(layer.name()));
            let doubt = guess.warning(&subject, &layer.labels[0].name, layer.selector());
            let doubts = doubt
                .into_iter()
                .chain(guess.verdict.and_then(|_| unlike_tiles(layer, cx)));
            self.doubts.extend(doubts.map(|doubt| ([index, 0], doubt)));
        }
        Ok(())
    }

    /// The middle of the bottom of the mask of each instance that may be the player.
    fn spawns(&self, root: &Node) -> Result<Vec<Spawn>> {
        let mut followed = Vec::new();
        for view in list(root, "views", &["view"])?.take(VIEWS) {
            followed.extend(
                self.library
                    .index
                    .link(&view?, OBJECT, Kind::Object)?
                    .map(|link| link.name),
            );
        }
        let spawns =
            self.cast
                .players(&followed)
                .into_iter()
                .filter_map(|(why, [layer, thing])| {
                    let Object { bounds, class, .. } = object(&self.layers[layer].things[thing])?;
                    let feet = Point::new(bounds.x + (bounds.width / 2) as i32, bounds.bottom());
                    let why = if why == Player::Followed {
                        ", which a view follows"
                    } else {
                        ""
                    };
                    Some(Spawn {
                        feet,
                        reason: format!("rule: the instance of {}{why}", quoted(class)),
                        marker: Some([layer, thing]),
                    })
                });
        Ok(spawns.collect())
    }

    /// That of the tiles that collide by the default rules, if any do.
    fn solid_tile_size(&self) -> Option<u32> {
        let collides = |layer: &&Layer| {
            layer
                .things
                .first()
                .is_some_and(|tile| tile.verdict.is_some())
        };
        self.layers
            .iter()
            .filter(collides)
            .find_map(|layer| layer.tile_size)
    }
}

/// A game with several kinds of tile in a collision layer likely tells them apart in its code.
fn unlike_tiles(layer: &Layer, cx: &Context) -> Option<String> {
    let whole = layer
        .things
        .iter()
        .filter(|tile| matches!(tile.form, Form::Outline(..)));
    let kinds: HashSet<_> = gather(whole.map(|tile| tile.tile));
    (kinds.len() > 1 && rules::is_collision(layer) && cx.options.shape == TileShape::Auto).then(|| format!(
        "layer {} has {} kinds of tile, and each is a whole cell as its sprite's mask is not precise. Confirm that with --shape cell or else, for slopes, use --shape alpha",
        quoted(layer.name()),
        kinds.len()
    ))
}

fn object(thing: &Thing) -> Option<&Object> {
    match &thing.at {
        At::Object(listed) => Some(&listed.object),
        _ => None,
    }
}

/// A variable that names an instance of the room refers to it. Any other name is text.
fn link_references(layers: &mut [Layer], room: &str, cx: &mut Context) -> Result<()> {
    let things = layers.iter().flat_map(|layer| &layer.things);
    let ids: BTreeSet<_> = gather(things.filter_map(|thing| Some(object(thing)?.id.clone())));
    for thing in layers.iter_mut().flat_map(|layer| &mut layer.things) {
        let At::Object(listed) = &mut thing.at else {
            continue;
        };
        let mut named = Vec::new();
        listed
            .object
            .properties
            .for_each_leaf(&mut |value| match value {
                Value::Object(id) if ids.contains(id) => named.push(id.clone()),
                Value::Object(name) => *value = Value::Text(std::mem::take(name)),
                _ => {}
            });
        for object in named {
            cx.budget.keep(object.len() + room.len())?;
            let level = room.to_owned();
            listed.object.references.push(Reference { object, level });
        }
    }
    Ok(())
}
