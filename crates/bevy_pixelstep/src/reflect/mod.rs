//! Reflection for the library's types, which know nothing of Bevy.

mod tuning;

use bevy::prelude::*;
use bevy::reflect::reflect_remote;
use pixelstep::{Feel, Input, Kind, Rules, Shape, Side};
use serde::{Deserialize, Serialize};

pub use self::tuning::Tuning;

/// Reflects each type as one value, which is saved as in the library's data files.
macro_rules! opaque {
    ($($name:ident: $remote:path,)*) => {$(
        #[reflect_remote($remote)]
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(transparent)]
        #[reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub(crate) struct $name;
    )*};
}

opaque! {
    KindRemote: Kind,
    ShapeRemote: Shape,
    CrouchRemote: Option<Shape>,
    RulesRemote: Rules,
    FeelRemote: Feel,
}

#[reflect_remote(Side)]
pub(crate) enum SideRemote {
    Left,
    Right,
    Top,
    Bottom,
}

#[reflect_remote(Input)]
#[derive(Clone, Default)]
#[reflect(Clone, Default)]
pub(crate) struct InputRemote {
    left: bool,
    right: bool,
    up: bool,
    down: bool,
    jump: bool,
    dash: bool,
    grab: bool,
    stick: i8,
    stick_y: i8,
}
