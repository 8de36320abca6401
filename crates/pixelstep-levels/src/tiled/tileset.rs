//! Tilesets, and the tile that a global id stands for.

use std::collections::BTreeMap;
use std::rc::Rc;

use pixelstep::Rect;

use super::library::Library;
use super::object::MapObject;
use super::properties;
use crate::affine::{Affine, Xy};
use crate::draft::Draft;
use crate::error::{Error, Result, quoted};
use crate::figure::Figure;
use crate::image::parse_rgb;
use crate::labels::Labels;
use crate::node::Node;
use crate::object::Properties;
use crate::tile::{Image, Sheet};

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
/// The fourth flag turns hexagons, but can be left behind on any map.
const ID_BITS: u32 = (1 << 28) - 1;

#[derive(Default)]
pub(super) struct Tileset {
    name: String,
    pub(super) labels: Labels,
    /// Whether any of its tiles says if it is solid, and whether any says that it is.
    pub(super) marks: Option<bool>,
    sheet: Sheet,
    image: Option<Image>,
    /// How many tiles its image has, if it says.
    count: Option<u32>,
    tiles: BTreeMap<u32, Tile>,
    offset: Xy,
    /// Where a tile object's position is in its box, from 0 at the top left to 1.
    anchor: Xy,
    fits_grid: bool,
    keeps_aspect: bool,
}

#[derive(Default)]
pub(super) struct Tile {
    pub(super) class: String,
    pub(super) properties: Properties,
    pub(super) labels: Labels,
    pub(super) shapes: Vec<(MapObject, Labels)>,
    image: Option<Image>,
    /// The corner of its part of its own image.
    corner: [i32; 2],
    size: Option<[u32; 2]>,
}

/// The image of a tileset, a tile or an image layer, and the size that the file gives for it.
pub(super) fn read_image(owner: &Node) -> Result<(Option<Image>, Option<[u32; 2]>)> {
    let element = if matches!(owner, Node::Xml(..)) {
        owner.child("image")?
    } else {
        None
    };
    let (node, [source, transparent, width, height]) = match &element {
        Some(element) => (element, ["source", "trans", "width", "height"]),
        None => (
            owner,
            ["image", "transparentcolor", "imagewidth", "imageheight"],
        ),
    };
    let source = node
        .text(source)
        .filter(|source| !source.is_empty() && !source.starts_with("data:"));
    let path = source
        .map(|source| owner.document().resolve(&source))
        .transpose()?;
    let transparent = node.text(transparent).and_then(|color| parse_rgb(&color));
    let size = node
        .number(width)?
        .zip(node.number(height)?)
        .map(|size| <[f64; 2]>::from(size).map(|side| side as u32));
    Ok((
        path.map(|path| Image { path, transparent }),
        size.filter(|size| !size.contains(&0)),
    ))
}

impl Tileset {
    pub(super) fn read(node: &Node, library: &mut Library, draft: &mut Draft) -> Result<Self> {
        let sheet = Sheet {
            tile_size: [node.required("tilewidth")?, node.required("tileheight")?],
            margin: node.whole("margin")?.unwrap_or(0),
            spacing: node.whole("spacing")?.unwrap_or(0),
        };
        let (image, image_size) = read_image(node)?;
        let alignment = node
            .text("objectalignment")
            .filter(|alignment| alignment != "unspecified");
        let alignment = alignment.unwrap_or("bottomleft".into());
        let side = |near, far| match alignment.contains(near) {
            true => 0.0,
            false if alignment.contains(far) => 1.0,
            false => 0.5,
        };
        let own = properties::read(node, &mut draft.budget)?;
        let labels = Labels::new("", &[&node.string("class")], &own).kept(&mut draft.budget)?;
        let tiles = read_tiles(node, library, draft)?;
        Ok(Self {
            name: node.string("name"),
            marks: tiles.values().filter_map(|tile| tile.labels.marked()).max(),
            count: node
                .whole("tilecount")?
                .filter(|&count| count > 0)
                .max(image_size.map(|size| sheet.count(size))),
            offset: node
                .child("tileoffset")?
                .map_or(Ok([0.0; 2]), |offset| offset.pair("x", "y"))?,
            anchor: [side("left", "right"), side("top", "bottom")],
            fits_grid: node.string("tilerendersize") == "grid",
            keeps_aspect: node.string("fillmode") == "preserve-aspect-fit",
            labels,
            sheet,
            image,
            tiles,
        })
    }
}

