//! Balls and grenades: straight moves from one surface to the next.

use alloc::vec::Vec;

use super::travel::Request;
use crate::fixed::{PIXEL, divide};
use crate::world::Footing;
use crate::{Encounter, Error, Ghost, Hit, Id, Moved, Normal, Point, Side, Velocity, World};

/// A ball that is wedged gives up the rest of its move after so many.
const MOST_BOUNCES: u32 = 16;
/// A ball that meets a floor more slowly than this, or would leave it at half of it, rolls.
const LEAST_BOUNCE: i64 = PIXEL;
/// So does one that has fallen for no more ticks than this. Whole ticks could keep such a hop going.
const SHORTEST_FALL: i64 = 4;
/// A ball on level ground stops at this speed.
const LEAST_ROLL: i64 = PIXEL / 32;
/// Rounding leaves about so much speed into a surface that it runs along.
const ROUNDING: i64 = 16;
/// How far along a flat it looks for the way down that a slope's normal promises.
const LONGEST_FLAT: i32 = 32;

/// How a ball bounces, for [`World::move_bouncing`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounce {
    bounciness: f32,
    friction: f32,
}

impl Bounce {
    /// `bounciness` is the share of the speed into a surface that comes back out. `friction` is the
    /// share of the speed along it that is lost, in each bounce or tick of rolling. A move refuses
    /// either outside 0 to 1.
    pub const fn new(bounciness: f32, friction: f32) -> Self {
        Self {
            bounciness,
            friction,
        }
    }
}

/// The result of [`World::move_bouncing`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounced {
    /// Where the body is now.
    pub position: Point,
    /// Its velocity now. Add gravity to it for the next move.
    pub velocity: Velocity,
    /// It lies still on still ground. Go on moving it, so that it wakes when the ground changes.
    pub at_rest: bool,
    /// What it last bounced off in this move, for a sound. Rolling is no bounce.
    pub hit: Option<Hit>,
    /// As [`Moved::stuck`].
    pub stuck: bool,
    /// As [`Moved::sensors`].
    pub sensors: Vec<Id>,
    /// As [`Moved::encounters`].
    pub encounters: Vec<Encounter>,
}

impl World {
    /// Moves a body by one tick of `velocity`, bouncing off the true slope of all that it meets and
    /// spending the rest of the move. It rolls down slopes towards its
    /// [down](crate::Collider::with_down), and comes to rest in hollows.
    ///
    /// Gravity is part of the velocity. Without any, use [top-down rules](crate::Rules::top_down),
    /// under which no surface is a floor to roll on.
    ///
    /// ```
    /// use pixelstep::{Bounce, Collider, Shape, World};
    ///
    /// let mut world = World::new();
    /// world.add(Collider::solid(Shape::from_fn(100, 100, |x, y| x + y >= 99)?))?;
    /// let ball = world.add(Collider::body(Shape::ellipse(7, 7)?).at((42, 44)))?;
    /// let bounced = world.move_bouncing(ball, (6, 0), Bounce::new(1.0, 0.0))?;
    /// assert_eq!((bounced.velocity.x().round(), bounced.velocity.y().round()), (0.0, -6.0));
    /// # Ok::<(), pixelstep::Error>(())
    /// ```
    pub fn move_bouncing(
        &mut self,
        id: Id,
        velocity: impl Into<Velocity>,
        bounce: Bounce,
    ) -> Result<Bounced, Error> {
        let (body, velocity) = (self.body(id)?, velocity.into().checked()?);
        if ![bounce.bounciness, bounce.friction]
            .iter()
            .all(|it| (0.0..=1.0).contains(it))
        {
            return Err(Error::InvalidBounce);
        }
        let [x, y] = velocity.to_wide_bits();
        Request::check_range_of_legs(body, x.abs() + y.abs())?;
        let [saved_x, saved_y] = body.motion.fraction.map(|it| it % PIXEL);
        let gain = along([x, y], body.down) - along(body.motion.velocity.to_wide_bits(), body.down);
        let mut ball = Ball {
            // A greater gain since the last move is a throw.
            gravity: if gain <= PIXEL { gain } else { 0 },
            floor: self.ridden_by(body),
            moved_at: body.moved_at,
            world: self,
            id,
            bounce,
            velocity: [x, y],
            left: [saved_x + x, saved_y + y],
            roll: None,
            hit: None,
            moved: Moved::default(),
        };
        ball.fly()?;
        ball.finish()
    }
}

/// A move in progress. Speeds and distances are in 1/65536 px.
struct Ball<'w> {
    world: &'w mut World,
    id: Id,
    bounce: Bounce,
    gravity: i64,
    /// What it rode, and when it had moved, as the move began.
    floor: Option<Id>,
    moved_at: [u64; 2],
    velocity: [i64; 2],
    /// What is left of the move, with the fraction.
    left: [i64; 2],
    /// The floor that it has rolled on in this move, and how fast it was pressed into that.
    roll: Option<(Normal, i64)>,
    hit: Option<Hit>,
    moved: Moved,
}

