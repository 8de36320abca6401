//! What the scenes that are played every way are built from. The ground is at y = 0, and a body's
//! origin is between its feet.

use pixelstep::{Collider, Hit, Id, Kind, Moved, Shape, Side};

use crate::support::{GRAVITY, rect};
use crate::turned::Turned;

/// As (rise, run).
pub(super) const SLOPES: [(i32, i32); 4] = [(1, 4), (1, 2), (1, 1), (2, 1)];
pub(super) const GROUNDS: [Kind; 2] = [Kind::Solid, Kind::OneWay];
pub(super) const BODIES: [Kind; 3] = [Kind::Body, Kind::SolidBody, Kind::PushableBody];

fn standing(shape: Shape) -> Shape {
    let origin = (shape.width() as i32 / 2, shape.height() as i32);
    shape.with_origin(origin).unwrap()
}

pub(super) fn boxy(width: u32, height: u32) -> Shape {
    standing(rect(width, height))
}

pub(super) fn oval(width: u32, height: u32) -> Shape {
    standing(Shape::ellipse(width, height).unwrap())
}

pub(super) fn hero() -> Collider {
    Collider::body(boxy(8, 12))
}

pub(super) fn heroes() -> [Collider; 2] {
    [hero(), Collider::body(oval(8, 12))]
}

pub(super) fn crate_() -> Collider {
    Collider::pushable_body(boxy(8, 8))
}

pub(super) fn slab(kind: Kind, x: i32, y: i32, width: u32, height: u32) -> Collider {
    Collider::new(kind, rect(width, height)).at((x, y))
}

pub(super) fn block(x: i32, y: i32, width: u32, height: u32) -> Collider {
    slab(Kind::Solid, x, y, width, height)
}

pub(super) fn ground() -> Collider {
    block(-500, 0, 1000, 8)
}

/// The `y` of a ramp's surface in a column.
pub(super) fn surface((rise, run): (i32, i32), x: i32) -> i32 {
    -((x + 1).max(0) * rise / run)
}

/// Climbs to the right from (0, 0), for 110 px.
pub(super) fn ramp(kind: Kind, slope: (i32, i32)) -> Collider {
    let top = surface(slope, 109);
    let shape = Shape::from_fn(110, 1 + top.unsigned_abs(), |x, y| {
        y as i32 + top >= surface(slope, x as i32)
    });
    Collider::new(kind, shape.unwrap()).at((0, top))
}

pub(super) fn hit(hit: Option<Hit>) -> Option<(Id, Side)> {
    hit.map(|hit| (hit.id, hit.side))
}

impl Turned {
    /// Adds a body where it lands when dropped at `x`.
    pub(super) fn land(&mut self, body: Collider, x: i32) -> Id {
        let id = self.put(body.at((x, -300)));
        assert!(self.go(id, (0, 600)).floor.is_some());
        id
    }

    /// Walks under gravity, insisting on a floor on every tick.
    #[track_caller]
    pub(super) fn walk(&mut self, id: Id, vx: f32, ticks: usize) -> Moved {
        let mut moved = Moved::default();
        for tick in 0..ticks {
            moved = self.go(id, (vx, GRAVITY));
            assert!(moved.floor.is_some(), "no floor on tick {tick}: {moved:?}");
        }
        moved
    }

    /// The first thing on a ray between two pixels.
    pub(super) fn ray(&self, from: (i32, i32), to: (i32, i32)) -> Option<Id> {
        let [from, to] = [from, to].map(|at| self.symmetry.pixel(at));
        let hit = self
            .world
            .cast_ray(from, to, pixelstep::Filter::ALL)
            .unwrap();
        hit.map(|hit| hit.id)
    }

    pub(super) fn floor_velocity(&self, id: Id) -> (f32, f32) {
        let velocity = self
            .symmetry
            .inverse()
            .velocity(self.world.floor_velocity(id).unwrap());
        (velocity.x(), velocity.y())
    }
}
