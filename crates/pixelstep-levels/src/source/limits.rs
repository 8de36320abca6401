//! What a level may cost. Everything is charged before it is allocated or painted.

use pixelstep::{MAX_SHAPE_SIZE, Rect};

use crate::error::{Error, Result};
use crate::level::{Properties, Value};

/// Bytes in one file.
pub(crate) const FILE_BYTES: u64 = 64 << 20;
/// Depth of layer groups, and of properties within properties.
pub(crate) const NESTING: usize = 16;
/// Depth of brackets in a JSON file.
pub(crate) const JSON_DEPTH: usize = 128;
/// Fields in a JSON object.
pub(crate) const FIELDS: usize = 50_000;
/// Tags in an XML file, points in an outline, and items in a JSON list other than cells.
pub(crate) const ITEMS: usize = 500_000;
/// Properties of one layer, tile or object.
const PROPERTIES: usize = 4096;
/// Layers in one level.
pub(crate) const LAYERS: usize = 4096;
/// Levels that are loaded together.
pub(crate) const LEVELS: usize = 4096;
/// Attributes in an XML file.
pub(crate) const ATTRIBUTES: usize = 1_000_000;

/// An allowance that all the files of a level share.
pub(crate) struct Allowance {
    what: &'static str,
    limit: u64,
    used: u64,
}

impl Allowance {
    fn new(limit: u64, what: &'static str) -> Self {
        Self {
            what,
            limit,
            used: 0,
        }
    }

    pub(crate) fn spend(&mut self, amount: u64) -> Result<()> {
        self.used = self.used.saturating_add(amount);
        if self.used > self.limit {
            let Self { limit, what, .. } = self;
            return Err(Error::limit(format!(
                "the level is over the limit of {limit} {what}"
            )));
        }
        Ok(())
    }
}

pub(crate) struct Budget {
    pub(crate) files: Allowance,
    pub(crate) file_bytes: Allowance,
    pub(crate) cells: Allowance,
    pub(crate) image_pixels: Allowance,
    /// Memory for what is read, counting each copy that an object inherits.
    pub(crate) data: Allowance,
    /// Pixels worked out one by one, once for each distinct outline or picture.
    pub(crate) traced: Allowance,
    /// Pixels painted, counting each place that a tile is used.
    pub(crate) painted: Allowance,
    /// The memory of the level's shapes, which thin lines can fill as fast as solid rock.
    pub(crate) blocks: Allowance,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            files: Allowance::new(4 * LEVELS as u64, "files"),
            file_bytes: Allowance::new(2 * FILE_BYTES, "bytes in all its files"),
            cells: Allowance::new(1 << 24, "cells in all its layers"),
            image_pixels: Allowance::new(1 << 27, "pixels in all its images"),
            data: Allowance::new(96 << 20, "bytes of tiles, objects and properties"),
            traced: Allowance::new(1 << 28, "pixels of outlines and pictures"),
            painted: Allowance::new(1 << 30, "pixels of painted area"),
            blocks: Allowance::new(
                1 << 16,
                "blocks of 256 x 64 px that its painted area touches",
            ),
        }
    }
}

impl Budget {
    /// Charges for one layer, tile, object or the like that owns `bytes` more.
    pub(crate) fn keep(&mut self, bytes: usize) -> Result<()> {
        self.data.spend(384 + bytes as u64)
    }
}

/// Refuses one more level of nesting past the limit.
pub(crate) fn check_depth(depth: usize, what: &str) -> Result<()> {
    if depth > NESTING {
        return Err(Error::limit(format!(
            "{what} are nested over the limit of {NESTING} deep"
        )));
    }
    Ok(())
}

pub(crate) fn check_size(what: &str, Rect { width, height, .. }: Rect) -> Result<()> {
    if width.max(height) > MAX_SHAPE_SIZE {
        return Err(Error::limit(format!(
            "{what} is {width} x {height} px, over the limit of {MAX_SHAPE_SIZE} px a side"
        )));
    }
    Ok(())
}

/// Of values that share a name, the first is kept.
pub(crate) fn properties(values: Vec<(String, Value)>) -> Result<Properties> {
    if values.len() > PROPERTIES {
        return Err(Error::limit(format!(
            "this is over the limit of {PROPERTIES} properties"
        )));
    }
    Ok(Properties::new(values))
}
