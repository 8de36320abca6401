//! Turns each thing that has a role into stamps, or into a moving platform.

use std::collections::BTreeMap;

use pixelstep::{Kind, Point, Shape};

use super::context::Context;
use super::names::find;
use super::picker::{Fate, Picker};
use super::piece::Piece;
use super::report::{Report, describe, role_name};
use super::rules::Rules;
use super::scene::{Layer, Listed, Role, Thing};
use super::subject::Subject;
use super::surface;
use crate::error::{Error, Result, quoted};
use crate::level::{Part, Route, Surface};
use crate::raster::figure::Figure;
use crate::raster::plan::{Sheet, Stamp, unite};

/// Pixels a tick, for a platform that names no speed.
const DEFAULT_SPEED: f64 = 0.5;
/// Kinds of sensor and of special ground in one level, each of which is a shape as big as the map.
const SHEETS: usize = 256;

pub(super) struct Painter<'p, 'a> {
    picker: &'p Picker<'a>,
    pub(super) report: Report<'a>,
    pub(super) sheets: BTreeMap<(Role<'a>, Surface), usize>,
    /// How many of those are not plain ground.
    special_sheets: usize,
    pub(super) platforms: Vec<Part>,
    /// Lines that head the report.
    pub(super) notes: Vec<String>,
}

impl<'p, 'a> Painter<'p, 'a> {
    pub(super) fn new(picker: &'p Picker<'a>) -> Self {
        Self {
            picker,
            report: Report::default(),
            sheets: BTreeMap::new(),
            special_sheets: 0,
            platforms: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// The fate and the stamps of each of its things.
    pub(super) fn layer(
        &mut self,
        layer: &Layer,
        rules: Option<&Rules>,
        cx: &mut Context<'a>,
    ) -> Result<(Vec<Fate<'a>>, Vec<Vec<Stamp>>)> {
        let things = layer.things.iter().map(|thing| {
            let id = thing.listed().map_or("", |listed| &listed.object.id);
            (self.thing(layer, thing, rules, cx)).map_err(|error| error.of("object", id))
        });
        things.collect()
    }

    fn thing(
        &mut self,
        layer: &Layer,
        thing: &Thing,
        rules: Option<&Rules>,
        cx: &mut Context<'a>,
    ) -> Result<(Fate<'a>, Vec<Stamp>)> {
        let (whole, pieces) = (
            Subject::new(layer, thing),
            Piece::all(layer, thing, cx.options.shape),
        );
        if let Some(listed) = thing.listed().filter(|listed| listed.can_move)
            && let Some(role) = self.picker.platform(&whole, listed.names_path, rules)
        {
            self.report.use_layer(layer);
            let mut figures = Vec::new();
            for piece in pieces {
                figures.extend(piece.figures(cx)?);
            }
            if !figures.is_empty() {
                self.platform(
                    listed,
                    role,
                    surface::of(&whole, role, cx.options),
                    &figures,
                    cx,
                )?;
            }
            return Ok((Fate::Settled, Vec::new()));
        }

        let (mut fate, mut stamps) = (Fate::Unused, Vec::new());
        for piece in pieces {
            let subject = &piece.subject;
            if subject.shape.is_some() {
                cx.budget.data.spend(64)?;
            }
            if self.picker.settles(subject) {
                fate = Fate::Settled;
            }
            for pick @ (role, _) in self.picker.pick(subject, rules).into_iter().flatten() {
                if fate == Fate::Unused {
                    fate = Fate::Ruled(role);
                }
                let surface = surface::of(subject, role, cx.options);
                // A tile with no shapes is still chosen, though it adds nothing.
                let count = if piece.is_empty() { 0 } else { thing.count };
                self.report
                    .add(subject, pick, &surface, (count, piece.noun));
                if count > 0 {
                    let sheet = self.sheet(role, surface)?;
                    for figure in piece.figures(cx)? {
                        stamps.push(Stamp::new(sheet, figure, &mut cx.budget)?);
                    }
                }
            }
        }
        Ok((fate, stamps))
    }

    fn sheet(&mut self, role: Role<'a>, surface: Surface) -> Result<Sheet> {
        let (next, keeps_ramps_apart) = (self.sheets.len(), role == Role::OneWay);
        let is_plain = role.is_ground() && surface == Surface::default();
        let index = *self.sheets.entry((role, surface)).or_insert(next);
        self.special_sheets += usize::from(index == next && !is_plain);
        if self.special_sheets > SHEETS {
            return Err(Error::limit(format!(
                "the level is over the limit of {SHEETS} sensors, materials, belt speeds and gates"
            )));
        }
        Ok(Sheet {
            index,
            keeps_ramps_apart,
        })
    }

    /// Adds a platform that starts where `figures` are, and moves as a point along its path.
    fn platform(
        &mut self,
        Listed {
            object, is_loop, ..
        }: &Listed,
        role: Role,
        surface: Surface,
        figures: &[Figure],
        cx: &mut Context,
    ) -> Result<()> {
        cx.budget.keep(object.name.len() + 32 * object.path.len())?;
        let (shape, start @ Point { x, y }) = unite(figures, &mut cx.budget)?;
        let speed = find(&object.properties, "speed");
        let speed = speed.map_or(DEFAULT_SPEED, |speed| speed.as_f64().unwrap_or(f64::NAN));
        let speed = (speed * f64::from(cx.options.scale)) as f32;
        let first = object.path.first().copied().unwrap_or(start);
        let points =
            (object.path.iter()).map(|point| start.offset(point.x - first.x, point.y - first.y));
        let route = Route::new(points.collect(), speed, *is_loop).or_else(|error| {
            let cause = if object.path.is_empty() {
                "it has no path".to_owned()
            } else {
                error.to_string()
            };
            cx.warn(format!(
                "the moving platform at ({x}, {y}) stands still: {cause}"
            ));
            Route::new(vec![start], 0.0, false)
        })?;
        let mut names = [&object.name, &object.class].into_iter();
        let name = names.find(|name| !name.is_empty()).unwrap_or(&object.layer);
        self.notes.push(format!(
            "moving platform: {} at ({x}, {y}), {}{} (rule: it has a path or is named so)",
            quoted(name),
            role_name(role),
            describe(&surface)
        ));
        self.platforms.push(Part {
            name: name.clone(),
            route: Some(route),
            ..part(role, shape, surface)
        });
        Ok(())
    }
}

pub(super) fn part(role: Role, shape: Shape, surface: Surface) -> Part {
    let (kind, name) = match role {
        Role::Solid => (Kind::Solid, ""),
        Role::OneWay => (Kind::OneWay, ""),
        Role::Sensor(name) => (Kind::Sensor, name),
    };
    Part {
        kind,
        name: name.to_owned(),
        shape,
        route: None,
        has_ramps: false,
        surface,
    }
}
