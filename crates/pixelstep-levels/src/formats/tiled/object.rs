//! Objects as Tiled stores them, with their templates filled in.

use std::rc::Rc;

use pixelstep::Rect;

use super::library::Library;
use super::properties;
use super::tileset::{TileRef, Tilesets};
use super::types::Types;
use crate::classify::Context;
use crate::classify::labels::Labels;
use crate::error::{Result, quoted};
use crate::level::Properties;
use crate::raster::affine::{Affine, Xy, rect_around};
use crate::raster::figure::Outline;
use crate::source::limits::ITEMS;
use crate::source::node::Node;

#[derive(Default)]
pub(super) struct MapObject {
    pub(super) id: String,
    pub(super) name: String,
    pub(super) class: String,
    pub(super) properties: Properties,
    pub(super) size: Xy,
    pub(super) outline: Outline,
    pub(super) is_text: bool,
    pub(super) tile: Option<TileRef>,
    position: Xy,
    pub(super) rotation: f64,
}

impl MapObject {
    pub(super) fn read(
        node: &Node,
        tilesets: &Tilesets,
        library: &mut Library,
        cx: &mut Context,
    ) -> Result<Self> {
        let mut read = || {
            let template = library.template(node, cx)?.unwrap_or_default();
            let tile = match node.whole::<i64>("gid")? {
                Some(gid) => tilesets.get(gid as u32),
                None => template.tile.clone(),
            };
            // As in Tiled, only a size with an area replaces a template's.
            let own = node.pair("width", "height")?;
            let is_own = node.text("template").is_none() || own.iter().all(|&side| side > 0.0);
            let size = if is_own { own } else { template.size };
            let side = |axis: usize| match &tile {
                Some(tile) if size[axis] == 0.0 => tile.size()[axis],
                _ => size[axis],
            };
            let object = Self {
                id: node.string("id"),
                name: node
                    .text("name")
                    .filter(|name| !name.is_empty())
                    .map_or_else(|| template.name.clone(), Into::into),
                class: properties::class(node).unwrap_or_else(|| template.class.clone()),
                properties: properties::read(node, &library.types, cx)?
                    .inheriting(&template.properties),
                size: [side(0), side(1)],
                outline: read_outline(node)?.unwrap_or_else(|| template.outline.clone()),
                is_text: template.is_text || has(node, "text")?,
                position: node.pair("x", "y")?,
                rotation: node.number("rotation")?.unwrap_or(template.rotation),
                tile,
            };
            let names = object.id.len() + object.name.len() + object.class.len();
            cx.budget
                .keep(names + object.properties.bytes() + size_of_val(object.outline.points()))?;
            Ok(object)
        };
        read().map_err(|error| node.locate(error))
    }

    /// Takes on the class and properties of its tile, and then its class's defaults, where it has
    /// none of its own.
    pub(super) fn inherit(&mut self, types: &Types, cx: &mut Context) -> Result<()> {
        if let Some(tile) = self.tile.as_ref().and_then(TileRef::tile) {
            cx.budget
                .data
                .spend((tile.class.len() + tile.properties.bytes()) as u64)?;
            self.properties = std::mem::take(&mut self.properties).inheriting(&tile.properties);
            if self.class.is_empty() {
                self.class.clone_from(&tile.class);
            }
        }
        self.properties = types.complete(
            std::mem::take(&mut self.properties),
            &self.class,
            "object",
            &mut cx.budget,
        )?;
        Ok(())
    }

    pub(super) fn labels(&self) -> Labels {
        Labels::new(&self.name, &[&self.class], &self.properties)
    }

    /// Whether it covers any pixel.
    pub(super) fn is_drawn(&self) -> bool {
        !self.is_text && self.outline.is_drawn(self.size)
    }

    /// The rectangle around it as Tiled draws it. `layer` goes from its layer's pixels to the map's.
    pub(super) fn bounds(&self, layer: Affine) -> Result<Rect> {
        let shift = self
            .tile
            .as_ref()
            .map(|tile| tile.shift_in_object(self.size));
        let drawn = Affine::IDENTITY
            .shift(shift.unwrap_or_default())
            .then(self.place());
        rect_around(&self.outline.trace(self.size, drawn.then(layer)))
    }

    /// From the coordinates of its outline to those of its layer or tile.
    pub(super) fn place(&self) -> Affine {
        let corner = self
            .tile
            .as_ref()
            .map_or([0.0; 2], |tile| tile.object_corner(self.size));
        Affine::IDENTITY
            .shift(corner)
            .rotate(self.rotation)
            .shift(self.position)
    }
}

fn has(node: &Node, name: &str) -> Result<bool> {
    match node {
        Node::Xml(..) => Ok(node.child(name)?.is_some()),
        Node::Json(..) => Ok(node.text(name).is_some_and(|flag| flag != "false")),
    }
}

fn read_outline(node: &Node) -> Result<Option<Outline>> {
    Ok(if has(node, "polygon")? {
        Some(Outline::Polygon(read_points(node, "polygon")?))
    } else if has(node, "polyline")? {
        Some(Outline::Polyline(read_points(node, "polyline")?))
    } else if has(node, "ellipse")? {
        Some(Outline::Ellipse)
    } else if has(node, "capsule")? {
        Some(Outline::Capsule)
    } else {
        has(node, "point")?.then_some(Outline::Point)
    })
}

fn read_points(object: &Node, kind: &str) -> Result<Rc<[Xy]>> {
    if let Node::Json(..) = object {
        return object
            .list(kind)?
            .map(|point| point?.pair("x", "y"))
            .collect();
    }
    let text = object
        .child(kind)?
        .and_then(|element| element.text("points"))
        .unwrap_or_default();
    let parse = |point: &str| {
        let (x, y) = point.split_once(',')?;
        Some([x.parse().ok()?, y.parse().ok()?])
            .filter(|point: &Xy| point.iter().all(|n| n.is_finite()))
    };
    let points = text
        .split_ascii_whitespace()
        .enumerate()
        .map(|(index, point)| match parse(point) {
            _ if index == ITEMS => {
                Err(object.error(format!("the {kind} is over the limit of {ITEMS} points")))
            }
            Some(point) => Ok(point),
            None => Err(object.error(format!(
                "the {kind} has {}, which is not a point",
                quoted(point)
            ))),
        });
    points.collect()
}
