//! What all the steps of one load share.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use pixelstep::{MAX_COORDINATE, Rect};

use super::options::Options;

use crate::error::{Error, ErrorKind, Result, printable};
use crate::raster::affine::{Affine, Xy, rect_around};
use crate::source::files::{Document, Files};
use crate::source::image::{Alpha, Png, Rgb, is_png};
use crate::source::limits::{Budget, check_size};

const MAX_WARNINGS: usize = 100;

/// A file, the least alpha that counts, and the colour that does not.
type ImageKey = (PathBuf, u8, Option<Rgb>);

pub(crate) struct Context<'a> {
    pub(crate) options: &'a Options,
    pub(crate) files: Files<'a>,
    pub(crate) budget: Budget,
    /// For the level that is being read.
    pub(crate) warnings: Vec<String>,
    /// How much has gone into comparing layers, in the levels so far.
    pub(super) evidence_work: u64,
    images: HashMap<ImageKey, Result<Option<Rc<Alpha>>>>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(options: &'a Options, files: Files<'a>) -> Result<Self> {
        if options.scale == 0 {
            let cause = "the scale must be at least 1";
            return Err(Error::of_kind(ErrorKind::BadOption, cause));
        }
        Ok(Self {
            options,
            files,
            budget: Budget::default(),
            warnings: Vec::new(),

            evidence_work: 0,
            images: HashMap::new(),
        })
    }

    /// From the file's pixels to map pixels.
    pub(crate) fn zoom(&self) -> Affine {
        Affine::IDENTITY.scale([f64::from(self.options.scale); 2])
    }

    /// The bounds of a map that starts at (0, 0), from its size in the file's pixels.
    pub(crate) fn bounds(&self, size: Xy) -> Result<Rect> {
        let [width, height] = self.zoom().apply(size).map(|side| side as u32);
        if width == 0 || height == 0 {
            return Err(Error::new(format!(
                "the level is empty: {width} x {height} px"
            )));
        }
        // One that is too big for a shape is cut down to what is in it, once that is known.
        let bounds = Rect::new(0, 0, width, height);
        if width.max(height) > MAX_COORDINATE as u32 {
            check_size("the level", bounds)?;
        }
        Ok(bounds)
    }

    /// Takes a tile's size in the file's pixels, and returns it in map pixels.
    pub(crate) fn cell_size(&self, size: Xy) -> Result<Xy> {
        let size = self.zoom().apply(size);
        check_size("a tile", rect_around(&[[0.0; 2], size])?).map(|()| size)
    }

    pub(crate) fn warn(&mut self, warning: String) {
        let warning = printable(&warning);
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub(crate) fn document(&mut self, path: &Path, what: &str) -> Result<Document> {
        let bytes = self.files.read(path, what, &mut self.budget)?;
        Ok(self.text(path, &bytes))
    }

    pub(crate) fn text(&mut self, path: &Path, bytes: &[u8]) -> Document {
        let document = Document::new(path, bytes);
        if document.text.contains(char::REPLACEMENT_CHARACTER) {
            let path = path.display();
            self.warn(format!(
                "{path} has bytes that are not UTF-8, so a name in it may be misread"
            ));
        }
        document
    }

    /// The pixels of an image whose alpha is `threshold` or more; nothing if it is not a PNG.
    pub(crate) fn alpha(
        &mut self,
        path: &Path,
        threshold: u8,
        transparent: Option<Rgb>,
    ) -> Result<Option<Rc<Alpha>>> {
        let key = (path.to_owned(), threshold, transparent);
        if let Some(known) = self.images.get(&key) {
            return known.clone();
        }
        let alpha = (self.files.read(path, "image", &mut self.budget)).and_then(|bytes| {
            (self.decode(&bytes, threshold, transparent)).map_err(|error| error.in_file(path))
        });
        self.images.insert(key, alpha.clone());
        alpha
    }

    /// As [`alpha`](Self::alpha), for an image that is inside another file.
    pub(crate) fn decode(
        &mut self,
        bytes: &[u8],
        threshold: u8,
        transparent: Option<Rgb>,
    ) -> Result<Option<Rc<Alpha>>> {
        let decode = || {
            let png = Png::open(bytes, &mut self.budget)?;
            Alpha::decode(png, threshold, transparent).map(Rc::new)
        };
        is_png(bytes).then(decode).transpose()
    }
}
