//! Settings on their own, as a game keeps them in its data files.
//!
//! A text format gets the names and units of the builders. A binary format has no names to go by,
//! so it gets a version number first.

mod rules;
mod shape;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Kind, Side};

#[derive(Serialize, Deserialize)]
enum Binary<T> {
    V1(T),
}

/// For a field that may be left out, but is otherwise written as a plain value in every format.
mod optional {
    use super::{Deserialize, Deserializer, Serialize, Serializer};

    pub(super) fn serialize<T: Serialize, S: Serializer>(
        value: &Option<T>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        match value {
            Some(value) => value.serialize(serializer),
            None => serializer.serialize_none(),
        }
    }

    pub(super) fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<T>, D::Error> {
        T::deserialize(deserializer).map(Some)
    }
}

/// Saves an enum by its variants' names. Binary formats number them, so add new ones at the end.
macro_rules! by_name {
    ($live:ident as $name:literal in $names:ident: $($variant:ident),*) => {
        #[derive(Serialize, Deserialize)]
        #[serde(remote = $name, rename = $name, rename_all = "snake_case")]
        enum $names { $($variant),* }

        impl Serialize for $live {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $names::serialize(self, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $live {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $names::deserialize(deserializer)
            }
        }
    };
}

by_name!(Side as "Side" in SideName: Left, Right, Top, Bottom);
by_name!(Kind as "Kind" in KindName: Solid, OneWay, Sensor, Body, SolidBody, PushableBody);