impl Ball<'_> {
    fn fly(&mut self) -> Result<(), Error> {
        let mut bounces = 0;
        // Each other turn of the loop gets past a pixel, and a bounce leaves no more of those.
        let pixels = (self.left[0].abs() + self.left[1].abs()) / PIXEL;
        for _ in 0..2 * pixels + i64::from(MOST_BOUNCES) {
            if bounces == MOST_BOUNCES || self.moved.stuck {
                break;
            }
            let whole = Point::from(self.left.map(|it| (it / PIXEL) as i32));
            let stop = if whole == Point::default() {
                None
            } else {
                self.go(whole)?
            };
            let Some((hit, normal)) = stop.map(|hit| self.surface(hit)).or_else(|| self.touched())
            else {
                return Ok(());
            };
            if self.rebound(hit, normal)? {
                bounces += 1;
            } else if stop.is_none() {
                return Ok(());
            } else if !self.pass_pixel(hit.side, normal)? {
                self.rebound(hit, flat(hit.side))?;
                self.left[usize::from(hit.side.is_vertical())] %= PIXEL;
                bounces += 1;
            }
        }
        Ok(())
    }

    /// Goes along a line, and returns what stopped it.
    fn go(&mut self, way: Point) -> Result<Option<Hit>, Error> {
        let body = &mut self.world.entries[self.id.slot];
        body.motion.fraction = [0, 0];
        let (from, most) = (body.position, crate::MAX_SPEED);
        let way = Point::new(way.x.clamp(-most, most), way.y.clamp(-most, most));
        let leg = self.world.move_straight(self.id, way)?;
        self.world.entries[self.id.slot].moved_at = self.moved_at;
        let (Point { x, y }, stop) = (leg.position.minus(from), leg.blocked_x.or(leg.blocked_y));
        self.left = [
            self.left[0] - i64::from(x) * PIXEL,
            self.left[1] - i64::from(y) * PIXEL,
        ];
        self.moved.merge(leg, self.world);
        Ok(stop)
    }

    fn surface(&self, hit: Hit) -> (Hit, Normal) {
        let contact = self.world.contact(self.id, hit.side).ok().flatten();
        (hit, contact.map_or(flat(hit.side), |it| it.normal))
    }

    /// A surface that it has just reached, and is heading into. Waiting until that stopped it would
    /// give the ball a pixel of height with every bounce.
    fn touched(&self) -> Option<(Hit, Normal)> {
        let body = &self.world.entries[self.id.slot];
        let sides = [Side::Bottom, Side::Top, Side::Left, Side::Right];
        sides.into_iter().find_map(|side| {
            let side = body.axes().to_world(side);
            let id = (along(self.velocity, side) > 0)
                .then(|| self.world.obstacle(body, body.position, side))??;
            let (hit, normal) = self.surface(Hit { id, side });
            (inwards(self.velocity, normal) > ROUNDING).then_some((hit, normal))
        })
    }

    /// Bounces off a surface or rolls along it, unless it is not heading into it.
    fn rebound(&mut self, hit: Hit, normal: Normal) -> Result<bool, Error> {
        let (body, other) = (&self.world.entries[self.id.slot], self.world.entry(hit.id)?);
        let is_floor = along(wide_normal(normal), body.down) < 0 && !body.rules.is_top_down();
        // What it rides has taken it along already.
        let [x, y] = self
            .world
            .velocity_of(other, body)
            .map(|it| it * i64::from(self.floor != Some(hit.id)));
        let belt = i64::from(other.surface_speed) * i64::from(hit.side == body.down);
        let belt = body.axes().to_world([belt, 0]);
        let relative = [
            self.velocity[0] - x - belt[0],
            self.velocity[1] - y - belt[1],
        ];
        let speed = inwards(relative, normal);
        if speed <= ROUNDING {
            return Ok(false);
        }
        let [bounciness, mut friction] = [self.bounce.bounciness, self.bounce.friction]
            .map(|share| i64::from(Velocity::from((share, 0.0)).x));
        let is_soft = speed < LEAST_BOUNCE.max(SHORTEST_FALL * self.gravity)
            || 2 * speed * bounciness < LEAST_BOUNCE * PIXEL;
        let (reflected, carried) = if is_floor && is_soft && bounciness < PIXEL {
            friction *= i64::from(self.roll.replace((normal, speed)).is_none());
            // Friction must not eat the fraction, or a slow ball would never reach a pixel.
            self.left = reflect(self.left, normal, 0, 0);
            self.floor = Some(hit.id);
            (reflect(relative, normal, 0, friction), belt)
        } else {
            (self.left, self.hit) = (reflect(self.left, normal, bounciness, friction), Some(hit));
            (
                reflect(relative, normal, bounciness, friction),
                [x + belt[0], y + belt[1]],
            )
        };
        self.velocity = [reflected[0] + carried[0], reflected[1] + carried[1]];
        Ok(true)
    }

    /// Gets past one pixel of a slope that it is running along, on `side` of it.
    fn pass_pixel(&mut self, side: Side, normal: Normal) -> Result<bool, Error> {
        let (axis, other) = (
            usize::from(side.is_vertical()),
            usize::from(!side.is_vertical()),
        );
        if self.velocity[axis].abs() < self.velocity[other].abs() {
            self.left[axis] -= self.left[axis].signum() * PIXEL;
            return Ok(true);
        }
        let mut way = [0, 0];
        way[other] = normal.to_bits()[other].signum();
        // It takes early a step that it has coming, and never more than one.
        let is_due = self.left[other] * i64::from(way[other]) > 0;
        Ok(is_due && self.go(way.into())?.is_none())
    }

    fn finish(mut self) -> Result<Bounced, Error> {
        // This finds the floor that carries it, and the sensors of a ball that has not moved.
        self.go(Point::default())?;
        let body = &mut self.world.entries[self.id.slot];
        if self.roll.is_none() && along(self.velocity, body.down) < 0 {
            body.motion.footing = Footing::Airborne;
        }
        let mut ghost = self.world.ghost(self.id)?;
        let is_settled = self
            .roll
            .is_some_and(|roll| settles(&mut ghost, self.velocity, roll));
        let at_rest = is_settled && ghost.floor_velocity() == Velocity::ZERO;
        if is_settled || self.moved.stuck {
            (self.velocity, self.left) = ([0, 0], [0, 0]);
        }
        let velocity = Velocity::limited(self.velocity);
        self.world.note_move(self.id.slot);
        let motion = &mut self.world.entries[self.id.slot].motion;
        (motion.fraction, motion.velocity) = (self.left.map(|it| it % PIXEL), velocity);
        Ok(Bounced {
            position: self.moved.position,
            velocity,
            at_rest,
            hit: self.hit,
            stuck: self.moved.stuck,
            sensors: self.moved.sensors,
            encounters: self.moved.encounters,
        })
    }
}

