//! A PNG as a level.

use std::collections::{BTreeMap, BTreeSet};

use crate::draft::Draft;
use crate::error::{Error, Result};
use crate::figure::Figure;
use crate::image::{Bitmap, Png, Rgb};
use crate::labels::Thing;
use crate::picker::{LISTED, Role};

const MAGENTA: Rgb = [255, 0, 255];

fn is_dark([r, g, b]: Rgb) -> bool {
    299 * u32::from(r) + 587 * u32::from(g) + 114 * u32::from(b) < 128_000
}

pub(crate) fn read(bytes: &[u8], draft: &mut Draft) -> Result<()> {
    let png = Png::open(bytes, &mut draft.budget)?;
    let rect = png.rect;
    draft.set_size([rect.width, rect.height].map(f64::from))?;
    draft.tile_size = Some(draft.options.scale).filter(|&scale| scale > 1);

    let threshold = draft.options.alpha_threshold;
    let mut selected: BTreeMap<_, _> = draft
        .picker
        .colors()
        .map(|color| (color, Bitmap::new(rect)))
        .collect();
    let (mut opaque, mut dark) = (Bitmap::new(rect), Bitmap::new(rect));
    let (mut colors, mut previous) = (BTreeSet::new(), None);
    let mut has_transparency = false;
    png.decode(|x, y, color, alpha| {
        has_transparency |= alpha < 255;
        if alpha < threshold || color == MAGENTA {
            return;
        }
        if previous.replace(color) != Some(color) && colors.len() <= LISTED {
            colors.insert(color);
        }
        if let Some(bitmap) = selected.get_mut(&color) {
            return bitmap.set(x, y);
        }
        opaque.set(x, y);
        if is_dark(color) {
            dark.set(x, y);
        }
    })?;

    if colors.is_empty() {
        return Err(Error::new(format!(
            "the image has no collision: every pixel is magenta or has alpha under {threshold}"
        )));
    }
    for color in colors {
        draft.picker.see(&Thing {
            color: Some(color),
            ..Thing::default()
        });
    }
    let (rest, rule) = if has_transparency {
        (
            opaque,
            "the image has transparency, so what is opaque is solid",
        )
    } else {
        (
            dark,
            "the image has no transparency, so what is dark is solid",
        )
    };
    let selected = selected
        .into_iter()
        .map(|(color, bitmap)| (Some(color), bitmap));
    for (color, bitmap) in selected.chain([(None, rest)]) {
        let (thing, count) = (
            Thing {
                color,
                ..Thing::default()
            },
            bitmap.count(),
        );
        if count > 0
            && let Some(role) =
                draft
                    .picker
                    .pick(&thing, Some((Role::Solid, rule)), (count, "pixel"))
        {
            draft.add(role, Figure::picture(bitmap.into(), rect, draft.zoom())?)?;
        }
    }
    Ok(())
}
