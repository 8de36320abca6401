//! The images that tiles are cut from.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::rc::Rc;

use pixelstep::Rect;

use crate::classify::Context;
use crate::classify::options::TileShape;
use crate::error::{Error, ErrorKind, Result};
use crate::raster::affine::Affine;
use crate::raster::figure::Figure;
use crate::source::cells::decode_base64;
use crate::source::files::unless_pending;
use crate::source::image::{Alpha, Rgb};

/// An image that a level has or names, which is opened only if its alpha is needed.
pub(crate) struct Image {
    pub(crate) source: Source,
    pub(crate) transparent: Option<Rgb>,
}

pub(crate) enum Source {
    File(PathBuf),
    /// In base64, and decoded once.
    Embedded(String, OnceCell<Result<Option<Rc<Alpha>>>>),
}

/// How tiles are laid out in one image.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sheet {
    pub(crate) tile_size: [u32; 2],
    pub(crate) margin: u32,
    pub(crate) spacing: u32,
}

impl Sheet {
    pub(crate) fn columns(self, image_width: u32) -> u32 {
        self.fit(image_width, 0)
    }

    pub(crate) fn count(self, [width, height]: [u32; 2]) -> u32 {
        self.fit(width, 0).saturating_mul(self.fit(height, 1))
    }

    fn fit(self, pixels: u32, axis: usize) -> u32 {
        let room = pixels
            .saturating_add(self.spacing)
            .saturating_sub(self.margin);
        room / self.tile_size[axis].saturating_add(self.spacing).max(1)
    }

    /// Where tile `id` is in an image of this width.
    pub(crate) fn part(self, id: u32, image_width: u32) -> Rect {
        let columns = self.columns(image_width).max(1);
        let start = |index: u32, size: u32| {
            let start = index
                .saturating_mul(size.saturating_add(self.spacing))
                .saturating_add(self.margin);
            start.try_into().unwrap_or(i32::MAX)
        };
        let [width, height] = self.tile_size;
        Rect::new(
            start(id % columns, width),
            start(id / columns, height),
            width,
            height,
        )
    }
}

impl Image {
    /// Nothing if it has yet to be fetched, or is not a PNG and the user did not ask for alpha.
    pub(crate) fn open(&self, cx: &mut Context) -> Result<Option<Picture>> {
        let threshold = cx.options.alpha_threshold;
        let (alpha, name) = match &self.source {
            Source::File(path) => {
                let alpha =
                    cx.alpha(path, threshold, self.transparent)
                        .map_err(|error| match error.kind() {
                            ErrorKind::Unreadable => {
                                error.with_hint("the shape option \"cell\" needs no image")
                            }
                            _ => error,
                        });
                let Some(alpha) = unless_pending(alpha)? else {
                    return Ok(None);
                };
                (alpha, format!("the image {}", path.display()))
            }
            Source::Embedded(base64, alpha) => {
                let decode = || cx.decode(&decode_base64(base64)?, threshold, self.transparent);
                (
                    alpha.get_or_init(decode).clone()?,
                    "an embedded image".to_owned(),
                )
            }
        };
        if alpha.is_none() {
            let cause = format!("{name} is not a PNG, so its alpha cannot be read");
            if cx.options.shape == TileShape::Alpha {
                return Err(Error::of_kind(ErrorKind::Unsupported, cause));
            }
            cx.warn(cause);
        }
        Ok(alpha.map(Picture))
    }
}

/// An image that has been opened.
pub(crate) struct Picture(Rc<Alpha>);

impl Picture {
    pub(crate) fn rect(&self) -> Rect {
        self.0.opaque.rect()
    }

    /// The pixels of `part` that collide, with its top-left corner as the origin of `place`.
    pub(crate) fn figure(&self, part: Rect, place: Affine, cx: &mut Context) -> Result<Figure> {
        let bitmap = match cx.options.shape {
            TileShape::Alpha => &self.0.opaque,
            _ => self.0.opaque_or_faint(part, &mut cx.budget)?,
        };
        Figure::picture(bitmap.clone(), part, place)
    }
}
