//! The designer's brush.

use pixelstep::Point;
use pixelstep_sandbox::Sandbox;
use pixelstep_stage::Error;
use serde::Deserialize;

/// One drag of the brush, in the level's pixels.
#[derive(Deserialize)]
pub(crate) struct Stroke {
    points: Vec<[i32; 2]>,
    radius: u16,
    erase: bool,
}

impl Stroke {
    /// Stamps the brush all along the line, so that a fast mouse leaves no gaps.
    pub(crate) fn apply(&self, sandbox: &mut Sandbox) -> Result<(), Error> {
        let radius = u32::from(self.radius);
        let stamp = if self.erase {
            Sandbox::erase
        } else {
            Sandbox::paint
        };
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
