//! A [`Feel`] by itself in a file.
//!
//! Text goes by names. A binary format may go by order alone, so it begins with a version. That is
//! written as a negative float, because version 1 had no mark and began with `run_speed`.

use core::fmt;

use serde::de::{self, MapAccess, SeqAccess, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Feel;
use super::feel::Written;

const MARK: f32 = -2.0;
/// The settings that version 1 lacks.
const ADDED_IN_2: &[&str] = &[
    "slope_gravity",
    "loop_speed",
    "swim_speed",
    "stroke_speed",
    "water_drag",
    "buoyancy",
    "swing_push",
    "loops",
    "ledge_grab",
];

impl Serialize for Feel {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut written = Written::from(*self);
        if !serializer.is_human_readable() {
            written.version = MARK;
        }
        written.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Feel {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = deserializer.deserialize_struct("Feel", Written::FIELDS, Reader)?;
        check(written.version)?;
        Self::try_from(written).map_err(de::Error::custom)
    }
}

struct Reader;

impl<'de> de::Visitor<'de> for Reader {
    type Value = Written;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a feel's settings")
    }

    fn visit_map<A: MapAccess<'de>>(self, names: A) -> Result<Written, A::Error> {
        Written::deserialize(MapAccessDeserializer::new(names))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<Written, A::Error> {
        let (mut written, first) = (Written::default(), next(&mut values, "version")?);
        if first < 0.0 {
            check(first)?;
            written.read(&mut values, |_| true)?;
        } else {
            written.run_speed = first;
            written.read(&mut values, |it| {
                it != "run_speed" && !ADDED_IN_2.contains(&it)
            })?;
        }
        Ok(written)
    }
}

fn check<E: de::Error>(mark: f32) -> Result<(), E> {
    (mark == MARK || is_unmarked(&mark))
        .then_some(())
        .ok_or_else(|| E::custom("this feel has a version that this release does not know"))
}

pub(super) fn is_unmarked(mark: &f32) -> bool {
    *mark == 0.0
}

pub(super) fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    values: &mut A,
    name: &'static str,
) -> Result<T, A::Error> {
    (values.next_element()?).ok_or_else(|| de::Error::missing_field(name))
}
