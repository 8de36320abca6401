//! A PNG as a level.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::classify::Context;
use crate::classify::scene::{Defaults, Form, Layer, Role, Scene, Thing};
use crate::error::{Error, LISTED, Result};
use crate::raster::figure::Figure;
use crate::source::gather;
use crate::source::image::{Bitmap, Png, Rgb};

const MAGENTA: Rgb = [255, 0, 255];

fn is_dark([r, g, b]: Rgb) -> bool {
    299 * u32::from(r) + 587 * u32::from(g) + 114 * u32::from(b) < 128_000
}

pub(super) fn read(bytes: &[u8], cx: &mut Context) -> Result<Scene> {
    let png = Png::open(bytes, &mut cx.budget)?;
    let rect = png.rect;
    let bounds = cx.bounds([rect.width, rect.height].map(f64::from))?;

    let threshold = cx.options.alpha_threshold;
    let named = cx
        .options
        .selectors()
        .flat_map(|selector| selector.colors());
    let mut selected: BTreeMap<_, _> = gather(named.map(|color| (color, Bitmap::new(rect))));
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
    let (rest, rule) = match has_transparency {
        true => (
            opaque,
            "the image has transparency, so what is opaque is solid",
        ),
        false => (
            dark,
            "the image has no transparency, so what is dark is solid",
        ),
    };
    // These have no pixels of their own, but an error can list them.
    let offered = colors.into_iter().map(|color| Thing {
        color: Some(color),
        ..Thing::default()
    });
    let selected = selected
        .into_iter()
        .map(|(color, bitmap)| (Some(color), bitmap));
    let drawn = selected.chain([(None, rest)]).map(|(color, bitmap)| {
        let (count, bitmap) = (bitmap.count(), Rc::new(bitmap));
        let draw =
            move |cx: &mut Context| Ok(vec![Figure::picture(bitmap.clone(), rect, cx.zoom())?]);
        let is_solid = has_transparency || color.is_none_or(is_dark);
        Thing {
            color,
            count,
            form: Form::Drawn("pixel", Box::new(draw)),
            verdict: is_solid.then_some((Role::Solid, rule)),
            ..Thing::default()
        }
    });
    Ok(Scene {
        bounds,
        tile_size: Some(cx.options.scale).filter(|&scale| scale > 1),
        layers: vec![Layer {
            things: offered
                .chain(drawn.filter(|thing| thing.count > 0))
                .collect(),
            ..Layer::default()
        }],
        defaults: Defaults::legend(None),
        ..Scene::default()
    })
}
