//! Getting a body out of a solid.

use alloc::{vec, vec::Vec};

use super::Ghost;
use crate::contact::Barrier;
use crate::sort::sort_by_key;
use crate::view::dilate;
use crate::world::{Entry, Few, Plane, ROWS, WINDOW_WIDTH};
use crate::{Error, Id, Point, World};

impl World {
    /// Moves a body that is inside a solid to the nearest free place within `radius` pixels, and
    /// returns where it is then. `None` means that there is no such place, and it has not moved.
    ///
    /// Of equally near places the highest wins, by the body's own down, and then the one with the
    /// least `x` or `y`. The way there never leads through a solid that the body is not already in.
    /// A body that is free stays where it is.
    pub fn unstick(&mut self, id: Id, radius: u8) -> Result<Option<Point>, Error> {
        self.with_ghost(id, |ghost| {
            if ghost.is_stuck() {
                let Some(&position) = ghost.nearest_free_places(radius).first() else {
                    return Ok(None);
                };
                ghost.teleport(position)?;
            }
            Ok(Some(ghost.position()))
        })
    }
}

impl Ghost<'_> {
    /// Whether it is inside a solid.
    #[inline]
    pub fn is_stuck(&mut self) -> bool {
        self.here().is_blocked
    }

    /// The places that [`World::unstick`] chooses from, the one that it takes first. They are all
    /// equally near, so a game can choose another and [`teleport`](Self::teleport) there.
    pub fn nearest_free_places(&self, radius: u8) -> Vec<Point> {
        let (body, radius) = (&self.state.body, i32::from(radius));
        let (mut entered, mut others) = (Few::new(), Few::new());
        let area = body.placed().frame.grown(radius, radius);
        self.world
            .visit_near(body, body.kind.blockers(), area, |solid| {
                let is_entered = body.placed().overlaps(solid.placed());
                (if is_entered {
                    &mut entered
                } else {
                    &mut others
                })
                .push(Barrier::of(solid));
            });
        let inside = Overlaps::new(body, radius, &entered);
        // A place that the flood has reached is marked as if it were in one of the others.
        let mut closed = Overlaps::new(body, radius, &others);
        let mut open = vec![Point::default()];
        let (mut nearest, mut least) = (Vec::new(), radius * radius);
        closed.set(Point::default());
        while let Some(offset) = open.pop() {
            if square_length(offset) <= least && !inside.has(offset) {
                if square_length(offset) < least {
                    nearest.clear();
                }
                least = square_length(offset);
                nearest.push(offset);
            }
            for next in [(0, -1), (-1, 0), (1, 0), (0, 1)].map(|(dx, dy)| offset.plus(dx, dy)) {
                if square_length(next) <= radius * radius && !closed.has(next) {
                    closed.set(next);
                    open.push(next);
                }
            }
        }
        sort_by_key(&mut nearest, |&offset| {
            let Point { x, y } = body.axes().to_own(offset);
            (y, x)
        });
        let places = nearest.iter();
        places
            .map(|offset| body.position.plus(offset.x, offset.y))
            .collect()
    }
}

fn square_length(Point { x, y }: Point) -> i32 {
    x * x + y * y
}

/// For each offset within a radius, whether a body overlaps any of some solids there.
struct Overlaps {
    radius: i32,
    planes_across: i32,
    planes: Vec<Plane>,
}

impl Overlaps {
    const WIDTH: i32 = WINDOW_WIDTH as i32;

    fn new(body: &Entry, radius: i32, solids: &[Barrier]) -> Self {
        let starts = |size: i32| (-radius..=radius).step_by(size as usize);
        let corners = starts(ROWS).flat_map(|y| starts(Self::WIDTH).map(move |x| (x, y)));
        let planes = corners.map(|(x, y)| {
            let placed = body.placed().shifted(x, y);
            dilate(placed, placed.frame, solids)
        });
        Self {
            radius,
            planes_across: starts(Self::WIDTH).count() as i32,
            planes: planes.collect(),
        }
    }

    /// The plane, the column and the bit.
    fn locate(&self, offset: Point) -> (usize, usize, u32) {
        let Point { x, y } = offset.plus(self.radius, self.radius);
        let plane = y / ROWS * self.planes_across + x / Self::WIDTH;
        (plane as usize, (x % Self::WIDTH) as usize, 1 << (y % ROWS))
    }

    fn has(&self, offset: Point) -> bool {
        let (plane, column, bit) = self.locate(offset);
        self.planes[plane][column] & bit != 0
    }

    fn set(&mut self, offset: Point) {
        let (plane, column, bit) = self.locate(offset);
        self.planes[plane][column] |= bit;
    }
}
