//! Which pixels of a thing count.

use super::context::Context;
use super::options::TileShape;
use super::scene::{Draw, Form, Layer, Placed, Thing};
use super::subject::Subject;
use crate::error::Result;
use crate::raster::affine::Affine;
use crate::raster::figure::Figure;

/// A thing, or one shape of it, and how to get its pixels.
pub(super) struct Piece<'t> {
    pub(super) subject: Subject<'t>,
    pub(super) noun: &'static str,
    draw: Drawing<'t>,
}

enum Drawing<'t> {
    Nothing,
    Outline(&'t Placed, Affine),
    /// With what to fall back on.
    Drawn(&'t Draw, Option<&'t Placed>),
}

impl<'t> Piece<'t> {
    pub(super) fn all(layer: &'t Layer, thing: &'t Thing, option: TileShape) -> Vec<Self> {
        let subject = Subject::new(layer, thing);
        let (noun, draw) = match &thing.form {
            Form::None => return Vec::new(),
            Form::Outline(noun, placed) => (*noun, Drawing::Outline(placed, Affine::IDENTITY)),
            Form::Drawn(noun, draw) => (*noun, Drawing::Drawn(draw, None)),
            Form::Tile(tile) => match option {
                TileShape::Auto | TileShape::Shapes if !thing.shapes().is_empty() => {
                    let shapes = thing.shapes().iter().map(|(labels, placed)| Self {
                        subject: Subject {
                            shape: Some(labels),
                            ..subject
                        },
                        noun: "tile shape",
                        draw: Drawing::Outline(placed, tile.place),
                    });
                    return shapes.collect();
                }
                TileShape::Shapes if tile.shapes.is_some() => ("tile shape", Drawing::Nothing),
                TileShape::Alpha => ("tile image", Drawing::Drawn(&tile.alpha, Some(&tile.whole))),
                TileShape::Auto if tile.is_mask || is_mask(&subject) => {
                    ("tile image", Drawing::Drawn(&tile.alpha, Some(&tile.whole)))
                }
                TileShape::Cell => ("whole tile", Drawing::Outline(&tile.cell, Affine::IDENTITY)),
                _ => (
                    "whole tile",
                    Drawing::Outline(&tile.whole, Affine::IDENTITY),
                ),
            },
        };
        vec![Self {
            subject,
            noun,
            draw,
        }]
    }

    pub(super) fn is_empty(&self) -> bool {
        matches!(self.draw, Drawing::Nothing)
    }

    pub(super) fn figures(&self, cx: &mut Context) -> Result<Vec<Figure>> {
        let tile = self.subject.thing.and_then(Thing::as_tile);
        if let Some(fault) = tile.and_then(|tile| tile.fault.clone()) {
            cx.warn(fault?);
        }
        match self.draw {
            Drawing::Nothing => Ok(Vec::new()),
            Drawing::Outline(placed, then) => Ok(vec![placed.figure(then)?]),
            Drawing::Drawn(draw, cell) => match (draw(cx)?, cell) {
                (figures, Some(cell)) if figures.is_empty() => {
                    Ok(vec![cell.figure(Affine::IDENTITY)?])
                }
                (figures, _) => Ok(figures),
            },
        }
    }
}

/// Whether a tile's picture is its shape: it is a slope, or its layer is only there to collide.
fn is_mask(tile: &Subject) -> bool {
    let mut layers = tile.layer.labels.iter();
    tile.own().next().is_some_and(|own| own.slope)
        || layers.any(|layer| layer.name.says("collision"))
}
