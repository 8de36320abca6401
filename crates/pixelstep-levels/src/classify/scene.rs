//! What a format makes of its files: layers of labelled things, none of which has a role yet.
//!
//! Everything is in map pixels, so already times the scale.

use std::collections::HashMap;
use std::rc::Rc;

use pixelstep::{Point, Rect};

use super::context::Context;
use super::labels::Labels;
use super::names::Name;
use crate::error::{Result, quoted};
use crate::level::{Object, Properties};
use crate::raster::affine::{Affine, Xy, rect_around};
use crate::raster::figure::{Figure, Outline};
use crate::raster::grid::Grid;
use crate::source::image::Rgb;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role<'a> {
    Solid,
    OneWay,
    Sensor(&'a str),
}

impl Role<'_> {
    pub(crate) const LADDER: Self = Self::Sensor("ladder");

    pub(crate) fn is_ground(self) -> bool {
        !matches!(self, Self::Sensor(_))
    }
}

/// What the default rules make of a thing, and by which rule.
pub(crate) type Verdict = Option<(Role<'static>, &'static str)>;

/// One level.
#[derive(Default)]
pub(crate) struct Scene {
    pub(crate) bounds: Rect,
    /// Whether what sticks out of the bounds is cut off.
    pub(crate) clip: bool,
    /// If there is none, it is that of the ground's layer.
    pub(crate) tile_size: Option<u32>,
    pub(crate) layers: Vec<Layer>,
    pub(crate) defaults: Defaults,
    pub(crate) properties: Properties,
}

/// Who decides what no selector matches.
#[derive(Default)]
pub(crate) enum Defaults {
    /// The rules in this folder, which go by names and by what is drawn where.
    #[default]
    Shared,
    /// The format, which gives each thing its [`verdict`](Thing::verdict).
    Own {
        /// The surest first.
        spawns: Vec<Spawn>,
        /// Warnings for as long as the rules are on, each with the index of its layer and thing.
        /// One is dropped if a selector matches that thing.
        doubts: Vec<([usize; 2], String)>,
    },
}

/// Where the hero may start.
#[derive(Clone)]
pub(crate) struct Spawn {
    pub(crate) feet: Point,
    pub(crate) reason: String,
    /// The index of the layer and the thing that mark it, which a selector can ignore.
    pub(crate) marker: Option<[usize; 2]>,
}

impl Defaults {
    pub(crate) fn may_have_spawn(&self) -> bool {
        !matches!(self, Self::Own { spawns, .. } if spawns.is_empty())
    }

    /// For a format in which every thing has one meaning.
    pub(crate) fn legend(spawn: Option<(Point, String)>) -> Self {
        let spawn = spawn.map(|(feet, reason)| Spawn {
            feet,
            reason,
            marker: None,
        });
        Self::Own {
            spawns: spawn.into_iter().collect(),
            doubts: Vec::new(),
        }
    }
}

#[derive(Default)]
pub(crate) struct Layer {
    /// Its own, then those of the groups around it. A format without layers has none.
    pub(crate) labels: Vec<Rc<Labels>>,
    pub(crate) kind: LayerKind,
    /// Whether it scrolls at another speed than the level does.
    pub(crate) has_parallax: bool,
    /// Whether a selector makes all of it something other than solid.
    pub(crate) is_taken: bool,
    /// The height of its cells, if it has any.
    pub(crate) tile_size: Option<u32>,
    /// Where the things that are [`At::Cell`] are.
    pub(crate) grid: Option<Grid>,
    pub(crate) things: Vec<Thing>,
}

/// What the shared rules need to know of how a layer is used.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum LayerKind {
    /// Tiles with classes, properties and collision shapes.
    #[default]
    Tiles,
    /// Tiles whose tags say what they are, as a value's name does.
    TaggedTiles,
    /// Cells that are painted with a meaning, not a picture.
    Values,
    /// Objects that can be drawn as ground.
    Objects,
    /// Objects of declared types, which their layer does not make ground.
    Entities,
    Image,
}

/// Something that may collide: a kind of tile or value in a layer, an object or a colour.
#[derive(Default)]
pub(crate) struct Thing {
    /// Its own labels, then those that it shares, such as its tileset's.
    pub(crate) own: Vec<Rc<Labels>>,
    /// The classes that its own descends from, the nearest first. `class:` matches them, and of two
    /// selectors that name a class, the one with the nearer class decides.
    pub(crate) ancestors: Vec<Rc<Labels>>,
    /// Its id in its tileset.
    pub(crate) tile: Option<u32>,
    pub(crate) value: Option<(u32, Rc<Name>)>,
    pub(crate) color: Option<Rgb>,
    /// How many there are. With none, it can still be selected.
    pub(crate) count: u64,
    pub(crate) form: Form,
    pub(crate) at: At,
    /// Only for [`Defaults::Own`].
    pub(crate) verdict: Verdict,
}

/// Where a thing's form goes.
#[derive(Default)]
pub(crate) enum At {
    /// As it is.
    #[default]
    Map,
    /// As it is, and it is listed among the level's objects.
    Object(Box<Listed>),
    /// At the top-left corner of each cell of the layer's grid that has this number.
    Cell(u32),
    /// At each cell of a grid of its own.
    Spots(Box<Grid>),
}

