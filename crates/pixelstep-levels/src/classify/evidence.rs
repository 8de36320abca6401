//! What layers say about each other by where they are drawn.

use std::cell::{Cell, OnceCell};
use std::ops::RangeInclusive;

use pixelstep::Rect;

use super::scene::{At, Layer, Scene};
use crate::raster::affine::{Xy, corners_of, round};
use crate::source::image::Bitmap;

/// A big level is looked at more coarsely, so as to have no more squares than this.
const SQUARES: u64 = 1 << 20;
/// How many squares are looked at in one level, and in all that are loaded together. After that
/// there is no evidence either way.
const WORK: u64 = 1 << 25;
const ALL_WORK: u64 = 1 << 28;

/// Compares layers in squares of half a tile. Each share is from 0 to 1.
pub(super) struct Evidence<'a> {
    scene: &'a Scene,
    step: u32,
    area: Rect,
    footprints: Vec<OnceCell<Option<Bitmap>>>,
    work: Cell<u64>,
    most_work: u64,
}

impl<'a> Evidence<'a> {
    pub(super) fn new(scene: &'a Scene, earlier_work: u64) -> Self {
        let tiles = scene.layers.iter().filter_map(|layer| layer.tile_size);
        let mut step = (tiles.min().unwrap_or(16) / 2).max(1);
        let squares = |step| [scene.bounds.width, scene.bounds.height].map(|n| n.div_ceil(step));
        while squares(step).map(u64::from).iter().product::<u64>() > SQUARES {
            step *= 2;
        }
        let [width, height] = squares(step);
        Self {
            scene,
            step,
            area: Rect::new(0, 0, width, height),
            footprints: scene.layers.iter().map(|_| OnceCell::new()).collect(),
            work: Cell::new(0),
            most_work: WORK.min(ALL_WORK.saturating_sub(earlier_work)),
        }
    }

    pub(super) fn work(&self) -> u64 {
        self.work.get().min(self.most_work)
    }

    fn spend(&self, squares: u64) -> Option<()> {
        self.work.set(self.work.get().saturating_add(squares));
        (self.work.get() <= self.most_work).then_some(())
    }

    fn size(&self) -> u64 {
        u64::from(self.area.width) * u64::from(self.area.height)
    }

    fn footprint(&self, layer: usize) -> Option<&Bitmap> {
        let trace = || self.trace(&self.scene.layers[layer]);
        self.footprints[layer].get_or_init(trace).as_ref()
    }

    fn trace(&self, layer: &Layer) -> Option<Bitmap> {
        self.spend(self.size())?;
        let mut bitmap = Bitmap::new(self.area);
        let (origin, limit) = (corners_of(self.scene.bounds)[0], corners_of(self.area)[1]);
        let mut cover = |[from, to]: [Xy; 2]| {
            let [columns, rows] = [0, 1].map(|axis| {
                let square = |n: f64| round((n - origin[axis]) / f64::from(self.step));
                // What is thinner than a square still has one.
                let (first, end) = (square(from[axis]), square(to[axis]));
                first.max(0.0) as u32..end.max(first + 1.0).min(limit[axis]) as u32
            });
            self.spend(columns.len() as u64 * rows.len() as u64)?;
            rows.for_each(|y| columns.clone().for_each(|x| bitmap.set(x, y)));
            Some(())
        };
        if let Some(grid) = &layer.grid {
            grid.runs().try_for_each(|run| cover(grid.corners(&run)))?;
        }
        let side = f64::from(layer.tile_size.unwrap_or(1));
        for thing in layer.drawn() {
            match &thing.at {
                At::Object(listed) => cover(corners_of(listed.object.bounds))?,
                At::Spots(grid) => (grid.runs())
                    .try_for_each(|run| cover([run.start, run.start.map(|n| n + side)]))?,
                At::Map | At::Cell(_) => {}
            }
        }
        Some(bitmap)
    }

    /// Of the squares of `layer` that `counts`, the share that `passes` with any of `others`.
    fn share(
        &self,
        layer: usize,
        others: &[usize],
        counts: impl Fn(&Bitmap, i64, i64) -> bool,
        passes: impl Fn(&Bitmap, i64, i64) -> bool,
    ) -> Option<f64> {
        let own = self.footprint(layer)?;
        let others = others.iter().map(|&other| self.footprint(other));
        let others = others.collect::<Option<Vec<_>>>()?;
        self.spend(self.size() / 16 + own.count() * others.len() as u64)?;
        let (mut all, mut passed) = (0u32, 0u32);
        for (x, y) in own.pixels().filter(|&(x, y)| counts(own, x, y)) {
            all += 1;
            passed += u32::from(others.iter().any(|other| passes(other, x, y)));
        }
        (all > 0).then(|| f64::from(passed) / f64::from(all))
    }

    /// The share of `layer` that `others` are drawn on too.
    pub(super) fn overlapped(&self, layer: usize, others: &[usize]) -> f64 {
        (self.share(layer, others, |_, _, _| true, Bitmap::get)).unwrap_or(0.0)
    }

    /// The share of `layer` that is on `others`, or within a tile above or below them.
    pub(super) fn hugging(&self, layer: usize, others: &[usize]) -> f64 {
        (self.share(layer, others, |_, _, _| true, near(-2..=2))).unwrap_or(0.0)
    }

    /// The share of `layer` that has `others` right beside it.
    pub(super) fn in_row(&self, layer: usize, others: &[usize]) -> f64 {
        let is_beside = |other: &Bitmap, x, y| other.get(x - 1, y) || other.get(x + 1, y);
        (self.share(layer, others, |_, _, _| true, is_beside)).unwrap_or(0.0)
    }

    /// The share of the top edges of `layer` at which `others` are.
    pub(super) fn covered(&self, layer: usize, others: &[usize]) -> f64 {
        (self.share(layer, others, is_top, near(-1..=2))).unwrap_or(0.0)
    }

    /// The share of the top edges of `layer` that run along the top of what `tiles` draw. An
    /// enemy's rectangle stands on that top instead, and a camera's is high above it.
    pub(super) fn traced(&self, layer: usize, tiles: &[usize]) -> f64 {
        let is_along =
            |tiles: &Bitmap, x, y| tiles.get(x, y) && (y - 2..=y).any(|y| is_top(tiles, x, y));
        (self.share(layer, tiles, is_top, is_along)).unwrap_or(0.0)
    }
}

/// The top of the map is no edge: nothing stands on it.
fn is_top(bitmap: &Bitmap, x: i64, y: i64) -> bool {
    y > 0 && bitmap.get(x, y) && !bitmap.get(x, y - 1)
}

fn near(rows: RangeInclusive<i64>) -> impl Fn(&Bitmap, i64, i64) -> bool {
    move |bitmap, x, y| rows.clone().any(|down| bitmap.get(x, y + down))
}
