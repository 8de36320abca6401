//! Tile sets and tile layers.

use std::iter;

use pixelstep::Rect;

use super::asset::{Link, Values, lacks};
use super::index::{Index, Kind};
use super::library::{Found, Library, fail};
use super::sprite::Sprite;
use crate::classify::Context;
use crate::classify::options::TileShape;
use crate::classify::scene::{At, Form, Layer, Placed, Thing, Tile};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::formats::sheet::Sheet;
use crate::raster::affine::{Affine, Xy, round};
use crate::raster::figure::Figure;
use crate::raster::grid::{Chunk, Grid};
use crate::source::cells::Cells;
use crate::source::node::Node;

const INDEX: u32 = 0x7ffff;
const MIRROR: u32 = 1 << 28;
const FLIP: u32 = 1 << 29;
const ROTATE: u32 = 1 << 30;

pub(super) struct Tileset {
    sprite: Option<Link>,
    /// GameMaker has a margin and a spacing for each axis.
    axes: [Sheet; 2],
}

impl Tileset {
    pub(super) fn read(root: &Node, index: &Index) -> Result<Self> {
        let tile_size = [
            root.needed(&["tileWidth", "tilewidth"])? as u32,
            root.needed(&["tileHeight", "tileheight"])? as u32,
        ];
        if tile_size.contains(&0) {
            return Err(root.error("its tiles have no size"));
        }
        let axis = |margin, spacing| {
            Ok::<_, Error>(Sheet {
                tile_size,
                margin: root.whole(margin)?.unwrap_or(0),
                spacing: root.whole(spacing)?.unwrap_or(0),
            })
        };
        Ok(Self {
            sprite: index.link(root, &["spriteId"], Kind::Sprite)?,
            axes: [axis("tilexoff", "tilehsep")?, axis("tileyoff", "tilevsep")?],
        })
    }

    fn size(&self) -> Xy {
        self.axes[0].tile_size.map(f64::from)
    }

    /// Where a tile is in the sprite.
    fn part(&self, id: u32, sprite: &Sprite) -> Rect {
        let ([across, down], width) = (self.axes, sprite.size[0] as u32);
        let row = id / across.columns(width).max(1);
        Rect {
            y: down.part(row, 0).y,
            ..across.part(id, width)
        }
    }
}

/// Fills `layer` with its tiles. A child room has a full copy of those that it inherits.
pub(super) fn read(
    node: &Node,
    layer: &mut Layer,
    library: &mut Library,
    cx: &mut Context,
) -> Result<()> {
    let (Some(tiles), Some(link)) = (
        node.child("tiles")?,
        library.index.link(node, &["tilesetId"], Kind::Tileset)?,
    ) else {
        return Ok(());
    };
    let mut grid = Grid {
        origin: cx.zoom().apply(node.pair("x", "y")?.map(round)),
        cell_size: [1.0; 2],
        chunks: vec![cells(&tiles, cx).map_err(|error| tiles.locate(error))?],
    };
    let census = grid.census(&mut cx.budget)?;
    if census.is_empty() {
        return Ok(());
    }
    let tileset = library.tileset(&link, cx)?;
    let mut sprite = None;
    if let Ok(tileset) = &tileset {
        if tileset.sprite.is_none() {
            cx.warn(format!(
                "the tile set of layer {} has no sprite, so its tiles do not collide",
                quoted(layer.name())
            ));
            return Ok(());
        }
        grid.cell_size = cx.cell_size(tileset.size())?;
        layer.tile_size = Some(grid.cell_size[1] as u32);
        sprite = tileset
            .sprite
            .as_ref()
            .map(|link| library.sprite(link, cx))
            .transpose()?;
    }
    let selector = layer.selector();
    let things = census.into_iter().map(|(cell, count)| Thing {
        tile: Some(cell & INDEX),
        count,
        form: form(cell, &tileset, sprite.as_ref(), &selector, cx),
        at: At::Cell(cell),
        ..Thing::default()
    });
    (layer.things, layer.grid) = (things.collect(), Some(grid));
    Ok(())
}

