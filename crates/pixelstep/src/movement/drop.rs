//! Dropping through one-ways.
//!
//! A drop remembers where it began, and follows those surfaces along from there. They let the body
//! through however they or it move, and all others hold it. All is in the body's own axes.

use alloc::{sync::Arc, vec::Vec};

use super::Ghost;
use crate::contact::STEEPEST_RAMP;
use crate::fixed::PIXEL;
use crate::view::{Column, View};
use crate::world::{Entry, Footing, Kinds, Spot};
use crate::{Error, Id, Point, Side, World};

impl World {
    /// Lets a body fall through the one-ways under it. Returns false, and changes nothing, unless
    /// one-ways alone hold it.
    ///
    /// It goes through those however they or it move, and any other holds it. The drop ends when
    /// the body is under them, has left them behind, lands or moves up.
    pub fn drop_through(&mut self, id: Id) -> Result<bool, Error> {
        self.with_ghost(id, |ghost| Ok(ghost.drop_through()))
    }
}

impl Ghost<'_> {
    /// As [`World::drop_through`].
    pub fn drop_through(&mut self) -> bool {
        let mut view = self.view();
        let at = view.start();
        if view.rules.is_top_down()
            || !view.probe(at).is(Column::on_one_way)
            || view.probe(at.plus(0, 1)).is(Column::blocked)
        {
            return false;
        }
        let (world, body) = (self.world, self.body_mut());
        let spots = holders(world, body, at).into_iter().map(|one_way| Spot {
            one_way: one_way.id,
            offset: body.position.minus(one_way.position),
        });
        body.drop_began = Some(Arc::new(spots.collect()));
        (body.motion.dropping, body.motion.footing) = (true, Footing::Airborne);
        body.motion.follows_drop = true;
        true
    }
}

/// The one-ways that would hold a body at `at`, in the order of adding.
fn holders<'w>(world: &'w World, body: &Entry, at: Point) -> Vec<&'w Entry> {
    let (at, mut holders) = (body.axes().to_world(at), Vec::new());
    let feet = body.edge(at.towards(body.down, 1), body.down);
    world.visit_near(body, Kinds::ONE_WAYS, feet, |one_way| {
        if one_way.is_in_way(body, at, body.down) {
            let index = holders.partition_point(|it: &&Entry| it.order < one_way.order);
            holders.insert(index, one_way);
        }
    });
    holders
}

/// A surface that a drop began on.
struct Surface {
    /// The part of it that the body has come to. A ramp can be made of tiles.
    one_way: Id,
    /// Where the body would stand on it.
    at: Point,
}

/// A drop during one move.
pub(super) struct Drop {
    /// The body as if it were not dropping, to ask what would hold it.
    stander: Entry,
    surfaces: Vec<Surface>,
}

impl Drop {
    #[cold]
    pub(super) fn of(world: &World, body: &Entry) -> Self {
        let spots = body.drop_began.iter().flat_map(|spots| spots.iter());
        let surfaces = spots
            .filter(|_| body.motion.follows_drop)
            .filter_map(|spot| {
                let Point { x, y } = world.entry(spot.one_way).ok()?.position;
                Some(Surface {
                    one_way: spot.one_way,
                    at: body.axes().to_own(spot.offset.plus(x, y)),
                })
            });
        let mut stander = body.clone();
        stander.motion.dropping = false;
        Self {
            surfaces: surfaces.collect(),
            stander,
        }
    }

    /// Whether a body that has come to `at` must pass one-ways there. `None` if the drop is over.
    pub(super) fn passes<const FIXED: bool>(
        &mut self,
        view: &mut View<FIXED>,
        at: Point,
    ) -> Option<bool> {
        let (world, stander) = (view.world, &self.stander);
        (self.surfaces).retain_mut(|surface| surface.follow(world, stander, at.x).is_some());
        let was_passing = core::mem::replace(&mut view.is_dropping, false);
        let is_on_solid = view.probe(at.plus(0, 1)).is(Column::blocked);
        let mut is_in_one = |y: i32| {
            let at = Point::new(at.x, y);
            view.probe(at).is(Column::on_one_way) || !view.ankles_are_clear(at)
        };
        let passes = if self.surfaces.is_empty() {
            (was_passing && is_in_one(at.y)).then_some(true)
        } else {
            let reach = stander.rules.walking_reach();
            Some(self.surfaces.iter().any(|surface| {
                surface.at.y - at.y <= reach && (surface.at.y..=at.y).all(&mut is_in_one)
            }))
        };
        view.is_dropping = was_passing;
        passes.filter(|_| !is_on_solid)
    }

    /// Whether the body at `at` is so far under them all that they cannot catch up with it.
    pub(super) fn is_through(&self, world: &World, at: Point) -> bool {
        let frame = self.stander.placed().frame;
        let height = self.stander.axes().to_own(frame).height();
        self.surfaces.iter().all(|surface| {
            let [x, y] = world.velocity_of(&world.entries[surface.one_way.slot], &self.stander);
            i64::from(at.y - surface.at.y - height) * PIXEL > 2 * (x.abs() + y.abs())
        })
    }
}

impl Surface {
    /// Goes along it to the column `x`. `None` if it ends before that.
    fn follow(&mut self, world: &World, body: &Entry, x: i32) -> Option<()> {
        loop {
            self.at.x += (x - self.at.x).signum();
            self.find(world, body)?;
            if self.at.x == x {
                return Some(());
            }
        }
    }

    /// Finds it again in a new column: nearest to where it was, and in the same collider if it can.
    fn find(&mut self, world: &World, body: &Entry) -> Option<()> {
        let reach = STEEPEST_RAMP.max(body.rules.slope_max.into());
        let nearby = || {
            (0..=reach)
                .flat_map(|dy| [dy, -dy])
                .map(|dy| self.at.plus(0, dy))
        };
        let holds = |one_way: Id, at| {
            world.entries[one_way.slot].stops(body, body.axes().to_world(at), body.down)
        };
        let own = nearby().find(|&at| holds(self.one_way, at));
        (self.one_way, self.at) = match own {
            Some(at) => (self.one_way, at),
            None => nearby().find_map(|at| Some((holders(world, body, at).last()?.id, at)))?,
        };
        // Wide feet touch a ramp in several rows, and stand in the highest.
        let ankles = i32::from(body.rules.slope_max.max(1));
        while let Some(rise) =
            (1..=ankles).find(|&rise| holds(self.one_way, self.at.plus(0, -rise)))
        {
            self.at = self.at.towards(Side::Top, rise);
        }
        Some(())
    }
}
