use pixelstep::{Point, Rect};

use super::Properties;

/// A Tiled object, an LDtk entity or a GameMaker instance.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Tiled's object id, LDtk's iid or GameMaker's instance name. A
    /// [`Value::Object`](crate::Value::Object) refers to it by this id.
    pub id: String,
    /// Its name in Tiled or GameMaker; empty in LDtk.
    pub name: String,
    /// In Tiled, its class, or else its tile's class. In LDtk, the entity's identifier. In
    /// GameMaker, the object's name.
    pub class: String,
    /// The name of its layer.
    pub layer: String,
    /// The rectangle around it, in map pixels. A point has no width or height.
    pub bounds: Rect,
    /// Its path in map pixels, which is empty if it has none. In Tiled, these are the corners of
    /// its own polyline or polygon, or of one that a property refers to. In LDtk, they are its
    /// position, and then its position in each cell of a point field. If several properties could
    /// give a path, the one named `path` is used.
    pub path: Vec<Point>,
    /// Its properties or fields, with those that it inherits from a template and a tile.
    pub properties: Properties,
    /// Whether it is mirrored left to right, before it is turned.
    pub flip_x: bool,
    /// Whether it is mirrored top to bottom, before it is turned.
    pub flip_y: bool,
    /// How far it is turned, in degrees clockwise.
    pub rotation: f64,
    /// The tile that it shows.
    pub tile: Option<Tile>,
    /// The objects that its properties refer to, each with its level.
    pub references: Vec<Reference>,
}

/// A tile of a tileset.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tile {
    /// The tileset's name.
    pub tileset: String,
    /// Its id in the tileset, from 0. If an LDtk entity shows several tiles, it is the id of the
    /// top-left one.
    pub id: u32,
}

/// An object that another refers to, which may be in another level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reference {
    /// Its [id](Object::id).
    pub object: String,
    /// The [name](crate::Level::name) of its level.
    pub level: String,
}

impl Object {
    /// Roughly the memory that it owns.
    pub(crate) fn bytes(&self) -> usize {
        let names = self.id.len() + self.name.len() + self.class.len() + self.layer.len();
        let tile = self.tile.as_ref().map_or(0, |tile| tile.tileset.len());
        let references = (self.references.iter())
            .map(|to| size_of::<Reference>() + to.object.len() + to.level.len());
        names
            + tile
            + size_of_val(&self.path[..])
            + self.properties.bytes()
            + references.sum::<usize>()
    }
}
