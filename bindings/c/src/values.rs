//! The small values that most calls use.

use pixelstep::{ExactPosition, Id, Input, Kind, Point, Rect, Side, Velocity};
use pixelstep_bindings::{id_from_number, id_to_number, known_id_to_number};

use crate::call::{answer, fixed};
use crate::status::Result;
use crate::status::pxs_status::{self, *};

/// Names a collider in a world, and in its clones and saves. It has at most 53 bits. 0 is none.
pub type pxs_id = u64;
/// The number of a hero, a room, an object or a goal, from 0. -1 is none.
pub type pxs_index = i32;
/// A bit for each of 32 layers.
pub type pxs_layers = u32;
/// A hash of all that affects later calls, which is the same on every machine.
pub type pxs_checksum = u64;
/// One tick's input: `pxs_button` bits, and what `pxs_input_with_stick` adds. It is fit for the wire.
pub type pxs_input = u32;

/// Pairs the values of one of the header's enums with the library's.
macro_rules! pairs {
    ($ours:ident $(or $none:ident)?, $theirs:ident { $($our:ident = $their:ident,)* }) => {
        impl $ours {
            #[allow(dead_code, reason = "some enums only come out")]
            pub(crate) fn read(given: std::mem::MaybeUninit<Self>) -> $crate::status::Result<$theirs> {
                Self::from_number($crate::call::number_in(given))
            }

            pub(crate) fn from_number(number: i32) -> $crate::status::Result<$theirs> {
                match number {
                    $(number if number == Self::$our as i32 => Ok($theirs::$their),)*
                    number => Err($crate::values::unknown_value(stringify!($ours), number)),
                }
            }
        }

        impl From<$theirs> for $ours {
            #[inline]
            fn from(value: $theirs) -> Self {
                #[allow(unreachable_patterns, reason = "only some of the library's can grow")]
                match value {
                    $($theirs::$their => Self::$our,)*
                    _ => unreachable!("the header has no {value:?}"),
                }
            }
        }

        $(impl From<Option<$theirs>> for $ours {
            #[inline]
            fn from(value: Option<$theirs>) -> Self {
                value.map_or(Self::$none, Self::from)
            }
        })?
    };
}
pub(crate) use pairs;

pub(crate) fn unknown_value(name: &str, number: i32) -> crate::status::Error {
    PXS_BAD_ARGUMENT.because(format!("{number} is no {name} that this call takes"))
}

/// What a collider does. Each is a bit, so that a filter can have several.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum pxs_kind {
    /// Blocks bodies from every side.
    PXS_KIND_SOLID = 1,
    /// Holds bodies from above, by its own down.
    PXS_KIND_ONE_WAY = 2,
    /// Blocks nothing, and is reported when a body touches it.
    PXS_KIND_SENSOR = 4,
    /// A character, which passes through other plain bodies.
    PXS_KIND_BODY = 8,
    /// A body that blocks other bodies and carries its riders.
    PXS_KIND_SOLID_BODY = 16,
    /// A solid body that other bodies push.
    PXS_KIND_PUSHABLE_BODY = 32,
}

pairs!(pxs_kind, Kind {
    PXS_KIND_SOLID = Solid,
    PXS_KIND_ONE_WAY = OneWay,
    PXS_KIND_SENSOR = Sensor,
    PXS_KIND_BODY = Body,
    PXS_KIND_SOLID_BODY = SolidBody,
    PXS_KIND_PUSHABLE_BODY = PushableBody,
});

/// A side, or the direction towards it, in the world's axes.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum pxs_side {
    /// No side. Only results have it.
    PXS_SIDE_NONE = 0,
    /// Towards lesser x.
    PXS_SIDE_LEFT = 1,
    /// Towards greater x.
    PXS_SIDE_RIGHT = 2,
    /// Towards lesser y.
    PXS_SIDE_TOP = 3,
    /// Towards greater y.
    PXS_SIDE_BOTTOM = 4,
}

pairs!(pxs_side or PXS_SIDE_NONE, Side {
    PXS_SIDE_LEFT = Left,
    PXS_SIDE_RIGHT = Right,
    PXS_SIDE_TOP = Top,
    PXS_SIDE_BOTTOM = Bottom,
});