fn read_tiles(
    tileset: &Node,
    library: &mut Library,
    draft: &mut Draft,
) -> Result<BTreeMap<u32, Tile>> {
    // Before Tiled 1.2, JSON had the tiles in one object by id, and their properties in another.
    let by_id = |key| {
        let fields = tileset
            .json(key)
            .filter(|json| json.is_object())
            .map(|json| json.fields());
        let fields = fields.transpose()?.into_iter().flatten();
        Ok::<_, Error>(fields.filter_map(|(id, json)| Some((id.parse::<u32>().ok()?, json))))
    };
    let mut tiles = BTreeMap::new();
    for (id, json) in by_id("tiles")? {
        tiles.insert(id, Tile::read(&Node::from_json(json)?, library, draft)?);
    }
    if !tileset.json("tiles").is_some_and(|json| json.is_object()) {
        for node in tileset.children(&["tile"], "tiles")? {
            let node = node?;
            tiles.insert(node.required("id")?, Tile::read(&node, library, draft)?);
        }
    }
    for (id, json) in by_id("tileproperties")? {
        let properties = properties::read_old(json, &mut draft.budget)?;
        tiles.entry(id).or_default().describe(properties, draft)?;
    }
    Ok(tiles)
}

impl Tile {
    fn read(node: &Node, library: &mut Library, draft: &mut Draft) -> Result<Self> {
        let (image, image_size) = read_image(node)?;
        let own_size = node
            .whole("width")?
            .zip(node.whole("height")?)
            .map(<[u32; 2]>::from);
        let mut tile = Self {
            class: properties::class(node).unwrap_or_default(),
            corner: [node.whole("x")?.unwrap_or(0), node.whole("y")?.unwrap_or(0)],
            size: own_size.or(image_size).filter(|_| image.is_some()),
            image,
            ..Self::default()
        };
        tile.describe(properties::read(node, &mut draft.budget)?, draft)?;
        if let Some(group) = node.child("objectgroup")? {
            for shape in group.children(&["object"], "objects")? {
                let shape = MapObject::read(&shape?, &Tilesets::default(), library, draft)?;
                if shape.outline.is_drawn(shape.size) {
                    let labels = shape.labels().kept(&mut draft.budget)?;
                    tile.shapes.push((shape, labels));
                }
            }
        }
        Ok(tile)
    }

    fn describe(&mut self, properties: Properties, draft: &mut Draft) -> Result<()> {
        draft.budget.keep(properties.bytes())?;
        self.labels = Labels::new("", &[&self.class], &properties).kept(&mut draft.budget)?;
        self.properties = properties;
        Ok(())
    }
}

/// The tilesets of a map or a template, by their first global id.
#[derive(Default)]
pub(super) struct Tilesets {
    by_first_id: BTreeMap<u32, Rc<Tileset>>,
    /// Stands in for the tileset of a tile that has none.
    none: Rc<Tileset>,
}

impl Tilesets {
    pub(super) fn insert(&mut self, first_id: u32, tileset: Rc<Tileset>) {
        self.by_first_id.insert(first_id, tileset);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Tileset> {
        self.by_first_id.values().map(|tileset| &**tileset)
    }

    /// Nothing for the empty tile.
    pub(super) fn get(&self, gid: u32) -> Option<TileRef> {
        let id = Some(gid & ID_BITS).filter(|&id| id != 0)?;
        let (first, tileset) = self
            .by_first_id
            .range(..=id)
            .next_back()
            .unwrap_or((&1, &self.none));
        Some(TileRef {
            tileset: tileset.clone(),
            id: id - first,
            gid,
        })
    }
}

/// A tile, as a cell or an object uses it.
#[derive(Clone)]
pub(super) struct TileRef {
    pub(super) tileset: Rc<Tileset>,
    /// Its id within the tileset.
    pub(super) id: u32,
    gid: u32,
}

impl TileRef {
    /// What the tileset says of it, if anything.
    pub(super) fn tile(&self) -> Option<&Tile> {
        self.tileset.tiles.get(&self.id)
    }