/// Whether a ball that rolls on a floor is slow, and can get no lower.
fn settles(ghost: &mut Ghost, velocity: [i64; 2], (normal, pressure): (Normal, i64)) -> bool {
    let (axes, down) = (ghost.collider().axes(), ghost.collider().down());
    let (speed, lean) = (
        velocity[0].abs().max(velocity[1].abs()),
        axes.to_own(normal.to_bits())[0],
    );
    let is_blocked = |ghost: &mut Ghost, at, side| ghost.obstacle_at(at, side) != Ok(None);
    let mut at = ghost.position();
    if !is_blocked(ghost, at, down) || speed > LEAST_ROLL.max(pressure * i64::from(lean != 0)) {
        return false;
    }
    let downhill = axes.to_world(Side::along_x(lean));
    // One that friction holds fast stays on any slope.
    for _ in (0..LONGEST_FLAT).take_while(|_| lean != 0 && speed != 0) {
        if is_blocked(ghost, at, downhill) {
            return true;
        }
        at = at.towards(downhill, 1);
        if !is_blocked(ghost, at, down) {
            return false;
        }
    }
    speed <= LEAST_ROLL
}

/// As [`Normal::bounce`], for shares in 1/65536.
fn reflect(vector: [i64; 2], normal: Normal, bounciness: i64, friction: i64) -> [i64; 2] {
    let (speed, normal) = (inwards(vector, normal).max(0), wide_normal(normal));
    [0, 1].map(|axis| {
        let out = divide(normal[axis] * speed, PIXEL);
        let along = vector[axis] + out;
        along - divide(along * friction, PIXEL) + divide(out * bounciness, PIXEL)
    })
}

fn inwards([x, y]: [i64; 2], normal: Normal) -> i64 {
    let [normal_x, normal_y] = wide_normal(normal);
    -divide(x * normal_x + y * normal_y, PIXEL)
}

fn along([x, y]: [i64; 2], side: Side) -> i64 {
    x * i64::from(side.unit().x) + y * i64::from(side.unit().y)
}

/// The normal of a flat face that is on `side` of a body.
fn flat(side: Side) -> Normal {
    let Point { x, y } = side.opposite().unit();
    Normal::towards([x.into(), y.into()])
}

fn wide_normal(normal: Normal) -> [i64; 2] {
    normal.to_bits().map(i64::from)
}
