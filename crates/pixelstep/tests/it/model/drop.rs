//! Dropping through one-ways.

use pixelstep::{Id, Kind};

use super::slopes::STEEPEST;
use super::{Model, PIXEL, Thing, Xy};

/// A surface that a drop began on: the one-way that it has come to, and where the body would stand.
pub(super) type Surface = (usize, Xy);

impl Model {
    pub(crate) fn drop_through(&mut self, id: Id) -> bool {
        let index = self.index(id);
        self.upright(index, |model, _| model.drop_upright(index))
    }

    fn drop_upright(&mut self, index: usize) -> bool {
        let body = &self.things[index];
        let drops = !body.rules.is_top_down()
            && self.is_on_one_way(body, body.at)
            && self.is_free(body, (body.at.0, body.at.1 + 1));
        if drops {
            let spots = self.planks_under(body, body.at).into_iter().map(|plank| {
                let Thing { id, at, .. } = self.things[plank];
                (id, (body.at.0 - at.0, body.at.1 - at.1))
            });
            self.things[index].drop_began = spots.collect();
            let motion = &mut self.things[index].motion;
            (motion.dropping, motion.follows_drop, motion.floor) = (true, true, Some(None));
        }
        drops
    }

    fn planks_under(&self, body: &Thing, at: Xy) -> Vec<usize> {
        self.all(|other| other.kind == Kind::OneWay && other.stops(body, at, (0, 1)))
    }

    pub(super) fn surfaces(&self, body: &Thing) -> Vec<Surface> {
        let surfaces = body.drop_began.iter().filter_map(|&(id, (dx, dy))| {
            let plank = self.things.iter().position(|thing| thing.id == id)?;
            let (x, y) = self.things[plank].at;
            Some((plank, (x + dx, y + dy)))
        });
        surfaces.collect()
    }

    /// Whether a body in a drop passes one-ways where it is now. `None` if the drop is over.
    pub(super) fn passes(&self, body: &Thing, surfaces: &mut Vec<Surface>) -> Option<bool> {
        let (mut stander, (x, y)) = (body.clone(), body.at);
        stander.motion.dropping = false;
        *surfaces = (surfaces.iter().filter_map(|&it| self.follow(&stander, it))).collect();
        let is_in_one =
            |y| self.is_on_one_way(&stander, (x, y)) || !self.ankles_are_clear(&stander, (x, y));
        let reach = i32::from(body.rules.slope_max().max(body.rules.step_max()));
        let is_passed = |&(_, (_, top)): &Surface| top - y <= reach && (top..=y).all(is_in_one);
        match surfaces[..] {
            _ if !self.is_free(body, (x, y + 1)) => None,
            [] => (body.motion.dropping && is_in_one(y)).then_some(true),
            _ => Some(surfaces.iter().any(is_passed)),
        }
    }

    /// Whether it is too far under them all for any to catch up with it.
    pub(super) fn is_through(&self, body: &Thing, surfaces: &[Surface]) -> bool {
        surfaces.iter().all(|&(plank, (_, top))| {
            let [x, y] = self.velocity(plank, |it| it.moved_at[0] >= body.moved_at[1]);
            let speed = i64::from(x.abs() + y.abs());
            i64::from(body.at.1 - top - body.frame_at(body.at).height as i32) * PIXEL > 2 * speed
        })
    }

    /// A surface in the body's column, if it reaches so far.
    fn follow(&self, body: &Thing, (mut plank, (mut x, mut y)): Surface) -> Option<Surface> {
        let slope = i32::from(body.rules.slope_max());
        loop {
            x += (body.at.0 - x).signum();
            let holds = |plank: usize, y| self.things[plank].stops(body, (x, y), (0, 1));
            let rows = (0..=STEEPEST.max(slope)).flat_map(move |dy| [y + dy, y - dy]);
            let same = rows.clone().find(|&y| holds(plank, y)).map(|y| (plank, y));
            let other = |y| Some((self.planks_under(body, (x, y)).pop()?, y));
            (plank, y) = same.or_else(|| rows.clone().find_map(other))?;
            while let Some(rise) = (1..=slope.max(1)).find(|rise| holds(plank, y - rise)) {
                y -= rise;
            }
            if x == body.at.0 {
                return Some((plank, (x, y)));
            }
        }
    }
}