/// A tile is its whole cell unless its sprite's mask is precise, or the shape option says otherwise.
fn form(
    cell: u32,
    tileset: &Found<Tileset>,
    sprite: Option<&Found<Sprite>>,
    selector: &str,
    cx: &Context,
) -> Form {
    let by_cell = matches!(cx.options.shape, TileShape::Cell | TileShape::Shapes);
    let sprite = sprite.filter(|_| !by_cell).cloned().transpose();
    let (tileset, sprite) = match (tileset.clone(), sprite) {
        (Ok(tileset), Ok(sprite)) => (tileset, sprite),
        (Err(error), _) | (_, Err(error)) => {
            let selector = selector.to_owned();
            return Form::Drawn("tile", Box::new(move |_| fail(&error, &selector)));
        }
    };
    let (size, by_alpha) = (tileset.size(), cx.options.shape == TileShape::Alpha);
    let whole = Placed::rectangle(size, cx.zoom());
    let Some(sprite) = sprite.filter(|sprite| by_alpha || sprite.is_precise()) else {
        return Form::Outline("whole tile", whole);
    };
    // A tile that is not square is stretched to its cell after it is turned.
    let upright = Affine::IDENTITY.flip([cell & MIRROR != 0, cell & FLIP != 0], size);
    let place = match cell & ROTATE {
        0 => upright,
        _ => (upright
            .swap_axes()
            .scale([size[0] / size[1], size[1] / size[0]]))
        .flip([true, false], size),
    };
    let place = place.then(cx.zoom());
    let alpha = move |cx: &mut Context| {
        let mut part = tileset.part(cell & INDEX, &sprite);
        let pixels = if by_alpha {
            sprite.opaque(cx)?
        } else {
            part.x = part.x.saturating_sub(sprite.bbox.x);
            part.y = part.y.saturating_sub(sprite.bbox.y);
            sprite.pixels(0.0, cx)?
        };
        pixels
            .map(|pixels| Figure::picture(pixels, part, place))
            .into_iter()
            .collect()
    };
    Form::Tile(Box::new(Tile {
        cell: whole.clone(),
        whole,
        shapes: None,
        place,
        alpha: Box::new(alpha),
        is_mask: true,
        needs_mark: false,
        fault: None,
    }))
}

/// With only the bits that say what a cell looks like, and 0 for one that is empty.
fn cells(tiles: &Node, cx: &mut Context) -> Result<Chunk> {
    let width = tiles.required("SerialiseWidth")?;
    let size = Cells::new(width, tiles.required("SerialiseHeight")?, &mut cx.budget)?;
    let list = |key| tiles.json(key).and_then(|list| list.list_text());
    let mut cells = match (
        tiles.whole::<u32>("TileDataFormat")?,
        list("TileCompressedData"),
    ) {
        (Some(format @ 2..), _) => {
            let cause = format!("its tiles are in a newer format, TileDataFormat {format}");
            return Err(Error::of_kind(ErrorKind::Unsupported, cause));
        }
        (_, Some(runs)) => size.collect(expand(runs))?,
        (_, None) => size.read_csv(
            list("TileSerialiseData").ok_or_else(|| lacks(tiles, "TileSerialiseData"))?,
        )?,
    };
    for cell in &mut cells {
        *cell &= if *cell & INDEX == 0 {
            0
        } else {
            INDEX | MIRROR | FLIP | ROTATE
        };
    }
    Ok(Chunk {
        column: 0,
        row: 0,
        width,
        cells,
    })
}

/// A count below 0 repeats the next cell. Any other is followed by that many cells.
fn expand(runs: &str) -> impl Iterator<Item = Result<u32>> {
    let numbers = runs
        .split(',')
        .map(str::trim)
        .filter(|number| !number.is_empty());
    let mut numbers = numbers.map(|number| {
        let fits = |number: &i64| (i32::MIN.into()..=u32::MAX.into()).contains(number);
        let parsed = number.parse().ok().filter(fits);
        parsed.ok_or_else(|| Error::new(format!("{} is not a 32-bit whole number", quoted(number))))
    });
    let (mut left, mut repeated) = (0, None);
    iter::from_fn(move || {
        while left == 0 {
            let count: i64 = match numbers.next()? {
                Ok(count) => count,
                Err(error) => return Some(Err(error)),
            };
            left = count.abs();
            repeated = if count < 0 {
                Some(numbers.next()?)
            } else {
                None
            };
        }
        left -= 1;
        Some(
            repeated
                .clone()
                .or_else(|| numbers.next())?
                .map(|cell| cell as u32),
        )
    })
}
