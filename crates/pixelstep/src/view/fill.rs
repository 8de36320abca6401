//! Moving a view's window: finding the colliders near it, and where the body overlaps them.

use super::dilate;
use super::window::WINDOW_WIDTH;
use super::{Company, View, WINDOW_HEIGHT};
use crate::collider::Kinds;
use crate::geometry::Bounds;
use crate::world::{Entry, Role};
use crate::{Kind, Point};

impl<'w> View<'w> {
    #[inline(never)]
    #[cold]
    pub(super) fn refill(&mut self, at: Point) {
        self.fill(at);
    }

    /// Puts `at` in the window's middle row. Inlined into a new view, much of this folds away.
    #[inline(always)]
    pub(crate) fn fill(&mut self, at: Point) {
        let top = at.y - WINDOW_HEIGHT / 2;
        if self.has_one_ways {
            (self.has_one_ways, self.on_one_way) = (false, [0; WINDOW_WIDTH]);
        }
        if let Some(company) = self.company {
            return self.fill_in_company(at.x, top, company);
        }
        // The default rules look one column back.
        let back = i32::from(!self.rules.classic);
        let left = if self.heading > 0 {
            at.x - back
        } else {
            at.x + back + 1 - WINDOW_WIDTH as i32
        };
        self.corner = Point::new(left, top);
        // Scenery that is all one collider needs no looking up.
        if let Some(slot) = self.world.grid.lone_obstacle()
            && self.body.kind == Kind::Body
            && let only = &self.world.entries[slot]
            && only.kind == Kind::Solid
            && only.meets(self.body)
        {
            return self.dilate_sole(only);
        }
        let (mut first, mut alone) = (None, true);
        self.world.visit_near(
            self.body,
            self.kinds(),
            self.swept(),
            #[inline(always)]
            |other| match first {
                None => first = Some(other),
                Some(first) => self.add_near(core::mem::take(&mut alone).then_some(first), other),
            },
        );
        match first {
            None => self.blocked = [0; WINDOW_WIDTH],
            Some(only) if alone => self.dilate_sole(only),
            Some(_) => self.dilate_near(0),
        }
    }

    /// Lists `other` as near, starting a new list if `first` is given.
    #[inline(never)]
    fn add_near(&mut self, first: Option<&'w Entry>, other: &'w Entry) {
        if let Some(first) = first {
            self.near.clear();
            self.near.push(first);
        }
        self.near.push(other);
    }

    #[inline(always)]
    fn dilate_sole(&mut self, only: &'w Entry) {
        let body = self.body.shape.at(self.corner);
        if only.kind != Kind::OneWay
            && let Some(window) = dilate::lone_solid(body, only.placed())
        {
            self.blocked = window.to_words();
        } else {
            self.near.clear();
            self.near.push(only);
            self.dilate_near(0);
        }
        self.sole = Some(only.id);
    }

    /// Escorts are in one place for the body's own column and in another for the next, so no
    /// window may hold both.
    #[inline(never)]
    fn fill_in_company(&mut self, x: i32, top: i32, company: Company) {
        let Company {
            ignored,
            escorts_move,
        } = company;
        let ahead = (x - self.body.position.x) * escorts_move > 0;
        let rightwards = ahead == (escorts_move > 0);
        self.corner = Point::new(
            if rightwards {
                x
            } else {
                x + 1 - WINDOW_WIDTH as i32
            },
            top,
        );
        // A pixel wider, for escorts that are about to move in.
        let area = self.swept().grown(1, 0);
        self.near.clear();
        self.world
            .visit_near(self.body, self.kinds(), area, |other| {
                if !ignored.contains(&other.id.slot) {
                    self.near.push(other);
                }
            });
        self.dilate_near(if ahead { escorts_move } else { 0 });
    }

    /// The pixels that matter to the window, and those of one-ways that a step from it could rise onto.
    #[inline(always)]
    fn swept(&self) -> Bounds {
        let frame = self.body.shape.at(self.corner).frame;
        Bounds {
            left: frame.left,
            top: frame.top - i32::from(self.rules.slope_max),
            right: frame.right + WINDOW_WIDTH as i32 - 1,
            bottom: frame.bottom + WINDOW_HEIGHT,
        }
    }

    #[inline(always)]
    fn kinds(&self) -> Kinds {
        let blockers = self.body.kind.blockers();
        if self.dropping {
            blockers
        } else {
            blockers | Kinds::ONE_WAYS
        }
    }

    #[inline(never)]
    fn dilate_near(&mut self, escort_shift: i32) {
        self.sole = None;
        let body = self.body.shape.at(self.corner);
        let placed = |other: &&'w Entry| {
            other.placed().shifted(
                if other.role == Role::Escort {
                    escort_shift
                } else {
                    0
                },
                0,
            )
        };
        let solids = self
            .near
            .iter()
            .filter(|other| other.kind != Kind::OneWay)
            .map(placed);
        self.blocked = dilate::solids(body, solids).to_words();

        let feet = self.corner.y + self.body.feet;
        let highest = feet - i32::from(self.rules.slope_max);
        let one_ways = self
            .near
            .iter()
            .filter(|other| other.kind == Kind::OneWay)
            .map(placed)
            .filter(|other| other.frame.bottom > highest);
        self.has_one_ways = one_ways.clone().next().is_some();
        if self.has_one_ways {
            self.on_one_way = dilate::one_ways(body, feet, one_ways).to_words();
        }
    }
}
