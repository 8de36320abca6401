//! A level while it is being read: what every format's reader fills in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use pixelstep::{Point, Rect, Shape};

use crate::affine::{Affine, Xy, corners_of, rect_around};
use crate::error::{Error, Result, printable, quoted};
use crate::figure::{Figure, check_size};
use crate::files::{Document, Files, ReadFn};
use crate::image::{Alpha, Png, Rgb, is_png};
use crate::labels::Labels;
use crate::level::{Level, Platform, Sensor};
use crate::limits::Budget;
use crate::names::SpawnRank;
use crate::object::{Object, Value};
use crate::options::Options;
use crate::picker::{Picker, Role};
use crate::plan::{Plan, Stamp};
use crate::route::Route;

/// Pixels a tick, for a platform that names no speed.
const DEFAULT_SPEED: f64 = 0.5;
const MAX_WARNINGS: usize = 100;

pub(crate) struct Draft<'a> {
    pub(crate) options: &'a Options,
    pub(crate) files: Files<'a>,
    pub(crate) budget: Budget,
    pub(crate) picker: Picker<'a>,
    pub(crate) plan: Plan<'a>,
    pub(crate) bounds: Rect,
    /// Whether what sticks out of the bounds is cut off.
    pub(crate) clip: bool,
    pub(crate) tile_size: Option<u32>,
    pub(crate) objects: Vec<Object>,
    pub(crate) level_names: Vec<String>,
    /// Lines that head the account of what was chosen.
    pub(crate) choices: Vec<String>,
    platforms: Vec<Platform>,
    /// Rank, feet and reason.
    spawn: Option<(SpawnRank, Point, String)>,
    warnings: Vec<String>,
    images: BTreeMap<(PathBuf, Option<Rgb>), Option<Rc<Alpha>>>,
}

impl<'a> Draft<'a> {
    pub(crate) fn new(options: &'a Options, read: ReadFn<'a>) -> Result<Self> {
        if options.scale == 0 {
            return Err(Error::new("the scale must be at least 1"));
        }
        Ok(Self {
            options,
            files: Files::new(read),
            budget: Budget::default(),
            picker: Picker::new(options),
            plan: Plan::default(),
            bounds: Rect::new(0, 0, 0, 0),
            clip: false,
            tile_size: None,
            objects: Vec::new(),
            level_names: Vec::new(),
            choices: Vec::new(),
            platforms: Vec::new(),
            spawn: None,
            warnings: Vec::new(),
            images: BTreeMap::new(),
        })
    }

    /// From the file's pixels to map pixels.
    pub(crate) fn zoom(&self) -> Affine {
        Affine::IDENTITY.scale([f64::from(self.options.scale); 2])
    }

    /// Sets the bounds of a map that starts at (0, 0), from its size in the file's pixels.
    pub(crate) fn set_size(&mut self, size: Xy) -> Result<()> {
        let [width, height] = self.zoom().apply(size).map(|side| side as u32);
        self.bounds = Rect::new(0, 0, width, height);
        if width == 0 || height == 0 {
            return Err(Error::new(format!(
                "the level is empty: {width} x {height} px"
            )));
        }
        check_size("the level", self.bounds)
    }

    /// Takes the size in the file's pixels, and returns it in map pixels.
    pub(crate) fn set_tile_size(&mut self, size: Xy) -> Result<Xy> {
        let size = self.zoom().apply(size);
        let rect = rect_around(&[[0.0; 2], size])?;
        check_size("a tile", rect)?;
        self.tile_size = Some(rect.height);
        Ok(size)
    }

    pub(crate) fn set_spawn(&mut self, feet: Point, reason: &str) {
        self.spawn = Some((SpawnRank::Player, feet, reason.to_owned()));
    }

