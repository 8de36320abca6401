//! The `[hero]` table: its shapes, and where it starts.

use pixelstep::{Point, Shape};
use serde_json::{Value, json};

use super::table::{Table, read};
use crate::{Crouch, Hero};

/// What is set of a [`Hero`], apart from its rules and feel.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HeroSettings {
    /// Its standing shape, with no empty rows or columns round it. A file's `size` is a box.
    pub shape: Option<Shape>,
    /// Its crouching shape.
    pub crouch: Option<Crouch>,
    /// Whether it climbs ladders.
    pub ladders: Option<bool>,
    /// Where its feet start.
    pub spawn: Option<Point>,
}

impl HeroSettings {
    pub(super) fn over(&self, mut hero: Hero) -> Hero {
        if let Some(shape) = &self.shape {
            (hero.width, hero.height) = (shape.width(), shape.height());
            hero.pixels = (!is_box(shape)).then(|| shape.clone());
        }
        Hero {
            crouch: self.crouch.clone().unwrap_or(hero.crouch),
            ladders: self.ladders.unwrap_or(hero.ladders),
            spawn: self.spawn.or(hero.spawn),
            ..hero
        }
    }
}

impl Table for HeroSettings {
    fn entries(&self) -> Vec<(String, Value)> {
        let (size, shape) = match &self.shape {
            Some(shape) if is_box(shape) => (json!([shape.width(), shape.height()]), Value::Null),
            shape => (Value::Null, json!(shape)),
        };
        let crouch = self.crouch.as_ref().map(|crouch| match crouch {
            Crouch::Off => false.into(),
            Crouch::Lower => true.into(),
            Crouch::Shape(shape) => json!(shape),
        });
        let entries = [
            ("size", size),
            ("shape", shape),
            ("crouch", crouch.into()),
            ("ladders", self.ladders.into()),
            ("spawn", self.spawn.map(|at| json!([at.x, at.y])).into()),
        ];
        entries.map(|(key, value)| (key.into(), value)).into()
    }

    fn set(&mut self, key: &str, value: Value) -> Result<(), String> {
        match (key, value) {
            ("size", size) => self.shape = Some(read_box(size)?),
            ("shape", shape) => self.shape = Some(read_shape(shape)?),
            ("crouch", Value::Bool(false)) => self.crouch = Some(Crouch::Off),
            ("crouch", Value::Bool(true)) => self.crouch = Some(Crouch::Lower),
            ("crouch", shape) => self.crouch = Some(Crouch::Shape(read_shape(shape)?)),
            ("ladders", climbs) => self.ladders = Some(read(climbs)?),
            ("spawn", feet) => {
                let feet = read::<[i32; 2]>(feet);
                self.spawn = Some(
                    feet.or(Err("expected whole pixels, such as [40, 120]"))?
                        .into(),
                );
            }
            _ => unreachable!("{key} is not among the entries"),
        }
        Ok(())
    }
}

fn is_box(shape: &Shape) -> bool {
    shape.pixel_count() == u64::from(shape.width()) * u64::from(shape.height())
}

fn read_box(size: Value) -> Result<Shape, String> {
    let size = read::<[u32; 2]>(size).or(Err("expected a width and a height, such as [8, 12]"))?;
    read_shape(json!({ "rect": size }))
}

/// Trims the shape, so that the hero's feet are its lowest pixels.
fn read_shape(value: Value) -> Result<Shape, String> {
    if !value.is_object() {
        return Err("expected a shape, such as { rect = [8, 7] } or { ellipse = [8, 12] }".into());
    }
    let shape: Shape = read(value)?;
    if shape.width().max(shape.height()) > Hero::MAX_SIZE {
        return Err(format!(
            "a hero can be at most {} px a side",
            Hero::MAX_SIZE
        ));
    }
    let area = shape.bounds().ok_or("the shape has no pixels")?;
    let pixel = |x, y| shape.contains((area.x + x as i32, area.y + y as i32));
    Shape::from_fn(area.width, area.height, pixel).map_err(|error| error.to_string())
}
