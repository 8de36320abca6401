//! Sprites' collision masks.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use pixelstep::Rect;

use super::asset::{Values, list, read_in_any_case};
use crate::classify::Context;
use crate::error::{Error, Result, quoted};
use crate::raster::affine::{Xy, corners_of, rect_around};
use crate::source::files::unless_pending;
use crate::source::image::Bitmap;
use crate::source::limits::check_size;
use crate::source::node::Node;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mask {
    /// Turned, it fills the upright box around it.
    Rectangle,
    TurningRectangle,
    Ellipse,
    Diamond,
    /// The pixels of all the frames.
    Precise,
    PrecisePerFrame,
    /// Of a Spine or vector sprite, or of a kind that is yet to be invented.
    Unknown,
}

type Pixels = OnceCell<Result<Option<Rc<Bitmap>>>>;

pub(super) struct Sprite {
    pub(super) name: String,
    pub(super) size: Xy,
    pub(super) origin: Xy,
    /// In the sprite's pixels. It may be empty, or stick out.
    pub(super) bbox: Rect,
    pub(super) mask: Mask,
    /// The most alpha that does not collide.
    tolerance: u8,
    /// With nine-slice on, for each axis, the margins at its start and end that do not stretch.
    margins: Option<[Xy; 2]>,
    frames: Vec<(PathBuf, Pixels)>,
    /// The mask that all frames share.
    shared: Pixels,
    /// The first frame as the alpha option sees it.
    opaque: Pixels,
}

impl Sprite {
    pub(super) fn read(root: &Node, name: &str, cx: &mut Context) -> Result<Self> {
        cx.budget.keep(name.len())?;
        let sequence = root.child("sequence")?;
        let origin = sequence.as_ref().unwrap_or(root);
        let first = [root.needed(&["bbox_left"])?, root.needed(&["bbox_top"])?];
        let last = [
            root.needed(&["bbox_right"])?,
            root.needed(&["bbox_bottom"])?,
        ];
        // A blank sprite's box is inside out.
        let end = [0, 1].map(|axis| (last[axis] + 1.0).max(first[axis]));
        let margins = root
            .child("nineSlice")?
            .filter(|slices| slices.flag("enabled"));
        let margins = margins
            .map(|of| Ok::<_, Error>([of.pair("left", "right")?, of.pair("top", "bottom")?]));
        let is_bitmap = root.real(&["type"])?.is_none_or(|kind| kind == 0.0);
        let mask = match root.needed(&["collisionKind", "colkind"])? as i64 {
            0 if is_bitmap && root.is_set("sepmasks") => Mask::PrecisePerFrame,
            0 if is_bitmap => Mask::Precise,
            1 => Mask::Rectangle,
            2 => Mask::Ellipse,
            3 => Mask::Diamond,
            4 if is_bitmap => Mask::PrecisePerFrame,
            5 => Mask::TurningRectangle,
            _ => Mask::Unknown,
        };
        Ok(Self {
            name: name.to_owned(),
            size: [root.needed(&["width"])?, root.needed(&["height"])?],
            origin: [
                origin.needed(&["xorigin", "xorig"])?,
                origin.needed(&["yorigin", "yorig"])?,
            ],
            bbox: rect_around(&[first, end]).map_err(|error| root.locate(error))?,
            mask,
            tolerance: root
                .real(&["collisionTolerance", "coltolerance"])?
                .unwrap_or(0.0) as u8,
            margins: margins.transpose()?,
            frames: frames(root, cx)?,
            shared: Pixels::new(),
            opaque: Pixels::new(),
        })
    }

    pub(super) fn is_precise(&self) -> bool {
        matches!(self.mask, Mask::Precise | Mask::PrecisePerFrame)
    }

    /// Two opposite corners of its box at `scale`, from its origin.
    pub(super) fn scaled_box(&self, scale: Xy) -> [Xy; 2] {
        corners_of(self.bbox).map(|corner| {
            [0, 1].map(|axis| {
                let (stretch, size) = (scale[axis].abs(), self.size[axis]);
                let edge = match self.margins {
                    Some(margins) => sliced(corner[axis], size, size * stretch, margins[axis]),
                    None => corner[axis] * stretch,
                };
                (edge - self.origin[axis] * stretch) * scale[axis].signum()
            })
        })
    }