/// The buttons of one tick's input, a bit for each. The bit 32 is left to the game.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum pxs_button {
    /// Nothing is held.
    PXS_BUTTON_NONE = 0,
    /// Run left.
    PXS_BUTTON_LEFT = 1,
    /// Run right.
    PXS_BUTTON_RIGHT = 2,
    /// Climb up.
    PXS_BUTTON_UP = 4,
    /// Crouch, or climb down. With jump, drop through a one-way.
    PXS_BUTTON_DOWN = 8,
    /// Jump. Hold it to go higher.
    PXS_BUTTON_JUMP = 16,
    /// Dash, if the feel has one.
    PXS_BUTTON_DASH = 64,
    /// Hold on to a wall or a ledge, if the feel allows it.
    PXS_BUTTON_GRAB = 128,
}

/// A pixel. x points right and y down.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_point {
    /// Pixels to the right.
    pub x: i32,
    /// Pixels down.
    pub y: i32,
}

/// A position with its fraction.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_exact_point {
    /// Pixels to the right.
    pub x: f64,
    /// Pixels down.
    pub y: f64,
}

/// A velocity in pixels a tick, or a direction one pixel long.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_vector {
    /// To the right.
    pub x: f32,
    /// Down.
    pub y: f32,
}

/// A rectangle of whole pixels.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pxs_rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
}

fixed!(pxs_point, pxs_exact_point, pxs_vector, pxs_rect);

/// The same buttons with a gamepad's stick, each axis from -1 to 1. Take out the dead zone first.
#[unsafe(no_mangle)]
pub extern "C" fn pxs_input_with_stick(
    input: pxs_input,
    x: f32,
    y: f32,
    result: Option<&mut pxs_input>,
) -> pxs_status {
    answer(result, || {
        if x.is_nan() || y.is_nan() {
            return Err(PXS_BAD_ARGUMENT.because("the stick is NaN"));
        }
        let sticks = Input::default().with_stick(x).with_stick_y(y);
        Ok(input & 0xff | sticks.to_bits())
    })
}

#[inline]
pub(crate) fn to_id(number: pxs_id) -> Result<Id> {
    id_from_number(number).map_err(|cause| PXS_STALE_ID.because(cause))
}

pub(crate) fn to_ids(numbers: &[pxs_id]) -> Result<Vec<Id>> {
    numbers.iter().copied().map(to_id).collect()
}

/// Fails in a world that has outgrown 53 bits. Adding and loading ask first, so others need not.
pub(crate) fn checked_number(id: Id) -> Result<pxs_id> {
    id_to_number(id).map_err(|cause| PXS_LIMIT.because(cause))
}

#[inline]
pub(crate) fn number(id: impl Into<Option<Id>>) -> pxs_id {
    known_id_to_number(id.into())
}

pub(crate) fn numbers(ids: impl IntoIterator<Item = Id>) -> Vec<pxs_id> {
    ids.into_iter().map(number).collect()
}

pub(crate) fn to_index(index: pxs_index, what: &str) -> Result<usize> {
    usize::try_from(index).map_err(|_| no_such(what, index))
}

pub(crate) fn no_such(what: &str, index: pxs_index) -> crate::status::Error {
    PXS_NOT_FOUND.because(format!("there is no {what} {index}"))
}

pub(crate) fn index(index: impl Into<Option<usize>>) -> pxs_index {
    index.into().map_or(-1, |index| index as pxs_index)
}

impl From<Point> for pxs_point {
    fn from(Point { x, y }: Point) -> Self {
        Self { x, y }
    }
}

impl From<pxs_point> for Point {
    fn from(pxs_point { x, y }: pxs_point) -> Self {
        Self { x, y }
    }
}

pub(crate) fn points(points: &[Point]) -> Vec<pxs_point> {
    points.iter().copied().map(Into::into).collect()
}

impl From<ExactPosition> for pxs_exact_point {
    fn from(ExactPosition { x, y }: ExactPosition) -> Self {
        Self { x, y }
    }
}

impl From<Velocity> for pxs_vector {
    fn from(velocity: Velocity) -> Self {
        let (x, y) = (velocity.x(), velocity.y());
        Self { x, y }
    }
}

impl From<Rect> for pxs_rect {
    fn from(rect: Rect) -> Self {
        Self {
            x: rect.x,
            y: rect.y,
            width: rect.width,
            height: rect.height,
        }
    }
}