    pub(super) fn shapes(&self) -> &[(MapObject, Labels)] {
        self.tile().map_or(&[], |tile| &tile.shapes)
    }

    /// Its global id, if no tileset has such a tile.
    pub(super) fn stray_id(&self) -> Option<u32> {
        let in_sheet =
            self.tileset.image.is_some() && self.tileset.count.is_none_or(|count| self.id < count);
        (!in_sheet && self.tile().is_none()).then_some(self.gid & ID_BITS)
    }

    /// The size of its image.
    pub(super) fn size(&self) -> Xy {
        let size = self
            .tile()
            .and_then(|tile| tile.size)
            .unwrap_or(self.tileset.sheet.tile_size);
        size.map(|side| f64::from(side.max(1)))
    }

    /// From the tile's own pixels to those of a cell of `size`, from the cell's top-left corner.
    pub(super) fn in_cell(&self, size: Xy) -> Affine {
        self.in_box(if self.tileset.fits_grid {
            size
        } else {
            self.size()
        })
        .shift([0.0, size[1]])
    }

    /// From the tile's own pixels to those of an object of `size`, from its top-left corner.
    pub(super) fn in_object(&self, size: Xy) -> Affine {
        self.in_box(size).shift([0.0, size[1]])
    }

    /// How far the tileset's offset moves the image of an object of `size`.
    pub(super) fn shift_in_object(&self, size: Xy) -> Xy {
        [0, 1].map(|axis| self.tileset.offset[axis] * size[axis] / self.size()[axis])
    }

    /// The top-left corner of an object of `size`, from its position.
    pub(super) fn object_corner(&self, [width, height]: Xy) -> Xy {
        [
            -self.tileset.anchor[0] * width,
            -self.tileset.anchor[1] * height,
        ]
    }

    /// Stretches the tile to `size` and flips it, with its bottom-left corner at the origin.
    fn in_box(&self, size: Xy) -> Affine {
        let (natural, offset) = (self.size(), self.tileset.offset);
        let mut scale = [0, 1].map(|axis| size[axis] / natural[axis]);
        if self.tileset.keeps_aspect {
            scale = [scale[0].min(scale[1]); 2];
        }
        let slack = [0, 1].map(|axis| (size[axis] - natural[axis] * scale[axis]) / 2.0);
        let upright = Affine::IDENTITY.scale(scale).shift(slack);
        let (turned, size) = match self.gid & FLIP_DIAGONAL {
            0 => (upright, size),
            _ => (upright.swap_axes(), [size[1], size[0]]),
        };
        turned
            .flip([FLIP_X, FLIP_Y].map(|flag| self.gid & flag != 0), size)
            .shift([offset[0] * scale[0], offset[1] * scale[1] - size[1]])
    }

    /// The opaque pixels of its image, if they can be had; `place` starts from the tile's pixels.
    pub(super) fn alpha(&self, place: Affine, draft: &mut Draft) -> Result<Option<Figure>> {
        match (self.tile(), &self.tileset.image) {
            (
                Some(&Tile {
                    image: Some(ref image),
                    corner: [x, y],
                    size,
                    ..
                }),
                _,
            ) => {
                let part =
                    |whole| size.map_or(whole, |[width, height]| Rect::new(x, y, width, height));
                image.figure(part, Some(self.size()), place, draft)
            }
            (_, Some(image)) if self.stray_id().is_none() => image.figure(
                |whole| self.tileset.sheet.part(self.id, whole.width),
                None,
                place,
                draft,
            ),
            _ => {
                let tileset = quoted(&self.tileset.name);
                draft.warn(format!(
                    "tile {} of tileset {tileset} has no image file, so its whole cell is used",
                    self.id
                ));
                Ok(None)
            }
        }
    }
}
