//! Tilesets, and the tile that a global id stands for.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use pixelstep::Rect;

use super::library::Library;
use super::object::MapObject;
use super::properties;
use super::types::Types;
use crate::classify::Context;
use crate::classify::labels::Labels;
use crate::classify::scene::Placed;
use crate::error::{Error, Result, quoted};
use crate::formats::sheet::{Image, Sheet, Source};
use crate::level::Properties;
use crate::raster::affine::{Affine, Xy};
use crate::raster::figure::{Figure, Outline};
use crate::source::image::parse_rgb;
use crate::source::node::Node;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
/// The fourth flag turns hexagons, but can be left behind on any map.
const ID_BITS: u32 = (1 << 28) - 1;

#[derive(Default)]
pub(super) struct Tileset {
    pub(super) name: String,
    pub(super) labels: Rc<Labels>,
    /// Why its file could not be read.
    pub(super) missing: Option<Error>,
    /// Whether any of its tiles says if it is solid, and whether any says that it is.
    pub(super) marks: Option<bool>,
    sheet: Sheet,
    image: Option<Image>,
    /// How many tiles its image has, if it says.
    count: Option<u32>,
    tiles: HashMap<u32, Tile>,
    offset: Xy,
    /// Where a tile object's position is in its box, from 0 at the top left to 1.
    anchor: Xy,
    fits_grid: bool,
    keeps_aspect: bool,
}

#[derive(Default)]
pub(super) struct Tile {
    pub(super) class: String,
    /// Without its class's defaults, since an object that shows it can have another class.
    pub(super) properties: Properties,
    pub(super) labels: Rc<Labels>,
    pub(super) shapes: Rc<[(Labels, Placed)]>,
    image: Option<Image>,
    /// The corner of its part of its own image.
    corner: [i32; 2],
    /// The size of that part, unless it is the whole image.
    part: Option<[u32; 2]>,
    /// That, or else the size that the image had when the tileset was saved.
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
    let data = element
        .as_ref()
        .map(|element| element.child("data"))
        .transpose()?
        .flatten();
    let embedded = |base64: &str| Source::Embedded(base64.to_owned(), OnceCell::new());
    let source = match node.text(source).filter(|source| !source.is_empty()) {
        Some(uri) if uri.starts_with("data:") => {
            uri.split_once(',').map(|(_, base64)| embedded(base64))
        }
        Some(path) => Some(Source::File(owner.document().resolve(&path)?)),
        None => data.map(|data| embedded(data.content())),
    };
    let transparent = node.text(transparent).and_then(|color| parse_rgb(&color));
    let size = node
        .number(width)?
        .zip(node.number(height)?)
        .map(|size| <[f64; 2]>::from(size).map(|side| side as u32));
    Ok((
        source.map(|source| Image {
            source,
            transparent,
        }),
        size.filter(|size| !size.contains(&0)),
    ))
}

impl Tileset {
    pub(super) fn missing(error: Error) -> Self {
        Self {
            missing: Some(error),
            ..Self::default()
        }
    }

    pub(super) fn read(node: &Node, library: &mut Library, cx: &mut Context) -> Result<Self> {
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
        let class = node.string("class");
        let own = properties::with_class(node, &class, "tileset", &library.types, cx)?;
        let labels = Rc::new(Labels::new("", &[&class], &own).kept(&mut cx.budget)?);
        let tiles = read_tiles(node, library, cx)?;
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
            missing: None,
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
    cx: &mut Context,
) -> Result<HashMap<u32, Tile>> {
    // Before Tiled 1.2, JSON had the tiles in one object by id, and their properties in another.
    let by_id = |key| {
        let fields = tileset
            .json(key)
            .filter(|json| json.is_object())
            .map(|json| json.fields());
        let fields = fields.transpose()?.into_iter().flatten();
        Ok::<_, Error>(fields.filter_map(|(id, json)| Some((id.parse::<u32>().ok()?, json))))
    };
    let mut tiles = HashMap::new();
    for (id, json) in by_id("tiles")? {
        tiles.insert(id, Tile::read(&Node::from_json(json)?, library, cx)?);
    }
    if !tileset.json("tiles").is_some_and(|json| json.is_object()) {
        for node in tileset.children(&["tile"], "tiles")? {
            let node = node?;
            tiles.insert(node.required("id")?, Tile::read(&node, library, cx)?);
        }
    }
    for (id, json) in by_id("tileproperties")? {
        let properties = properties::read_old(json, &mut cx.budget)?;
        tiles
            .entry(id)
            .or_default()
            .describe(properties, &library.types, cx)?;
    }
    Ok(tiles)
}

impl Tile {
    fn read(node: &Node, library: &mut Library, cx: &mut Context) -> Result<Self> {
        let (image, image_size) = read_image(node)?;
        let own_size = node
            .whole("width")?
            .zip(node.whole("height")?)
            .map(<[u32; 2]>::from);
        let mut tile = Self {
            class: properties::class(node).unwrap_or_default(),
            corner: [node.whole("x")?.unwrap_or(0), node.whole("y")?.unwrap_or(0)],
            part: own_size,
            size: own_size.or(image_size).filter(|_| image.is_some()),
            image,
            ..Self::default()
        };
        tile.describe(
            properties::read(node, &library.types, cx)?,
            &library.types,
            cx,
        )?;
        let mut shapes = Vec::new();
        if let Some(group) = node.child("objectgroup")? {
            for shape in group.children(&["object"], "objects")? {
                let mut shape = MapObject::read(&shape?, &Tilesets::default(), library, cx)?;
                shape.inherit(&library.types, cx)?;
                if shape.outline.is_drawn(shape.size) {
                    let labels = shape.labels().kept(&mut cx.budget)?;
                    let (size, place) = (shape.size, shape.place());
                    shapes.push((
                        labels,
                        Placed {
                            outline: filled(shape.outline),
                            size,
                            place,
                        },
                    ));
                }
            }
        }
        Ok(Self {
            shapes: shapes.into(),
            ..tile
        })
    }