#[derive(Default)]
pub(crate) struct Listed {
    pub(crate) object: Object,
    /// Whether its names can make it a moving platform.
    pub(crate) can_move: bool,
    /// Whether it has a property or field that gives it a path to follow.
    pub(crate) names_path: bool,
    pub(crate) is_loop: bool,
    /// Whether it is a caption, whose name means nothing.
    pub(crate) is_text: bool,
}

/// Works out figures. It is called only for a thing that collides, so it may open images.
pub(crate) type Draw = Box<dyn Fn(&mut Context) -> Result<Vec<Figure>>>;

/// A thing's pixels.
#[derive(Default)]
pub(crate) enum Form {
    #[default]
    None,
    /// With the singular noun that the report counts it by.
    Outline(&'static str, Placed),
    /// With the same. Use it for masks: [`Figure::picture`] scales, mirrors and turns a bitmap.
    Drawn(&'static str, Draw),
    /// The shape option picks which of its forms counts.
    Tile(Box<Tile>),
}

#[derive(Clone)]
pub(crate) struct Placed {
    pub(crate) outline: Outline,
    pub(crate) size: Xy,
    pub(crate) place: Affine,
}

impl Placed {
    pub(crate) fn rectangle(size: Xy, place: Affine) -> Self {
        Self {
            outline: Outline::Rectangle,
            size,
            place,
        }
    }

    pub(crate) fn figure(&self, then: Affine) -> Result<Figure> {
        Figure::outline(&self.outline, self.size, self.place.then(then))
    }
}

pub(crate) struct Tile {
    /// Its square of the grid.
    pub(crate) cell: Placed,
    /// Its box as the editor draws it, which can be bigger than its cell, or off it.
    pub(crate) whole: Placed,
    /// Its collision shapes, in its own pixels. Each can have a role of its own. There is no list
    /// in a format that has no such shapes.
    pub(crate) shapes: Option<Rc<[(Labels, Placed)]>>,
    /// From its own pixels to those of `cell`'s result.
    pub(crate) place: Affine,
    /// Its opaque pixels; no figure if they cannot be had, and then its box counts.
    pub(crate) alpha: Draw,
    /// Whether `alpha` is what it collides by when the shape option leaves that open.
    pub(crate) is_mask: bool,
    /// Whether its tileset marks the solid tiles, so that the others are not.
    pub(crate) needs_mark: bool,
    /// What is wrong with it, to be told if it collides: a warning, or an error.
    pub(crate) fault: Option<Result<String>>,
}

impl Layer {
    pub(crate) fn name(&self) -> &str {
        self.labels.first().map_or("", |own| &own.name.text)
    }

    /// The things that are in the level and cover any pixel.
    pub(crate) fn drawn(&self) -> impl Iterator<Item = &Thing> + Clone {
        self.things.iter().filter(|thing| thing.is_drawn())
    }

    /// Where each cell is whose tile or value `pick` gives something for, with that.
    pub(super) fn cells<'s, T: Copy + 's>(
        &'s self,
        pick: impl Fn(&'s Thing) -> Option<T>,
    ) -> impl Iterator<Item = (T, Rect)> {
        let (mut by_cell, mut spots) = (HashMap::new(), Vec::new());
        for thing in self.things.iter().filter(|thing| thing.count > 0) {
            match &thing.at {
                At::Cell(cell) => by_cell.extend(pick(thing).map(|picked| (*cell, picked))),
                At::Spots(grid) => spots.extend(pick(thing).map(|picked| (picked, &**grid))),
                At::Map | At::Object(_) => {}
            }
        }
        let side = f64::from(self.tile_size.unwrap_or(1));
        let spots = spots
            .into_iter()
            .flat_map(move |(picked, grid)| grid.runs().map(move |run| (picked, run, [side; 2])));
        let grid = self.grid.as_ref().filter(|_| !by_cell.is_empty());
        let runs = grid
            .into_iter()
            .flat_map(|grid| grid.runs().map(|run| (run, grid.cell_size)));
        let runs = runs.filter_map(move |(run, size)| Some((*by_cell.get(&run.cell)?, run, size)));
        runs.chain(spots)
            .flat_map(|(picked, run, [width, height])| {
                (0..run.length).filter_map(move |step| {
                    let [x, y] = [run.start[0] + f64::from(step) * width, run.start[1]];
                    Some((
                        picked,
                        rect_around(&[[x, y], [x + width, y + height]]).ok()?,
                    ))
                })
            })
    }

    pub(super) fn has_tiles(&self) -> bool {
        matches!(self.kind, LayerKind::Tiles | LayerKind::TaggedTiles)
    }
}

impl Thing {
    pub(super) fn is_drawn(&self) -> bool {
        self.count > 0 && !matches!(self.form, Form::None)
    }

    pub(super) fn listed(&self) -> Option<&Listed> {
        match &self.at {
            At::Object(listed) => Some(listed),
            _ => None,
        }
    }

    pub(super) fn as_tile(&self) -> Option<&Tile> {
        match &self.form {
            Form::Tile(tile) => Some(tile),
            _ => None,
        }
    }

    pub(super) fn shapes(&self) -> &[(Labels, Placed)] {
        let shapes = self.as_tile().and_then(|tile| tile.shapes.as_deref());
        shapes.unwrap_or_default()
    }
}

/// How messages speak of an IntGrid value.
pub(super) fn value_name(number: u32, name: &str) -> String {
    if name.is_empty() {
        number.to_string()
    } else {
        format!("{number} {}", quoted(name))
    }
}
