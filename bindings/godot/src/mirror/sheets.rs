//! A layer's plain solid tiles, stamped into a few large colliders. The core moves faster over one
//! collider than over many, as it need not work out which of them a body stands on.

use godot::prelude::*;
use pixelstep::{Collider, Error, Filter, Id, Kind, Point, Rect, Shape};

use super::Table;
use super::pixels::Pixels;

/// A sheet's side in pixels. One is centred on the layer's origin, round which most maps are built.
const SIDE: i32 = 512;

/// A tile's pixels in a sheet.
#[derive(Clone)]
pub struct Stamp {
    pub sheet: Id,
    shape: Shape,
    /// From the layer's position.
    at: Point,
}

impl Stamp {
    /// From the layer's position.
    pub fn frame(&self) -> Rect {
        let frame = self.shape.frame();
        let (x, y) = (frame.x + self.at.x, frame.y + self.at.y);
        Rect::new(x, y, frame.width, frame.height)
    }
}

/// Each sheet, by its top-left corner from the layer's position, and its layers.
#[derive(Clone, Default)]
pub struct Sheets(Table<(Vector2i, u32), Id>);

impl Sheets {
    /// Stamps a tile that is at `at` from the layer's position `layer`, unless it needs a collider of
    /// its own. `add` puts a new sheet in the world.
    pub fn stamp(
        &mut self,
        pixels: &mut Pixels,
        tile: &Collider,
        (layer, at): (Point, Point),
        add: impl FnOnce(&mut Pixels, Collider) -> Result<Id, Error>,
    ) -> Result<Option<Stamp>, Error> {
        let frame = tile.clone().at(at).frame();
        let start = |edge: i32| (edge + SIDE / 2).div_euclid(SIDE) * SIDE - SIDE / 2;
        let corner = Vector2i::new(start(frame.x), start(frame.y));
        let is_inside = frame.right() <= corner.x + SIDE && frame.bottom() <= corner.y + SIDE;
        if tile.kind() != Kind::Solid || tile.surface_speed() != 0.0 || !is_inside {
            return Ok(None);
        }
        let (key, shape, place) = (
            (corner, tile.layers()),
            tile.shape(),
            layer.offset(at.x, at.y),
        );
        let sheet = match self.0.get(&key) {
            Some(&sheet) => sheet,
            None => {
                let sheet = Collider::solid(Shape::empty(SIDE as u32, SIDE as u32)?)
                    .with_layers(tile.layers())
                    .with_mask(tile.mask());
                let sheet = add(pixels, sheet.at(layer.offset(corner.x, corner.y)))?;
                *self.0.entry(key).or_insert(sheet)
            }
        };
        // Erasing either of two tiles that overlap must leave the other whole.
        if (pixels.world.overlaps_shape(shape, place, Filter::SOLIDS)?).contains(&sheet) {
            return Ok(None);
        }
        pixels.world.fill(sheet, shape, place)?;
        let shape = shape.clone();
        Ok(Some(Stamp { sheet, shape, at }))
    }

    pub fn erase(pixels: &mut Pixels, stamp: &Stamp, layer: Point) {
        let place = layer.offset(stamp.at.x, stamp.at.y);
        pixels.world.carve(stamp.sheet, &stamp.shape, place).ok();
    }

    pub fn colliders(&self) -> impl Iterator<Item = Id> {
        self.0.values().copied()
    }

    /// Removes the sheets that have no pixels left.
    pub fn tidy(&mut self, pixels: &mut Pixels) {
        self.0.retain(|_, &mut sheet| {
            let is_used =
                (pixels.world.collider(sheet)).is_ok_and(|it| it.shape().pixel_count() > 0);
            pixels.remove((!is_used).then_some(sheet));
            is_used
        });
    }

    pub fn clear(&mut self, pixels: &mut Pixels) {
        pixels.remove(self.0.drain(..).map(|(_, sheet)| sheet));
    }
}
