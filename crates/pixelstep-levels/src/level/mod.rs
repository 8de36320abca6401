//! The result of loading: a level, its parts, objects and routes.

mod ids;
mod neighbour;
mod object;
mod part;
mod route;
mod value;

use std::path::PathBuf;
use std::sync::Arc;

use pixelstep::{Kind, Point, Rect, Shape};

pub use self::ids::LevelIds;
pub use self::neighbour::Neighbour;
pub use self::object::{Object, Reference, Tile};
pub use self::part::Part;
pub(crate) use self::part::Surface;
pub use self::route::Route;
pub use self::value::{Properties, Value};

/// The collision and objects of a level, whatever its format.
///
/// All coordinates are map pixels: those that the editor shows, times the scale. The solid, one-way
/// and sensor shapes are in map pixels too, so their colliders go at (0, 0). They share one frame,
/// which holds the whole map and anything that sticks out of it, so a game can fill anywhere.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) bounds: Rect,
    pub(crate) tile_size: Option<u32>,
    solid: Shape,

    platforms: Vec<Platform>,
    parts: Vec<Part>,
    pub(crate) spawn: Option<Point>,
    pub(crate) hero_size: Option<(u32, u32)>,
    pub(crate) objects: Vec<Object>,
    pub(crate) goal_tiles: Vec<Object>,
    pub(crate) unused: Vec<String>,
    pub(crate) choices: Vec<String>,
    pub(crate) warnings: Vec<String>,
    pub(crate) files: Arc<[PathBuf]>,
    pub(crate) level_names: Arc<[String]>,
    pub(crate) name: String,
    pub(crate) position: Point,
    pub(crate) neighbours: Vec<Neighbour>,
    pub(crate) properties: Properties,
}

/// Where a moving platform goes. Its pixels are a [`Part`] of their own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Platform {
    /// Its object's name, or else its class, or else its layer's name.
    pub name: String,
    /// Where its top-left corner goes, in map pixels.
    pub route: Route,
}

impl Level {
    /// A level of these parts, the first of which is its plain solid ground, and nothing else.
    pub(crate) fn new(bounds: Rect, parts: Vec<Part>) -> Self {
        let mut level = Self {
            bounds,
            tile_size: None,
            solid: parts[0].shape.clone(),

            platforms: Vec::new(),
            parts: Vec::new(),
            spawn: None,
            hero_size: None,
            objects: Vec::new(),
            goal_tiles: Vec::new(),
            unused: Vec::new(),
            choices: Vec::new(),
            warnings: Vec::new(),
            files: Arc::default(),
            level_names: Arc::default(),
            name: String::new(),
            position: Point::default(),
            neighbours: Vec::new(),
            properties: Properties::default(),
        };
        for part in &parts[1..] {
            if let Some(route) = part.route.clone() {
                let name = part.name.clone();
                level.platforms.push(Platform { name, route });
            } else if part.kind == Kind::Solid {
                level.solid.fill(&part.shape, (0, 0));
            }
        }
        Self { parts, ..level }
    }

    /// Each collider that the level has, in the order in which [`add_to`](Self::add_to) adds them:
    /// the plain solid ground, other solids, one-ways, sensors and moving platforms.
    ///
    /// Each material and each direction of gate is a part of its own. So are one-way ramps, because a
    /// ramp would hide the surface of a floor in the same shape. All the sensors that share a name,
    /// such as all the ladders, are one part.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The name by which [`Options::with_level`](crate::Options::with_level) picks it. A level that
    /// is not part of a project or world has its file's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where the level's (0, 0) is in its world, in pixels. Pass this to [`add_at`](Self::add_at),
    /// and add it to the spawn and to the positions of objects.
    pub fn world_position(&self) -> Point {
        self.position
    }

    /// The levels of its world and depth that it touches or overlaps, in the file's order.
    pub fn neighbours(&self) -> &[Neighbour] {
        &self.neighbours
    }

    /// The properties of a Tiled map, or the fields of an LDtk level.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The map's rectangle. For an infinite Tiled map, it is the rectangle around its tiles and
    /// objects. A side of over 65,536 px is cut down to what collides.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The height of a tile in pixels. A PNG has no tiles, unless it is scaled: then each of its
    /// pixels counts as a tile.
    pub fn tile_size(&self) -> Option<u32> {
        self.tile_size
    }

    /// Every solid pixel that does not move, whatever its material.
    pub fn solid(&self) -> &Shape {
        &self.solid
    }

    /// The moving platforms, in the file's order.
    pub fn platforms(&self) -> &[Platform] {
        &self.platforms
    }

    /// Where the hero's feet go: the middle of the bottom edge of the spawn's tile or object.
    ///
    /// `y` is the first row below the feet, so on the ground it is the ground's top row. A body
    /// of `w` by `h` pixels with its origin at `(w / 2, h)` goes exactly here.
    pub fn spawn(&self) -> Option<Point> {
        self.spawn
    }

    /// The width and height in pixels of the player, if the [spawn](Self::spawn) is the player's own
    /// object: its box in Tiled or LDtk, its tile's collision shapes, or its mask in GameMaker.
    ///
    /// There is none for what only marks a place: a point, a cell, a box drawn freehand or many
    /// tiles across, or anything named like `PlayerStart`. Nor is there for a player that is too wide
    /// for the level's ladder shafts, since that is the size of its picture.
    pub fn hero_size(&self) -> Option<(u32, u32)> {
        self.hero_size
    }

    /// Every Tiled object, LDtk entity or GameMaker instance, in the file's order, whether or not it
    /// collides.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The tiles and IntGrid values that are named like [exits](Object::is_exit),
    /// [doors](Object::is_door) or [pickups](Object::is_pickup), by their class, a property or their
    /// layer. Each is an object with that name as its class. The tiles of one door are one object.
    /// There are at most 4,096.
    pub fn goal_tiles(&self) -> &[Object] {
        &self.goal_tiles
    }

    /// A [selector](crate::Selector), such as `class:Statue`, for each class and layer with things
    /// that do not collide. Layers that are named as art are left out, and so is all past 64 of each.
    pub fn unused(&self) -> &[String] {
        &self.unused
    }

    /// Which rule or selector chose what, one printable line each. The wording may change.
    pub fn choices(&self) -> &[String] {
        &self.choices
    }

    /// What loaded but is probably a mistake, one printable line each. The wording may change.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Whether anything in it can be stood on.
    pub(crate) fn has_ground(&self) -> bool {
        self.solid.pixel_count() > 0 || self.parts[1..].iter().any(|it| it.kind != Kind::Sensor)
    }

    /// The [names](Self::name) of all the levels in this level's project or world, in the file's
    /// order. It is empty for a map that is not part of one.
    pub fn level_names(&self) -> &[String] {
        &self.level_names
    }

    /// The files that were read, beginning with the level's own. Watch these for changes.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }
}
