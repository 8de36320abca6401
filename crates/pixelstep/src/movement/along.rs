//! Spending a distance along the ground, a column at a time.

use super::ground::{Ground, forward};
use super::travel::Request;
use crate::fixed::{PIXEL, divide};
use crate::world::Entry;
use crate::{Error, Ghost, Hit, Id, Moved, Normal, Point, Side, Velocity, World};

/// The result of [`World::move_along`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MovedAlong {
    /// The move as a whole. Without a `floor`, the body has left the ground.
    pub moved: Moved,
    /// One pixel along the ground where the move ended or left it, the way that a positive speed
    /// goes. Times the speed, it is the velocity to fly on with.
    pub tangent: Velocity,
    /// What stopped it, such as a wall.
    pub blocked: Option<Hit>,
}

impl World {
    /// Moves a body `speed` pixels along the ground, up walls and round loops. Where the ground gets
    /// steeper than 45°, the body's [down](crate::Collider::with_down) turns to it.
    ///
    /// A positive speed goes right on a floor, and so up a wall on the right and left on a ceiling.
    /// At a ledge, or a lip that it is too fast to follow, it flies on at the ground's angle. There
    /// is no gravity: when it is too slow or has no floor, set its down back.
    ///
    /// ```
    /// use pixelstep::{Collider, Shape, Side, World};
    ///
    /// let mut world = World::new();
    /// let mut pipe = Shape::rect(140, 140)?;
    /// pipe.carve(&Shape::ellipse(120, 120)?, (10, 10));
    /// world.add(Collider::solid(pipe))?;
    /// let ball = world.add(Collider::body(Shape::ellipse(10, 10)?).at((65, 70)))?;
    /// world.move_body(ball, (0, 99))?;
    ///
    /// assert!(world.move_along(ball, 170.0)?.moved.floor.is_some());
    /// assert_eq!(world.collider(ball)?.down(), Side::Top);
    /// # Ok::<(), pixelstep::Error>(())
    /// ```
    pub fn move_along(&mut self, id: Id, speed: f32) -> Result<MovedAlong, Error> {
        self.body(id)?;
        run(&mut (self, id), speed, true)
    }

    /// As [`move_along`](Self::move_along), keeping its down. Ground that is too steep to walk
    /// stops it.
    pub fn move_along_floor(&mut self, id: Id, speed: f32) -> Result<MovedAlong, Error> {
        self.body(id)?;
        run(&mut (self, id), speed, false)
    }
}

impl Ghost<'_> {
    /// As [`World::move_along`].
    pub fn move_along(&mut self, speed: f32) -> Result<MovedAlong, Error> {
        run(self, speed, true)
    }

    /// As [`World::move_along_floor`].
    pub fn move_along_floor(&mut self, speed: f32) -> Result<MovedAlong, Error> {
        run(self, speed, false)
    }

    /// The [tangent](MovedAlong::tangent) of the floor where it is, if it has one.
    pub fn floor_tangent(&mut self) -> Option<Velocity> {
        self.floor()?;
        let [x, y] = Ground::at(self, 1).tangent().to_bits();
        Some(Velocity::from_bits(x, y))
    }
}

/// A body in its world, or a ghost.
trait Runner {
    fn ghost(&self) -> Result<Ghost<'_>, Error>;
    fn entry(&mut self) -> &mut Entry;
    fn go(&mut self, velocity: Velocity) -> Result<Moved, Error>;
    fn turn(&mut self, down: Side) -> Result<(), Error>;
}

impl Runner for (&mut World, Id) {
    fn ghost(&self) -> Result<Ghost<'_>, Error> {
        self.0.ghost(self.1)
    }

    fn entry(&mut self) -> &mut Entry {
        &mut self.0.entries[self.1.slot]
    }

    fn go(&mut self, velocity: Velocity) -> Result<Moved, Error> {
        self.0.move_body(self.1, velocity)
    }

    fn turn(&mut self, down: Side) -> Result<(), Error> {
        self.0.set_down(self.1, down)
    }
}

impl Runner for Ghost<'_> {
    fn ghost(&self) -> Result<Ghost<'_>, Error> {
        Ok(self.clone())
    }

    fn entry(&mut self) -> &mut Entry {
        self.body_mut()
    }

    fn go(&mut self, velocity: Velocity) -> Result<Moved, Error> {
        self.move_body(velocity)
    }

    fn turn(&mut self, down: Side) -> Result<(), Error> {
        self.set_down(down);
        Ok(())
    }
}

