//! The rules of one step. Nothing here moves anything.

use super::crowd::{Step, Stop};
use super::{Model, Thing, Xy};

impl Model {
    fn downhill(&self, body: &Thing, (x, y): Xy) -> Option<i32> {
        let reach = || 0..=i32::from(body.rules.slope_max());
        [-1, 1].into_iter().find(|way| {
            self.is_free(body, (x + way, y))
                && reach().all(|height| !self.is_free(body, (x - way, y - height)))
                && reach().all(|depth| !self.is_held(body, (x + way, y + depth)))
        })
    }

    pub(super) fn slide(&self, body: &Thing, at: Xy) -> Option<i32> {
        self.downhill(body, at).filter(|_| body.rules.slide_steep())
    }

    pub(super) fn can_stand(&self, body: &Thing, at: Xy) -> bool {
        self.is_held(body, at) && self.slide(body, at).is_none()
    }

    /// Pixels down before and after crossing. The next column is looked at in `then`, where
    /// whatever pushes or carries the body has come along.
    pub(super) fn step(&self, then: &Self, body: &Thing, way: i32, may_walk: bool) -> Step {
        let ((x, y), classic) = (body.at, body.rules.is_classic());
        let walking = may_walk && self.is_held(body, body.at);
        let k = i32::from(body.rules.slope_max());
        let s = if walking {
            k.max(body.rules.step_max().into())
        } else {
            k
        };
        let free_up =
            |model: &Self, x, rise| (1..=rise).all(|height| model.is_free(body, (x, y - height)));

        if !then.is_free(body, (x + way, y)) {
            let rise = (1..=s).find(|rise| then.is_free(body, (x + way, y - rise)));
            let is_steep = |y| {
                let reach = || 0..=k;
                let wall =
                    |model: &Self, x| reach().all(|height| !model.is_free(body, (x, y - height)));
                let fall = |model: &Self, x| {
                    model.is_free(body, (x, y))
                        && reach().all(|depth| !model.is_held(body, (x, y + depth)))
                };
                fall(self, x) && wall(then, x + 2 * way) || wall(self, x) && fall(then, x + 2 * way)
            };
            if let Some(rise) =
                rise.filter(|&rise| classic || free_up(self, x, rise) && !is_steep(y - rise))
            {
                return Ok((-rise, 0));
            }
            return (1..=k)
                .find(|depth| then.is_free(body, (x + way, y + depth)))
                .filter(|&duck| !classic && (0..duck).all(|n| !self.is_held(body, (x, y + n))))
                .map(|duck| (duck, 0))
                .ok_or(Stop::Wall);
        }
        let ramp = (1..=k)
            .find(|rise| then.is_on_one_way(body, (x + way, y - rise)))
            .filter(|&rise| !classic && free_up(self, x, rise) && free_up(then, x + way, rise));
        if self.ramp_entered(then, body, way).is_some() {
            return ramp.map(|rise| (-rise, 0)).ok_or(Stop::Roof);
        }
        if then.is_held(body, (x + way, y)) || !classic && !walking {
            return Ok((0, 0));
        }
        let sink = (1..=s).find(|depth| then.is_held(body, (x + way, y + depth)));
        Ok(sink.map_or((-ramp.unwrap_or(0), 0), |depth| (0, depth)))
    }

    /// The rise onto a one-way ramp that a body comes at from above its surface.
    pub(super) fn ramp_entered(&self, then: &Self, body: &Thing, way: i32) -> Option<i32> {
        let (x, y) = body.at;
        (1..=i32::from(body.rules.slope_max()))
            .find(|rise| then.is_on_one_way(body, (x + way, y - rise)))
            .filter(|rise| {
                !body.rules.is_classic()
                    && self.ankles_are_clear(body, (x, y))
                    && then.ankles_are_clear(body, (x + way, y - rise))
            })
    }

    /// The shift that takes a rising body past the corner of a ceiling.
    pub(super) fn nudge(&self, body: &Thing, vx: i32, allowance: i32) -> Option<i32> {
        let (x, y) = body.at;
        let free = |x, y| self.is_free(body, (x, y));
        let frees = |shift: i32| {
            shift * vx.signum() >= 0
                && free(x + shift, y - 1)
                && (1..=shift.abs()).all(|n| free(x + n * shift.signum(), y))
        };
        let distance = (1..=allowance).find(|&distance| frees(distance) || frees(-distance))?;
        (!free(x, y - 1) && frees(distance) != frees(-distance))
            .then(|| if frees(distance) { distance } else { -distance })
    }
}
