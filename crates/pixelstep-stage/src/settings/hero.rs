//! The `[hero]` table: its shapes, and where it starts.

use pixelstep::{Point, Shape};
use serde_json::json;

use super::value::{read, whole_if_exact};
use super::{Settings, Table, Value};
use crate::character::{lower_part, on_feet};
use crate::{Character, Error};

pub(super) const KEYS: [&str; 5] = ["size", "shape", "crouch", "ladders", "spawn"];
/// Only one of these is set: the first for a box, and the second for any other shape.
pub(super) const SHAPE_KEYS: [&str; 2] = ["size", "shape"];

pub(super) fn check(key: &str, value: Value) -> Result<(&str, Value), String> {
    let value = match (key, value) {
        ("size" | "shape", value) => return Ok(write_shape(&read_standing(key, value)?)),
        ("crouch", Value::Bool(crouches)) => crouches.into(),
        ("crouch", shape) => json!(read_shape(shape)?),
        ("spawn", feet) => {
            json!(read_pair(feet).ok_or("expected whole pixels, such as [40, 120]")?)
        }
        (_, climbs) => read::<bool>(climbs)?.into(),
    };
    Ok((key, value))
}

impl Settings {
    pub(super) fn hero_shape(&self) -> Option<Shape> {
        let shape = |key| read_standing(key, self.value(Table::Hero, key).clone()).ok();
        SHAPE_KEYS.into_iter().find_map(shape)
    }

    pub(super) fn unset_hero_shape(&mut self) {
        for key in SHAPE_KEYS {
            self.values.remove(&Table::Hero.name_of(key));
        }
    }

    pub(super) fn shape_hero(&self, usual: Character) -> Result<Character, Error> {
        let value = |key| self.value(Table::Hero, key).clone();
        let shape = on_feet(self.hero_shape().unwrap_or(usual.shape))?;
        let crouch = match value("crouch") {
            Value::Bool(false) => None,
            Value::Bool(true) | Value::Null => Some(lower_part(&shape)?),
            shape => Some(on_feet(read_shape(shape).map_err(Error::settings)?)?),
        };
        Ok(Character {
            shape,
            crouch,
            ladders: value("ladders").as_bool().unwrap_or(usual.ladders),
            spawn: read_pair(value("spawn")).map(Point::from).or(usual.spawn),
            ..usual
        })
    }

    pub(super) fn fill_in_hero(&mut self, character: &Character) -> Result<(), Error> {
        let mut usual = Self::default();
        usual.set("size", [character.width(), character.height()])?;
        usual.set("crouch", true)?;
        usual.set("ladders", character.ladders)?;
        if let Some(Point { x, y }) = character.spawn {
            usual.set("spawn", [x, y])?;
        }
        usual.merge(self);
        *self = usual;
        Ok(())
    }
}

fn write_shape(shape: &Shape) -> (&'static str, Value) {
    if shape.pixel_count() == u64::from(shape.width()) * u64::from(shape.height()) {
        ("size", json!([shape.width(), shape.height()]))
    } else {
        ("shape", json!(shape))
    }
}

fn read_pair(value: Value) -> Option<[i32; 2]> {
    let whole = |number: &Value| whole_if_exact(number.clone()).as_i64()?.try_into().ok();
    match &value.as_array()?[..] {
        [first, second] => Some([whole(first)?, whole(second)?]),
        _ => None,
    }
}

fn read_standing(key: &str, value: Value) -> Result<Shape, String> {
    if key == "shape" {
        return read_shape(value);
    }
    let size = read_pair(value).filter(|size| size.iter().all(|&side| side >= 0));
    read_shape(json!({ "rect": size.ok_or("expected a width and a height, such as [8, 12]")? }))
}

/// Trims the shape, so that the hero's feet are its lowest pixels.
fn read_shape(value: Value) -> Result<Shape, String> {
    if !value.is_object() {
        return Err("expected a shape, such as { rect = [8, 7] } or { ellipse = [8, 12] }".into());
    }
    let shape: Shape = read(value)?;
    if shape.width().max(shape.height()) > Character::MAX_SIZE {
        return Err(format!(
            "a hero can be at most {} px a side",
            Character::MAX_SIZE
        ));
    }
    let area = shape.bounds().ok_or("the shape has no pixels")?;
    let pixel = |x, y| shape.contains((area.x + x as i32, area.y + y as i32));
    Shape::from_fn(area.width, area.height, pixel).map_err(|error| error.to_string())
}