fn run(runner: &mut dyn Runner, speed: f32, turns: bool) -> Result<MovedAlong, Error> {
    let ghost = runner.ghost()?;
    let (body, speed) = (
        &*ghost.state.body,
        Velocity::from((speed, 0.0)).checked()?.x,
    );
    let (sense, last_move) = (sense_of_own_x(body), body.moved_at[0]);
    let speed = i64::from(speed) + i64::from(ghost.world.belt_under(body)) * sense;
    let distance = speed + body.axes().to_own(body.motion.fraction)[0] % (4 * PIXEL) * sense;
    Request::check_range_of_legs(body, distance.abs())?;

    let mut run = Run {
        runner,
        sign: if distance < 0 { -1 } else { 1 },
        left: distance.abs(),
        report: MovedAlong::default(),
    };
    let tangent = run.follow(speed.abs(), turns)?.to_bits().map(i64::from);
    let ([x, y], left) = (tangent.map(|it| it * run.sign), run.left * run.sign);
    run.report.tangent = Velocity::from_wide_bits(x, y);
    if run.report.moved.floor.is_none() && run.report.blocked.is_none() {
        run.fly(tangent.map(|it| divide(it * left.abs(), PIXEL)))?;
    } else {
        let body = run.runner.entry();
        body.motion.fraction = body.axes().to_world([left * sense_of_own_x(body), 0]);
    }
    let [speed, _] = Velocity::limited([speed, 0]).to_wide_bits();
    let [x, y] =
        [x, y].map(|it| divide(it * speed, PIXEL) * i64::from(run.report.blocked.is_none()));
    let body = run.runner.entry();
    (body.motion.velocity, body.moved_at[1]) = (Velocity::from_wide_bits(x, y), last_move);
    Ok(run.report)
}

/// A move in progress.
struct Run<'a> {
    runner: &'a mut dyn Runner,
    sign: i64,
    /// The distance still to go, in 1/65536 px.
    left: i64,
    report: MovedAlong,
}

impl Run<'_> {
    /// Follows the ground as far as it can, and returns the way that it is then going.
    fn follow(&mut self, speed: i64, turns: bool) -> Result<Normal, Error> {
        self.leg(Point::default(), [0, 0])?;
        loop {
            let mut ghost = self.runner.ghost()?;
            let mut ground = Ground::at(&mut ghost, self.sign);
            if self.report.moved.floor.is_none() {
                return Ok(ground.straight_on());
            }
            let wall = ground.wall().filter(|_| turns);
            if let Some(wall) = wall.filter(|&wall| ghost.obstacle(wall).is_some()) {
                ghost.set_down(wall);
                ground = Ground::at(&mut ghost, self.sign);
                self.runner.turn(wall)?;
                self.leg(Point::default(), [0, 0])?;
            }
            let cost = ground.length_of_column();
            if self.left < cost {
                return Ok(ground.tangent());
            }
            if ground.is_lip(speed) {
                self.report.moved.floor = None;
                return Ok(ground.exit());
            }
            self.report.blocked = self.leg(ground.forward.unit(), [0, 0])?;
            self.left -= cost;
            if self.report.blocked.is_some() {
                self.left = 0;
                return Ok(ground.tangent());
            } else if self.report.moved.floor.is_none() {
                return Ok(ground.exit());
            }
        }
    }

    fn fly(&mut self, way: [i64; 2]) -> Result<(), Error> {
        let axes = self.runner.entry().axes();
        let [x, y] = axes.to_own(way);
        // It must rise by a hair, or it would walk down the slope that it is leaving.
        let y = if self.runner.ghost()?.floor().is_some() {
            y.min(-1)
        } else {
            y
        };
        self.leg(Point::default(), axes.to_world([x, y])).map(drop)
    }

    /// Moves by exactly so many pixels and so many 1/65536, whatever belts and slope costs say.
    /// Returns what stopped it from going across.
    fn leg(&mut self, pixels: Point, [x, y]: [i64; 2]) -> Result<Option<Hit>, Error> {
        let ghost = self.runner.ghost()?;
        let (axes, belt) = (
            ghost.collider().axes(),
            ghost.world.belt_under(&ghost.state.body),
        );
        let [belt_x, belt_y] = axes.to_world([i64::from(belt), 0]);
        let velocity = Velocity::limited([
            x + i64::from(pixels.x) * PIXEL - belt_x,
            y + i64::from(pixels.y) * PIXEL - belt_y,
        ]);
        let body = self.runner.entry();
        let rules = body.rules;
        (
            body.rules.uphill_cost,
            body.rules.downhill_cost,
            body.motion.fraction,
        ) = (0, 0, [0, 0]);
        let leg = self.runner.go(velocity);
        self.runner.entry().rules = rules;
        let (leg, is_upright) = (leg?, self.runner.entry().down.is_vertical());
        let blocked = if is_upright {
            leg.blocked_x
        } else {
            leg.blocked_y
        };
        self.report.moved.merge(leg, self.runner.ghost()?.world);
        Ok(blocked)
    }
}

/// 1 if a positive speed goes towards a body's own greater `x`, and else -1.
fn sense_of_own_x(body: &Entry) -> i64 {
    body.axes().to_own(forward(body.down, 1)).unit().x.into()
}
