//! Results as a row of doubles in this module's memory, which `reply.ts` reads in the same order.
//!
//! That is many times faster than making objects from here. A list begins with its length, and
//! what is optional is a list of none or one.

use std::cell::RefCell;

use pixelstep::{
    Bounced, Contact, Encounter, Events, ExactPosition, Hit, Id, Jump, Kind, Moved, MovedAlong,
    Normal, PlatformMoved, Point, RayHit, Rect, ShapeHit, Side, Slope, Stance, Velocity,
};
use pixelstep_bindings::known_id_to_number;

use crate::values::Result;

/// Where the row is. It lasts until the next reply.
pub(crate) type Reply = Result<*const f64>;

thread_local!(static ROW: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) });

pub(crate) fn reply(value: impl Write) -> Reply {
    Ok(start(&value))
}

fn start(value: &dyn Write) -> *const f64 {
    ROW.with_borrow_mut(|row| {
        row.clear();
        value.write(row);
        row.as_ptr()
    })
}

pub(crate) trait Write {
    fn write(&self, row: &mut Vec<f64>);
}

impl<T: Write> Write for [T] {
    fn write(&self, row: &mut Vec<f64>) {
        (self.len() as f64).write(row);
        self.iter().for_each(|item| item.write(row));
    }
}

impl<T: Write> Write for Vec<T> {
    fn write(&self, row: &mut Vec<f64>) {
        self.as_slice().write(row);
    }
}

impl<T: Write> Write for Option<T> {
    fn write(&self, row: &mut Vec<f64>) {
        self.as_slice().write(row);
    }
}

impl<T: Write> Write for &T {
    fn write(&self, row: &mut Vec<f64>) {
        T::write(self, row);
    }
}

impl Write for f64 {
    fn write(&self, row: &mut Vec<f64>) {
        row.push(*self);
    }
}

/// Writes each type as the values in its brackets.
macro_rules! rows {
    ($($type:ty: |$it:ident| [$($value:expr),*];)*) => {$(
        impl $crate::reply::Write for $type {
            fn write(&self, row: &mut Vec<f64>) {
                let $it = self;
                $($crate::reply::Write::write(&$value, row);)*
            }
        }
    )*};
}
pub(crate) use rows;

rows! {
    bool: |it| [f64::from(*it)];
    i32: |it| [f64::from(*it)];
    u32: |it| [f64::from(*it)];
    f32: |it| [f64::from(*it)];
    u64: |it| [(it >> 32) as u32, *it as u32];
    Id: |it| [number(Some(*it))];
    Side: |it| [*it as u32];
    Kind: |it| [*it as u32];
    Stance: |it| [*it as u32];
    Jump: |it| [*it as u32];
    Point: |it| [it.x, it.y];
    ExactPosition: |it| [it.x, it.y];
    Velocity: |it| [it.x(), it.y()];
    Normal: |it| [it.x(), it.y()];
    Rect: |it| [it.x, it.y, it.width, it.height];
    Slope: |it| [it.rise, it.run];
    Hit: |it| [it.id, it.side];
    RayHit: |it| [it.id, it.point, it.face];
    ShapeHit: |it| [it.id, it.position, it.face];
    Contact: |it| [it.id, it.point, it.area, it.normal];
    Encounter: |it| [it.body, it.blocked, it.sensors];
    MovedAlong: |it| [it.moved, it.tangent, it.blocked];
    PlatformMoved: |it| [it.position, it.crushed, it.encounters];
    Bounced: |it| [it.position, it.velocity, it.at_rest, it.hit, it.stuck, it.sensors, it.encounters];
    Events: |it| [it.jumped, it.landed, it.dashed, it.dropped, it.grabbed, it.bumped];
}

/// Every tick asks for this, so it goes in one piece, with 0 for an id that is not there.
impl Write for Moved {
    fn write(&self, row: &mut Vec<f64>) {
        let (across, down) = (self.blocked_x, self.blocked_y);
        let side = |hit: Option<Hit>| hit.map_or(0.0, |it| f64::from(it.side as u8));
        row.extend_from_slice(&[
            self.position.x.into(),
            self.position.y.into(),
            number(self.floor),
            number(across.map(|it| it.id)),
            side(across),
            number(down.map(|it| it.id)),
            side(down),
            self.at_ledge.into(),
            self.stuck.into(),
            self.sensors.len() as f64,
            self.encounters.len() as f64,
        ]);
        self.sensors.iter().for_each(|it| it.write(row));
        self.encounters.iter().for_each(|it| it.write(row));
    }
}

fn number(id: Option<Id>) -> f64 {
    // Signed numbers convert faster.
    known_id_to_number(id) as i64 as f64
}