    fn describe(&mut self, properties: Properties, types: &Types, cx: &mut Context) -> Result<()> {
        cx.budget.keep(properties.bytes())?;
        let all = types.complete(properties.clone(), &self.class, "tile", &mut cx.budget)?;
        self.labels = Labels::new("", &[&self.class], &all)
            .kept(&mut cx.budget)?
            .into();
        self.properties = properties;
        Ok(())
    }
}

/// A line that ends where it began is a shape. In a map it may be a room's walls, but not in a tile.
fn filled(outline: Outline) -> Outline {
    match (&outline, outline.points()) {
        (Outline::Polyline(points), [first, _, _, .., last])
            if [0, 1]
                .iter()
                .all(|&axis| (first[axis] - last[axis]).abs() < 1.0) =>
        {
            Outline::Polygon(points.clone())
        }
        _ => outline,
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

    /// Whether it is mirrored left to right, and top to bottom.
    pub(super) fn flips(&self) -> [bool; 2] {
        [FLIP_X, FLIP_Y].map(|flag| self.gid & flag != 0)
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
    pub(super) fn in_cell(&self, natural: Xy, size: Xy) -> Affine {
        self.in_box(
            natural,
            if self.tileset.fits_grid {
                size
            } else {
                natural
            },
        )
        .shift([0.0, size[1]])
    }

    /// From the tile's own pixels to those of an object of `size`, from its top-left corner.
    pub(super) fn in_object(&self, natural: Xy, size: Xy) -> Affine {
        self.in_box(natural, size).shift([0.0, size[1]])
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

    /// Stretches an image of the `natural` size to `size` and flips it, with its bottom-left corner at the origin.
    fn in_box(&self, natural: Xy, size: Xy) -> Affine {
        let offset = self.tileset.offset;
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
            .flip(self.flips(), size)
            .shift([offset[0] * scale[0], offset[1] * scale[1] - size[1]])
    }

    /// The opaque pixels of its image, if they can be had. `place` takes the image's real size,
    /// which wins over the one in the file, and gives the way from the tile's pixels.
    pub(super) fn alpha(
        &self,
        place: impl Fn(Xy) -> Affine,
        cx: &mut Context,
    ) -> Result<Vec<Figure>> {
        let own = self.tile().filter(|tile| tile.image.is_some());
        let image = own.map_or(&self.tileset.image, |tile| &tile.image);
        let Some(picture) = image.as_ref().map(|image| image.open(cx)).transpose()? else {
            return Ok(self.has_no_image(cx));
        };
        let Some((whole, picture)) = picture.map(|picture| (picture.rect(), picture)) else {
            return Ok(Vec::new());
        };
        let sheet = self.tileset.sheet;
        let part = match own {
            Some(&Tile {
                corner: [x, y],
                part: Some([width, height]),
                ..
            }) => Rect::new(x, y, width, height),
            Some(_) => whole,
            None if self.id < sheet.count([whole.width, whole.height]) => {
                sheet.part(self.id, whole.width)
            }
            None => return Ok(self.has_no_image(cx)),
        };
        let natural = [part.width, part.height].map(|side| f64::from(side.max(1)));
        Ok(vec![picture.figure(part, place(natural), cx)?])
    }

    fn has_no_image(&self, cx: &mut Context) -> Vec<Figure> {
        let (id, tileset) = (self.id, quoted(&self.tileset.name));
        cx.warn(format!(
            "tile {id} of tileset {tileset} has no image, so its whole cell is used"
        ));
        Vec::new()
    }
}
