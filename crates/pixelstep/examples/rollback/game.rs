//! A two-player game that uses every movement rule.
//!
//! The determinism tests replay it against stored checksums, so its behaviour must not change.

#[path = "level.rs"]
pub(crate) mod level;

use pixelstep::{Collider, Controller, Error, Id, Input, Moved, Shape, Velocity, World};

use self::level::{
    BULLET_LEFT, BULLET_RIGHT, COIN, CRATE, CRUSHER, DOOR, FERRY, GROUND, LIFT, STARTS,
    WALKER_LEFT, WALKER_RIGHT,
};

const PIXEL: i32 = Velocity::ONE_PIXEL;
const TICKS_PER_ROUND: u32 = 150;

/// All that one tick leaves for the next. A clone is a snapshot.
#[derive(Clone)]
pub(crate) struct Game {
    pub world: World,
    pub players: [Controller; 2],
    pub tick: u32,
}

/// What happened in a tick, for sounds and effects.
#[derive(Default)]
pub(crate) struct Events {
    pub moves: Vec<Moved>,
    pub crushed: Vec<Id>,
    pub carved_pixels: u64,
}

impl Game {
    pub(crate) fn new() -> Result<Self, Error> {
        let (world, players) = level::build()?;
        Ok(Self {
            world,
            players,
            tick: 0,
        })
    }

    pub(crate) fn checksum(&self) -> u64 {
        let players = self.players.iter().map(Controller::checksum);
        players
            .chain([self.tick.into()])
            .fold(self.world.checksum(), combine)
    }

    pub(crate) fn advance(&mut self, inputs: [Input; 2]) -> Result<Events, Error> {
        let mut events = Events::default();
        // In the order of adding, which is the same on every peer and puts the platforms first.
        let colliders = self.world.colliders();
        let roles: Vec<_> = colliders
            .map(|(id, collider)| (id, collider.tag()))
            .collect();
        for (id, tag) in roles {
            match tag {
                LIFT | FERRY | CRUSHER => self.drive(id, tag, &mut events)?,
                CRATE => events
                    .moves
                    .push(self.world.move_body(id, self.falling(id, 0)?)?),
                WALKER_LEFT | WALKER_RIGHT => self.walk(id, tag, &mut events)?,
                BULLET_LEFT | BULLET_RIGHT => self.fly(id, tag, &mut events)?,
                DOOR => self.world.set_enabled(id, self.tick % 200 < 120)?,
                _ => {}
            }
        }
        for (player, input) in inputs.into_iter().enumerate() {
            self.play(player, input, &mut events)?;
        }
        self.tick += 1;
        Ok(events)
    }

    fn drive(&mut self, id: Id, tag: u64, events: &mut Events) -> Result<(), Error> {
        let swing = |ticks: u32| {
            if (self.tick / ticks).is_multiple_of(2) {
                1.0
            } else {
                -1.0
            }
        };
        let velocity = match tag {
            LIFT => (0.0, -0.7 * swing(70)),
            FERRY => (-0.85 * swing(110), 0.3 * swing(55)),
            _ => (0.0, 1.3 * swing(22)),
        };
        events
            .crushed
            .extend(self.world.move_platform(id, velocity)?.crushed);
        Ok(())
    }

    fn falling(&self, id: Id, vx: i32) -> Result<Velocity, Error> {
        let [_, vy] = self.world.velocity(id)?.to_bits();
        let vy = if self.world.floor(id)?.is_some() {
            0
        } else {
            vy
        };
        Ok(Velocity::from_bits(vx, (vy + PIXEL / 4).min(4 * PIXEL)))
    }

    /// Walkers turn at walls, and now and then hop.
    fn walk(&mut self, id: Id, tag: u64, events: &mut Events) -> Result<(), Error> {
        let (vx, turned) = match tag {
            WALKER_LEFT => (-PIXEL * 9 / 10, WALKER_RIGHT),
            _ => (PIXEL * 9 / 10, WALKER_LEFT),
        };
        let hops = combine(id.to_bits(), self.tick.into()).is_multiple_of(90);
        let velocity = if hops && self.world.floor(id)?.is_some() {
            Velocity::from_bits(vx, -7 * PIXEL / 2)
        } else {
            self.falling(id, vx)?
        };
        let moved = self.world.move_body(id, velocity)?;
        if moved.blocked_x.is_some() {
            self.world.set_tag(id, turned)?;
        }
        events.moves.push(moved);
        Ok(())
    }

    /// Bullets that go right blast the ground away, and those that go left add to it.
    fn fly(&mut self, id: Id, tag: u64, events: &mut Events) -> Result<(), Error> {
        let vx = if tag == BULLET_LEFT { -5.5 } else { 5.5 };
        let moved = self.world.move_straight(id, (vx, 1.25))?;
        let hit = moved.blocked_x.or(moved.blocked_y);
        if hit.is_some() || moved.stuck {
            self.world.remove(id)?;
        }
        if let Some(hit) = hit
            && self.world.collider(hit.id)?.tag() == GROUND
        {
            let blast = Shape::ellipse(11, 7)?.with_origin((5, 3))?;
            if tag == BULLET_LEFT {
                self.world.fill(hit.id, &blast, moved.position)?;
            } else {
                events.carved_pixels += self.world.carve(hit.id, &blast, moved.position)?;
            }
        }
        events.moves.push(moved);
        Ok(())
    }

    fn play(&mut self, player: usize, input: Input, events: &mut Events) -> Result<(), Error> {
        let (world, controller) = (&mut self.world, &mut self.players[player]);
        if self.tick.is_multiple_of(TICKS_PER_ROUND) {
            let round = (self.tick / TICKS_PER_ROUND) as usize;
            world.teleport(controller.body(), STARTS[(round + player) % STARTS.len()])?;
        }
        let moved = controller.update(world, input)?;
        for &sensor in &moved.sensors {
            if world.collider(sensor)?.tag() == COIN {
                world.remove(sensor)?;
            }
        }
        if input.up && self.tick.is_multiple_of(16) {
            let bullet = Collider::body(Shape::rect(2, 2)?).at(moved.position.offset(0, -6));
            world.add(bullet.with_tag(if input.left {
                BULLET_LEFT
            } else {
                BULLET_RIGHT
            }))?;
        }
        events.moves.push(moved);
        Ok(())
    }
}

/// Stands in for a person: holds some buttons for a while, then others.
pub(crate) fn buttons(player: usize, tick: u32) -> Input {
    let roll = |button: u64, ticks: u32, sides: u64| {
        combine(combine(player as u64, button), (tick / ticks).into()) % sides
    };
    let (across, along) = (roll(1, 37, 5), roll(2, 23, 4));
    Input::default()
        .with_left(across < 2)
        .with_right(across > 2)
        .with_up(along == 0)
        .with_down(along == 1)
        .with_jump(roll(3, 7, 5) < 2)
}

/// Adds a word to a checksum. The standard library's hashers may differ between Rust releases.
pub(crate) fn combine(checksum: u64, word: u64) -> u64 {
    let mixed = (checksum.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ (mixed >> 32)
}
