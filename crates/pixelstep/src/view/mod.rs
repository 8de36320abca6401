//! The scenery as one body meets it.
//!
//! The rules ask about *positions* of the body, never about pixels. A view answers from a small
//! window of positions, one bit each, and moves the window when a question falls outside it. A
//! typical move fills it once.

mod dilate;
mod vote;

use self::dilate::{WINDOW_WIDTH, Window};
use crate::collider::Kinds;
use crate::world::{Entry, Few, Role, Slot};
use crate::{Kind, Point, World};

const WINDOW_HEIGHT: i32 = 32;

/// The positions in one column of the window, the top one in the lowest bit.
#[derive(Clone, Copy)]
pub(crate) struct Column {
    blocked: u64,
    on_one_way: u64,
}

impl Column {
    /// The body overlaps a solid.
    #[inline(always)]
    pub(crate) fn blocked(self) -> u32 {
        self.blocked as u32
    }

    #[inline(always)]
    pub(crate) fn free(self) -> u32 {
        !self.blocked()
    }

    /// The body could not go down a pixel.
    #[inline(always)]
    pub(crate) fn held(self) -> u32 {
        (self.blocked >> 1 | self.on_one_way) as u32
    }

    /// A foot is directly above a one-way's surface.
    #[inline(always)]
    pub(crate) fn on_one_way(self) -> u32 {
        self.on_one_way as u32
    }
}

/// What a view treats specially while several colliders move together.
#[derive(Clone, Copy)]
pub(crate) struct Company<'w> {
    /// The body's riders, which it will take along.
    pub ignored: &'w [Slot],
    /// The direction in which those in [`Role::Escort`] move when the body does.
    pub escorts_move: i32,
}

pub(crate) struct View<'w> {
    pub world: &'w World,
    pub body: &'w Entry,
    /// Whether one-ways are passed over.
    dropping: bool,
    /// Which way the window should extend: 1 for right, -1 for left.
    pub heading: i32,
    company: Option<Company<'w>>,
    /// The window's top-left position.
    corner: Point,
    blocked: Window,
    on_one_way: Window,
    /// The colliders that reach into the window.
    near: Few<&'w Entry>,
    /// Whether `near` has a one-way.
    has_one_ways: bool,
}

impl<'w> View<'w> {
    const NOWHERE: Point = Point::new(i32::MIN, i32::MIN);

    #[inline(always)]
    pub(crate) fn new(world: &'w World, body: &'w Entry) -> Self {
        Self {
            world,
            body,
            dropping: body.motion.dropping,
            heading: 1,
            company: None,
            corner: Self::NOWHERE,
            blocked: Window::default(),
            on_one_way: Window::default(),
            near: Few::new(),
            has_one_ways: false,
        }
    }

    /// A view in which one-ways count, even if the body is dropping through them.
    pub(crate) fn with_one_ways(world: &'w World, body: &'w Entry) -> Self {
        Self {
            dropping: false,
            ..Self::new(world, body)
        }
    }

    pub(crate) fn in_company(world: &'w World, body: &'w Entry, company: Company<'w>) -> Self {
        Self {
            company: Some(company),
            ..Self::new(world, body)
        }
    }

    /// False only if no question about one-ways can come out true.
    #[inline(always)]
    pub(crate) fn may_meet_one_ways(&self) -> bool {
        self.world.grid.has_any(Kinds::ONE_WAYS)
    }

    pub(crate) fn end_drop(&mut self) {
        (self.dropping, self.corner) = (false, Self::NOWHERE);
    }

    #[inline(always)]
    pub(crate) fn is(&mut self, test: impl Fn(Column) -> u32, at: Point) -> bool {
        let (column, row) = self.locate(at);
        test(column) >> row & 1 != 0
    }

    /// The least `d` below `count` for which `test` holds `d` pixels under `from`.
    #[inline(always)]
    pub(crate) fn first_down(
        &mut self,
        test: impl Fn(Column) -> u32,
        from: Point,
        count: i32,
    ) -> Option<i32> {
        let mut passed = 0;
        while passed < count {
            let (column, row) = self.locate(from.plus(0, passed));
            let bits = test(column) >> row;
            if bits != 0 {
                return Some(passed + bits.trailing_zeros() as i32).filter(|&d| d < count);
            }
            passed += WINDOW_HEIGHT - row;
        }
        None
    }

    /// The least `r` below `count` for which `test` holds `r` pixels above `from`.
    #[inline(always)]
    pub(crate) fn first_up(
        &mut self,
        test: impl Fn(Column) -> u32,
        from: Point,
        count: i32,
    ) -> Option<i32> {
        let mut passed = 0;
        while passed < count {
            let (column, row) = self.locate(from.plus(0, -passed));
            let bits = test(column) << (WINDOW_HEIGHT - 1 - row);
            if bits != 0 {
                return Some(passed + bits.leading_zeros() as i32).filter(|&r| r < count);
            }
            passed += row + 1;
        }
        None
    }

    #[inline(always)]
    fn locate(&mut self, at: Point) -> (Column, i32) {
        let offset = |corner: Point| {
            (
                at.x.wrapping_sub(corner.x) as u32,
                at.y.wrapping_sub(corner.y) as u32,
            )
        };
        let (mut x, mut y) = offset(self.corner);
        if x >= WINDOW_WIDTH as u32 || y >= WINDOW_HEIGHT as u32 {
            self.fill_around(at);
            (x, y) = offset(self.corner);
        }
        let x = x as usize % WINDOW_WIDTH;
        (
            Column {
                blocked: self.blocked[x],
                on_one_way: self.on_one_way[x],
            },
            y as i32,
        )
    }

    #[inline(never)]
    fn fill_around(&mut self, at: Point) {
        let top = at.y - WINDOW_HEIGHT / 2;
        self.near.clear();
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
        self.gather(|_| true);
        self.dilate(|_| 0);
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
        self.gather(|other| !ignored.contains(&other.id.slot));
        self.dilate(|other| {
            if ahead && other.role == Role::Escort {
                escorts_move
            } else {
                0
            }
        });
    }

    #[inline(always)]
    fn gather(&mut self, wanted: impl Fn(&Entry) -> bool) {
        let mut area = self.body.shape.at(self.corner).frame;
        area.right += WINDOW_WIDTH as i32 - 1;
        area.bottom += WINDOW_HEIGHT;
        let blockers = self.body.kind.blockers();
        let kinds = if self.dropping {
            blockers
        } else {
            blockers | Kinds::ONE_WAYS
        };
        self.has_one_ways = false;
        // A pixel wider, for escorts that are about to move in.
        self.world
            .visit_near(self.body, kinds, area.grown(1, 0), |other| {
                if wanted(other) {
                    self.has_one_ways |= other.kind == Kind::OneWay;
                    self.near.push(other);
                }
            });
    }

    #[inline(always)]
    fn dilate(&mut self, shift: impl Fn(&Entry) -> i32) {
        let body = self.body.shape.at(self.corner);
        let near = self.near.as_slice();
        self.blocked = dilate::overlaps(body, |x, y, words| {
            for other in near.iter().filter(|other| other.kind != Kind::OneWay) {
                other.placed().paint(x - shift(other), y, words);
            }
        });
        self.on_one_way = Window::default();
        if self.has_one_ways {
            self.on_one_way =
                dilate::row_overlaps(body, self.corner.y + self.body.feet, |x, y, words| {
                    for other in near.iter().filter(|other| other.kind == Kind::OneWay) {
                        other.placed().paint_surface(x - shift(other), y + 1, words);
                    }
                });
        }
    }
}
