//! Shorthand for setting up scenes.

use pixelstep::{Collider, Id, Moved, Point, Rules, Shape, Velocity, World};

pub(crate) const GROUND: i32 = 200;
pub(crate) const GRAVITY: f32 = 0.25;

pub(crate) fn rect(width: u32, height: u32) -> Shape {
    Shape::rect(width, height).unwrap()
}

/// A world with unwrapping calls. `World`'s own are there through `Deref`.
#[derive(Clone, Default)]
pub(crate) struct Scene(pub World);

impl Scene {
    /// With flat ground whose top is at `GROUND`.
    pub(crate) fn flat() -> Self {
        let mut scene = Self::default();
        scene.block(-2000, GROUND, 20_000, 16);
        scene
    }

    pub(crate) fn put(&mut self, collider: Collider) -> Id {
        self.0.add(collider).unwrap()
    }

    pub(crate) fn block(&mut self, x: i32, y: i32, width: u32, height: u32) -> Id {
        self.put(Collider::solid(rect(width, height)).at((x, y)))
    }

    pub(crate) fn one_way(&mut self, x: i32, y: i32, width: u32, height: u32) -> Id {
        self.put(Collider::one_way(rect(width, height)).at((x, y)))
    }

    /// Solid ground for x in 0..600, `height(x)` above `GROUND`.
    pub(crate) fn terrain(&mut self, height: impl Fn(i32) -> i32) -> Id {
        self.put(Collider::solid(
            Shape::from_fn(600, 400, |x, y| y as i32 >= GROUND - height(x as i32)).unwrap(),
        ))
    }

    /// An 8x12 body with its left side at `x` and its feet just above `floor_y`.
    pub(crate) fn hero(&mut self, x: i32, floor_y: i32) -> Id {
        self.hero_with(x, floor_y, Rules::default())
    }

    pub(crate) fn hero_with(&mut self, x: i32, floor_y: i32, rules: Rules) -> Id {
        self.put(
            Collider::body(rect(8, 12))
                .at((x, floor_y - 12))
                .with_rules(rules),
        )
    }

    /// An 8x8 pushable body, placed as a hero is.
    pub(crate) fn crate_at(&mut self, x: i32, floor_y: i32) -> Id {
        self.put(Collider::pushable_body(rect(8, 8)).at((x, floor_y - 8)))
    }

    pub(crate) fn go(&mut self, id: Id, velocity: impl Into<Velocity>) -> Moved {
        self.0.move_body(id, velocity).unwrap()
    }

    /// Returns the crushed.
    pub(crate) fn drive(&mut self, id: Id, velocity: impl Into<Velocity>) -> Vec<Id> {
        self.0.move_platform(id, velocity).unwrap().crushed
    }

    /// Walks under gravity, insisting on a floor on every tick.
    #[track_caller]
    pub(crate) fn walk(&mut self, id: Id, vx: f32, ticks: usize) -> Moved {
        let mut moved = Moved::default();
        for tick in 0..ticks {
            moved = self.go(id, (vx, GRAVITY));
            assert!(moved.floor.is_some(), "no floor on tick {tick}: {moved:?}");
        }
        moved
    }

    /// Flies from `vy` under growing gravity until it has a floor, and returns every move.
    #[track_caller]
    pub(crate) fn leap(&mut self, id: Id, vx: f32, mut vy: f32) -> Vec<Moved> {
        let mut moves: Vec<Moved> = Vec::new();
        while moves.last().is_none_or(|moved| moved.floor.is_none()) {
            assert!(moves.len() < 500, "never landed");
            moves.push(self.go(id, (vx, vy)));
            vy = if moves[moves.len() - 1].blocked_y.is_some() {
                GRAVITY
            } else {
                vy + GRAVITY
            };
        }
        moves
    }

    pub(crate) fn at(&self, id: Id) -> (i32, i32) {
        let Point { x, y } = self.0.position(id).unwrap();
        (x, y)
    }
}

impl std::ops::Deref for Scene {
    type Target = World;

    fn deref(&self) -> &World {
        &self.0
    }
}

impl std::ops::DerefMut for Scene {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.0
    }
}
