//! The designer's brush.

use pixelstep::Point;
use pixelstep_sandbox::Sandbox;
use pixelstep_stage::Error;
use serde::Deserialize;

type Stamp = fn(&mut Sandbox, Point, u32) -> Result<(), Error>;

/// One drag of the brush, in the level's pixels.
#[derive(Deserialize, PartialEq)]
pub(crate) struct Stroke {
    points: Vec<[i32; 2]>,
    radius: u16,
    erase: bool,
}

impl Stroke {
    pub(crate) fn apply(&self, sandbox: &mut Sandbox) -> Result<(), Error> {
        match self.erase {
            true => self.stamp(sandbox, Sandbox::erase),
            false => self.stamp(sandbox, Sandbox::paint),
        }
    }

    /// Puts back the level's own pixels, also where other strokes cross this one.
    pub(crate) fn undo(&self, sandbox: &mut Sandbox) -> Result<(), Error> {
        self.stamp(sandbox, Sandbox::restore)
    }

    /// Stamps the brush all along the line, so that a fast mouse leaves no gaps.
    fn stamp(&self, sandbox: &mut Sandbox, stamp: Stamp) -> Result<(), Error> {
        let radius = u32::from(self.radius);
        for (from, to) in self.points.iter().zip(self.points.iter().skip(1)) {
            let length = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1]));
            let steps = i64::from(length.div_ceil(1 + radius / 16).max(1));
            for step in 0..=steps {
                let along = |axis: usize| {
                    let (from, to) = (i64::from(from[axis]), i64::from(to[axis]));
                    (from + (to - from) * step / steps) as i32
                };
                stamp(sandbox, Point::new(along(0), along(1)), radius)?;
            }
        }
        Ok(())
    }
}
