//! How a tile's pixels get to the map, in either editor.

use std::path::PathBuf;

use pixelstep::Rect;

use crate::affine::{Affine, Xy};
use crate::draft::Draft;
use crate::error::{Error, Result};
use crate::figure::Figure;
use crate::image::Rgb;
use crate::options::TileShape;

/// An image that a level names, which is opened only if its alpha is needed.
pub(crate) struct Image {
    pub(crate) path: PathBuf,
    pub(crate) transparent: Option<Rgb>,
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
    /// The alpha of the `part` of this image, stretched to `size` and put at `place`. `part` is
    /// given the whole image. Nothing if it is not a PNG and the user did not ask for alpha.
    pub(crate) fn figure(
        &self,
        part: impl FnOnce(Rect) -> Rect,
        size: Option<Xy>,
        place: Affine,
        draft: &mut Draft,
    ) -> Result<Option<Figure>> {
        let is_asked_for = draft.options.shape == TileShape::Alpha;
        let Some(alpha) = draft.alpha(&self.path, self.transparent)? else {
            let cause = format!(
                "the image {} is not a PNG, so its alpha cannot be read",
                self.path.display()
            );
            if is_asked_for {
                return Err(Error::new(cause));
            }
            draft.warn(cause);
            return Ok(None);
        };
        let part = part(alpha.opaque.rect());
        let bitmap = if is_asked_for {
            &alpha.opaque
        } else {
            alpha.opaque_or_faint(part, &mut draft.budget)?
        };
        let natural = [part.width, part.height].map(|side| f64::from(side.max(1)));
        let stretch = size.map_or([1.0; 2], |size| {
            [size[0] / natural[0], size[1] / natural[1]]
        });
        Figure::picture(
            bitmap.clone(),
            part,
            Affine::IDENTITY.scale(stretch).then(place),
        )
        .map(Some)
    }
}
