//! A tiny world, and a record of what moved in it.

use pixelstep::{Collider, Error, Id, Point, Rules, Shape, World};

/// A scene's size, in pixels.
pub(crate) const WIDTH: i32 = 48;
pub(crate) const HEIGHT: i32 = 30;
/// The top row of flat ground.
pub(crate) const GROUND: i32 = 27;

/// The tag of a sensor that is drawn as water.
pub(crate) const WATER: u64 = 1;

const GRAVITY: f32 = 0.25;

pub(crate) struct Scene {
    pub caption: &'static str,
    pub world: World,
    /// The world before each tick.
    pub history: Vec<World>,
    /// Bodies that were ever reported crushed.
    pub crushed: Vec<Id>,
    /// The tail and the head of each arrow that is drawn over it.
    pub arrows: Vec<[(f32, f32); 2]>,
    pub rope: Vec<Point>,
}

impl Scene {
    /// Ground that is `height(x)` pixels above flat.
    pub(crate) fn new(caption: &'static str, height: impl Fn(i32) -> i32) -> Result<Self, Error> {
        Self::of(caption, pixels(|x, y| y >= GROUND - height(x))?)
    }

    pub(crate) fn of(caption: &'static str, scenery: Shape) -> Result<Self, Error> {
        let mut world = World::new();
        world.add(Collider::solid(scenery))?;
        Ok(Self {
            caption,
            world,
            history: Vec::new(),
            crushed: Vec::new(),
            arrows: Vec::new(),
            rope: Vec::new(),
        })
    }

    pub(crate) fn flat(caption: &'static str) -> Result<Self, Error> {
        Self::new(caption, |_| 0)
    }

    pub(crate) fn with(mut self, collider: Collider) -> Result<Self, Error> {
        self.world.add(collider).map(|_| self)
    }

    pub(crate) fn play(
        mut self,
        ticks: u32,
        mut tick: impl FnMut(&mut Self) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        for _ in 0..ticks {
            self.history.push(self.world.clone());
            tick(&mut self)?;
        }
        Ok(self)
    }

    /// Adds a body, which keeps trying to go at `vx` and falls from `vy`.
    pub(crate) fn throw(
        mut self,
        body: Collider,
        (vx, mut vy): (f32, f32),
        ticks: u32,
    ) -> Result<Self, Error> {
        let body = self.world.add(body)?;
        self.play(ticks, |scene| {
            vy += GRAVITY;
            if scene.world.move_body(body, (vx, vy))?.blocked_y.is_some() {
                vy = 0.0;
            }
            Ok(())
        })
    }

    /// Adds a body, and moves it at `velocity` with no gravity.
    pub(crate) fn steer(
        mut self,
        body: Collider,
        velocity: (f32, f32),
        ticks: u32,
    ) -> Result<Self, Error> {
        let body = self.world.add(body)?;
        self.play(ticks, |scene| {
            scene.world.move_body(body, velocity).map(drop)
        })
    }

    /// Adds a platform, and moves it at `velocity`.
    pub(crate) fn drive(
        mut self,
        platform: Collider,
        velocity: (f32, f32),
        ticks: u32,
    ) -> Result<Self, Error> {
        let platform = self.world.add(platform)?;
        self.play(ticks, |scene| {
            scene
                .crushed
                .extend(scene.world.move_platform(platform, velocity)?.crushed);
            Ok(())
        })
    }
}

/// A shape as big as a scene.
pub(crate) fn pixels(has_pixel: impl Fn(i32, i32) -> bool) -> Result<Shape, Error> {
    Shape::from_fn(WIDTH as u32, HEIGHT as u32, |x, y| {
        has_pixel(x as i32, y as i32)
    })
}

/// A rectangle with its origin under its bottom-left pixel, so that `y` is the row that holds it.
pub(crate) fn block(width: u32, height: u32) -> Result<Shape, Error> {
    Shape::rect(width, height)?.with_origin((0, height as i32))
}

pub(crate) fn hero(x: i32, y: i32, rules: Rules) -> Result<Collider, Error> {
    Ok(Collider::body(block(4, 6)?).at((x, y)).with_rules(rules))
}