    /// The mask of a frame, from the corner of the box. Nothing if it has yet to be fetched.
    pub(super) fn pixels(&self, frame: f64, cx: &mut Context) -> Result<Option<Rc<Bitmap>>> {
        let pixels = match self.mask {
            Mask::Ellipse => self.shared.get_or_init(|| self.inscribed(2, cx)),
            Mask::Diamond => self.shared.get_or_init(|| self.inscribed(1, cx)),
            Mask::PrecisePerFrame if !self.frames.is_empty() => {
                let index = (frame.floor() as i64).rem_euclid(self.frames.len() as i64) as usize;
                let own = &self.frames[index..=index];
                own[0].1.get_or_init(|| self.united(own, cx))
            }
            _ => self.shared.get_or_init(|| self.united(&self.frames, cx)),
        };
        pixels.clone()
    }

    /// The whole first frame, by the alpha option and not by the sprite's tolerance.
    pub(super) fn opaque(&self, cx: &mut Context) -> Result<Option<Rc<Bitmap>>> {
        let threshold = cx.options.alpha_threshold;
        let read = || match self.frames.first() {
            Some((path, _)) => opaque(path, threshold, cx),
            None => Ok(None),
        };
        self.opaque.get_or_init(read).clone()
    }

    /// The pixels whose centres have |x|^power + |y|^power < 1, where the box runs from -1 to 1. It
    /// is in whole numbers, since rounding would make the two sides differ.
    fn inscribed(&self, power: u32, cx: &mut Context) -> Result<Option<Rc<Bitmap>>> {
        let Rect { width, height, .. } = self.bbox;
        let term = |a: u32, b: u32| (u128::from(a) * u128::from(b)).pow(power);
        let mut mask = self.blank(cx)?;
        self.add(&mut mask, cx, |x, y| {
            term(width.abs_diff(2 * x + 1), height) + term(height.abs_diff(2 * y + 1), width)
                < term(width, height)
        })?;
        Ok(Some(mask.into()))
    }

    fn united(&self, frames: &[(PathBuf, Pixels)], cx: &mut Context) -> Result<Option<Rc<Bitmap>>> {
        let mut mask = self.blank(cx)?;
        let [left, top] = [self.bbox.x, self.bbox.y].map(i64::from);
        if let Some(threshold) = self.tolerance.checked_add(1) {
            for (path, _) in frames {
                if let Some(frame) = opaque(path, threshold, cx)? {
                    self.add(&mut mask, cx, |x, y| {
                        frame.get(left + i64::from(x), top + i64::from(y))
                    })?;
                }
            }
        }
        Ok(Some(mask.into()))
    }

    fn area(&self) -> u64 {
        u64::from(self.bbox.width) * u64::from(self.bbox.height)
    }

    fn blank(&self, cx: &mut Context) -> Result<Bitmap> {
        check_size(&format!("the mask of {}", quoted(&self.name)), self.bbox)?;
        cx.budget.data.spend(self.area() / 8)?;
        Ok(Bitmap::new(self.bbox))
    }

    fn add(
        &self,
        mask: &mut Bitmap,
        cx: &mut Context,
        has: impl Fn(u32, u32) -> bool,
    ) -> Result<()> {
        cx.budget.traced.spend(self.area())?;
        for y in 0..self.bbox.height {
            (0..self.bbox.width)
                .filter(|&x| has(x, y))
                .for_each(|x| mask.set(x, y));
        }
        Ok(())
    }
}

/// Where `edge` goes when a side of `size` is stretched to `stretched`, but for its margins. A
/// side that is too short for both keeps the first.
fn sliced(edge: f64, size: f64, stretched: f64, [start, end]: Xy) -> f64 {
    let middle = (stretched - start - end).max(0.0);
    let moved = if edge >= size - end {
        start + middle + edge - (size - end)
    } else if edge <= start {
        edge
    } else {
        start + (edge - start) * middle / (size - start - end)
    };
    moved.min(stretched + (edge - size).max(0.0))
}

fn frames(root: &Node, cx: &mut Context) -> Result<Vec<(PathBuf, Pixels)>> {
    let frames = list(root, "frames", &["frame"])?.map(|frame| {
        let frame = frame?;
        let file = match frame.word(&["name", "id"]) {
            Some(name) => format!("{name}.png"),
            None => frame.content().trim().to_owned(),
        };
        let path = root.document().resolve(&file)?;
        cx.budget.keep(path.as_os_str().len())?;
        Ok((path, Pixels::new()))
    });
    frames.collect()
}

fn opaque(path: &Path, threshold: u8, cx: &mut Context) -> Result<Option<Rc<Bitmap>>> {
    let Some((path, bytes)) = unless_pending(read_in_any_case(path, "image", cx))? else {
        return Ok(None);
    };
    let alpha = cx.decode(&bytes, threshold, None).and_then(|alpha| {
        let cause = "the image is not a PNG; if the project uses Git LFS, pull its files";
        alpha.ok_or_else(|| Error::new(cause))
    });
    Ok(Some(
        alpha.map_err(|error| error.in_file(&path))?.opaque.clone(),
    ))
}
