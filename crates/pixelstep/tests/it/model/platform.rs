use pixelstep::{Id, Kind, Velocity};

use super::{Model, Thing, Xy};

const PIXEL: i64 = 1 << 16;

impl Model {
    /// For worlds whose bodies are all plain. Returns the crushed.
    pub(crate) fn move_platform(&mut self, id: Id, velocity: Velocity) -> Vec<Id> {
        let index = self.index(id);
        let total =
            [0, 1].map(|axis| self.0[index].fraction[axis] + i64::from(velocity.to_bits()[axis]));
        self.0[index].fraction = total.map(|total| total % PIXEL);
        let [dx, dy] = total.map(|total| (total / PIXEL) as i32);
        let vertical = (0..dy.abs()).map(|_| (0, dy.signum()));
        let horizontal = (0..dx.abs()).map(|_| (dx.signum(), 0));

        let mut crushed: Vec<Id> = self.inside(index).collect();
        for pixel in vertical.chain(horizontal) {
            let mut then = self.clone();
            then.0[index].at = (self.0[index].at.0 + pixel.0, self.0[index].at.1 + pixel.1);
            for body in (0..self.0.len()).filter(|&body| self.0[body].kind == Kind::Body) {
                then.0[body] = self.react(&then, index, self.0[body].clone(), pixel);
            }
            *self = then;
            crushed.extend(self.inside(index));
        }
        self.0
            .iter()
            .map(|thing| thing.id)
            .filter(|id| crushed.contains(id))
            .collect()
    }

    fn inside(&self, platform: usize) -> impl Iterator<Item = Id> {
        let platform = &self.0[platform];
        self.0
            .iter()
            .filter(|body| {
                body.kind == Kind::Body && platform.blocks(body) && platform.overlaps(body, body.at)
            })
            .map(|body| body.id)
    }

    /// The body after the platform has gone one `pixel`, to where it is in `then`.
    fn react(&self, then: &Self, index: usize, mut body: Thing, (dx, dy): Xy) -> Thing {
        let ((x, y), platform) = (body.at, &self.0[index]);
        let held = !platform.holding(&body, body.at).is_empty();
        let pushed = platform.blocks(&body) && then.0[index].overlaps(&body, body.at);
        let rides = held && dy >= 0 && self.ridden_by(&body) == Some(platform.id);
        if rides {
            body.floor = Some(Some(platform.id));
        }
        if !(held || pushed) || !self.is_free(&body, body.at) {
            return body;
        }
        if dy != 0 {
            let moves = if dy < 0 || pushed {
                then.is_free(&body, (x, y + dy))
            } else {
                rides && !then.is_held(&body, body.at)
            };
            body.at.1 += if moves { dy } else { 0 };
        } else if let Some((before, after)) = self
            .step(then, &body, dx, body.floor != Some(None))
            .filter(|_| rides || pushed)
        {
            body.at = (x + dx, y + before + after);
        } else if pushed {
            let mut way_up = (1..=i32::from(body.rules.slope_max()))
                .take_while(|rise| self.is_free(&body, (x, y - rise)));
            body.at.1 -= way_up
                .find(|rise| then.is_free(&body, (x, y - rise)))
                .unwrap_or(0);
        }
        body
    }

    fn ridden_by(&self, body: &Thing) -> Option<Id> {
        let still_holds = |floor: Id| {
            self.0
                .iter()
                .any(|other| other.id == floor && !other.holding(body, body.at).is_empty())
        };
        match body.floor {
            Some(None) => None,
            Some(Some(floor)) if still_holds(floor) => Some(floor),
            _ => self.holder(body),
        }
    }
}
