//! Moving a view's window: finding the colliders near it, and where the body overlaps them.

use super::dilate::{self, WINDOW_WIDTH, Window};
use super::{Company, View, WINDOW_HEIGHT};
use crate::collider::Kinds;
use crate::geometry::Bounds;
use crate::world::{Entry, Role};
use crate::{Kind, Point};

impl<'w> View<'w> {
    /// Puts `at` in the window's middle row.
    #[inline(never)]
    pub(crate) fn fill_around(&mut self, at: Point) {
        let top = at.y - WINDOW_HEIGHT / 2;
        if self.has_one_ways {
            (self.has_one_ways, self.on_one_way) = (false, Window::default());
        }
        if let Some(company) = self.company {
            return self.fill_in_company(at.x, top, company);
        }
        // The rules look one column back.
        self.corner = Point::new(
            if self.heading > 0 {
                at.x - 1
            } else {
                at.x + 2 - WINDOW_WIDTH as i32
            },
            top,
        );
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
            None => self.blocked = Window::default(),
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

    #[inline(never)]
    fn dilate_sole(&mut self, only: &'w Entry) {
        let body = self.body.shape.at(self.corner);
        if only.kind == Kind::OneWay
            || !dilate::is_small_rect(body)
            || !dilate::rect_overlaps(body.frame, only.placed(), &mut self.blocked)
        {
            self.near.clear();
            self.near.push(only);
            self.dilate_near(0);
        }
        self.sole = Some(only.id);
    }

    /// Escorts are in one place for the body's own column and in another for the next, so no
    /// window may hold both.
    #[inline(never)]
    fn fill_in_company(
        &mut self,
        x: i32,
        top: i32,
        Company {
            ignored,
            escorts_move,
        }: Company,
    ) {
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
        let (body, near) = (self.body.shape.at(self.corner), self.near.as_slice());
        let shift = |other: &Entry| {
            if other.role == Role::Escort {
                escort_shift
            } else {
                0
            }
        };
        dilate::overlaps(body, body.frame, &mut self.blocked, |x, y, words| {
            for other in near.iter().filter(|other| other.kind != Kind::OneWay) {
                other.placed().paint(x - shift(other), y, words);
            }
        });
        let feet = self.corner.y + self.body.feet;
        let one_ways = || {
            near.iter().filter(|other| {
                other.kind == Kind::OneWay
                    && other.placed().frame.bottom > feet - i32::from(self.rules.slope_max)
            })
        };
        self.has_one_ways = one_ways().next().is_some();
        if self.has_one_ways {
            dilate::overlaps(
                body,
                Bounds {
                    top: feet,
                    bottom: feet + 1,
                    ..body.frame
                },
                &mut self.on_one_way,
                |x, y, words| {
                    one_ways().for_each(|other| {
                        other.placed().paint_surface(x - shift(other), y + 1, words)
                    });
                },
            );
        }
    }
}