    pub(crate) fn warn(&mut self, warning: String) {
        let warning = printable(&warning);
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub(crate) fn document(&mut self, path: &Path, what: &str) -> Result<Document> {
        Ok(Document::new(
            path,
            self.files.read(path, what, &mut self.budget)?,
        ))
    }

    /// The alpha of an image, or nothing if the file is not a PNG.
    pub(crate) fn alpha(
        &mut self,
        path: &Path,
        transparent: Option<Rgb>,
    ) -> Result<Option<Rc<Alpha>>> {
        let key = (path.to_owned(), transparent);
        if let Some(known) = self.images.get(&key) {
            return Ok(known.clone());
        }
        let bytes = (self.files.read(path, "image", &mut self.budget))
            .map_err(|error| error.with_hint("the shape option \"cell\" needs no image"))?;
        let decode = || {
            let png = Png::open(&bytes, &mut self.budget)?;
            Alpha::decode(png, self.options.alpha_threshold, transparent).map(Rc::new)
        };
        let alpha = is_png(&bytes)
            .then(decode)
            .transpose()
            .map_err(|error| error.in_file(path))?;
        self.images.insert(key, alpha.clone());
        Ok(alpha)
    }

    /// Paints a figure that is given in map pixels.
    pub(crate) fn add(&mut self, role: Role<'a>, figure: Figure) -> Result<()> {
        self.plan
            .loose
            .push(Stamp::new(role, figure, &mut self.budget)?);
        Ok(())
    }

    /// Lists an object, and makes it the spawn if it is the likeliest so far.
    pub(crate) fn add_object(&mut self, object: Object, labels: &Labels) {
        if let Some((rank, name)) = labels.spawn_rank()
            && self.spawn.as_ref().is_none_or(|(known, ..)| rank < *known)
        {
            let Rect {
                x,
                y,
                width,
                height,
            } = object.bounds;
            let feet = Point::from((x + (width / 2) as i32, y + height as i32));
            let reason = format!(
                "rule: the object {} in layer {}",
                quoted(name),
                quoted(&object.layer)
            );
            self.spawn = Some((rank, feet, reason));
        }
        self.objects.push(object);
    }

    /// Adds a platform that starts where `figures` are, and moves as a point along `object`'s path.
    pub(crate) fn add_platform(
        &mut self,
        object: &Object,
        role: Role,
        figures: Vec<Figure>,
        is_loop: bool,
    ) -> Result<()> {
        if figures.is_empty() {
            return Ok(());
        }
        let corners: Vec<_> = figures
            .iter()
            .flat_map(|figure| corners_of(figure.bounds))
            .collect();
        let Rect {
            x,
            y,
            width,
            height,
        } = rect_around(&corners)?;
        self.budget
            .keep(object.name.len() + 32 * object.path.len())?;
        let mut shape = Shape::empty(width, height)?;
        for figure in figures {
            self.budget
                .traced
                .spend(figure.cost() + u64::from(width.max(64)) * u64::from(height.max(64)))?;
            shape.fill(&figure.shape()?, (figure.bounds.x - x, figure.bounds.y - y));
        }

        let speed = match object.properties.find("speed") {
            None => DEFAULT_SPEED,
            Some(Value::Number(speed)) => *speed,
            Some(Value::Text(speed)) => speed.trim().parse().unwrap_or(f64::NAN),
            Some(_) => f64::NAN,
        };
        let speed = (speed * f64::from(self.options.scale)) as f32;
        let start = Point::from((x, y));
        let first = object.path.first().copied().unwrap_or(start);
        let moved = |point: &Point| Point::from((x + (point.x - first.x), y + (point.y - first.y)));
        let route = Route::new(object.path.iter().map(moved).collect(), speed, is_loop).or_else(
            |error| {
                let cause = if object.path.is_empty() {
                    "it has no path".to_owned()
                } else {
                    error.to_string()
                };
                self.warn(format!(
                    "the moving platform at ({x}, {y}) stands still: {cause}"
                ));
                Route::new(vec![start], 0.0, false)
            },
        )?;
        let names = [&object.name, &object.class]
            .into_iter()
            .find(|name| !name.is_empty());
        let name = names.unwrap_or(&object.layer);
        let kind = if role == Role::OneWay {
            "one-way"
        } else {
            "solid"
        };
        self.choices.push(format!(
            "moving platform: {} at ({x}, {y}), {kind} (rule: it has a path or is named so)",
            quoted(name)
        ));
        self.platforms.push(Platform {
            name: name.clone(),
            shape,
            one_way: role == Role::OneWay,
            route,
        });
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<Level> {
        self.choices.extend(self.picker.finish()?);
        self.choices.push(match &self.spawn {
            Some((_, Point { x, y }, reason)) => format!("spawn: ({x}, {y}) ({reason})"),
            None => "spawn: none in the level".to_owned(),
        });
        let canvas = self.plan.paint(self.bounds, self.clip, &mut self.budget)?;
        let mut level = Level {
            bounds: self.bounds,
            tile_size: self.tile_size,
            solid: canvas.blank,
            one_ways: Vec::new(),
            sensors: Vec::new(),
            platforms: self.platforms,
            spawn: self.spawn.map(|(_, feet, _)| feet),
            objects: self.objects,
            choices: self.choices.iter().map(|line| printable(line)).collect(),
            warnings: self.warnings,
            files: self.files.paths,
            level_names: self.level_names,
        };
        for ((role, _), shape) in canvas.sheets {
            match role {
                Role::Solid => level.solid = shape,
                Role::OneWay => level.one_ways.push(shape),
                Role::Sensor(name) => level.sensors.push(Sensor {
                    name: name.to_owned(),
                    shape,
                }),
            }
        }
        if level.solid.pixel_count() == 0 && level.one_ways.is_empty() && level.platforms.is_empty()
        {
            level
                .warnings
                .push("what was chosen has no solid or one-way pixel".to_owned());
        }
        Ok(level)
    }
}
