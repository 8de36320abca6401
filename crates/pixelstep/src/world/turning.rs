//! What a world keeps of a platform that has been turned.

use super::{Entry, World};
use crate::angle::Angle;
use crate::fixed::PIXEL;
use crate::{Error, Id, Point, Shape};

#[derive(Clone, Debug)]
pub(crate) struct Turning {
    /// Its shape at an angle of zero.
    pub original: Shape,
    pub angle: Angle,
    /// Its last turn, and the world's clock then.
    pub spin: Angle,
    pub turned_at: u64,
}

impl Entry {
    pub(crate) fn angle(&self) -> Angle {
        self.turning
            .as_ref()
            .map_or_else(Angle::default, |it| it.angle)
    }

    /// How far a turn of this collider takes a point. Both are in 1/65536 px.
    pub(crate) fn swept(&self, turn: Angle, [x, y]: [i64; 2]) -> [i64; 2] {
        let [pivot_x, pivot_y] = bits(self.position);
        let arm = [x - pivot_x, y - pivot_y];
        let [x, y] = turn.turn(arm);
        [x - arm[0], y - arm[1]]
    }

    /// The point of a body that goes round with what it rides, or else with what it holds on to.
    pub(crate) fn grip(&self, is_rider: bool) -> [i64; 2] {
        let (mut area, mut beyond) = (self.placed().frame, Point::default());
        if is_rider {
            (area, beyond) = (self.edge(self.position, self.down), self.down.unit());
        }
        let halves = [
            area.left + area.right + beyond.x,
            area.top + area.bottom + beyond.y,
        ];
        halves.map(|halves| i64::from(halves) * PIXEL / 2)
    }
}

fn bits(Point { x, y }: Point) -> [i64; 2] {
    [x, y].map(|pixels| i64::from(pixels) * PIXEL)
}

impl World {
    /// The degrees that a platform was last [turned to](Self::turn_platform_to), less any whole
    /// turns. Draw its sprite at this angle.
    pub fn angle(&self, id: Id) -> Result<f32, Error> {
        Ok(self.entry(id)?.angle().0 as f32 / PIXEL as f32)
    }

    /// A collider's shape before any [turn](Self::turn_platform_to).
    pub fn original_shape(&self, id: Id) -> Result<&Shape, Error> {
        let entry = self.entry(id)?;
        Ok(entry
            .turning
            .as_ref()
            .map_or(&entry.shape, |it| &it.original))
    }

    /// Sticks a pin in a collider, at the middle of a pixel of the world. It follows the collider's
    /// moves and turns, as the end of a rope must.
    pub fn pin(&self, id: Id, pixel: impl Into<Point>) -> Result<[i64; 2], Error> {
        let entry = self.entry(id)?;
        let arm = bits(pixel.into().checked()?.minus(entry.position));
        Ok((entry.angle().reversed()).turn(arm.map(|it| it + PIXEL / 2)))
    }

    /// Where in the world a [pin](Self::pin) is now, in 1/65536 px. It leaves out the collider's
    /// [fraction](Self::fraction).
    pub fn pin_position(&self, id: Id, pin: [i64; 2]) -> Result<[i64; 2], Error> {
        const FARTHEST: u64 = 4 * crate::MAX_COORDINATE as u64 * PIXEL as u64;
        if pin.iter().any(|it| it.unsigned_abs() > FARTHEST) {
            return Err(Error::OutOfRange);
        }
        let entry = self.entry(id)?;
        let ([x, y], [dx, dy]) = (bits(entry.position), entry.angle().turn(pin));
        Ok([x + dx, y + dy])
    }
}
