//! What the sandbox has that a stage does not: blasts, slimes, a gravity field, rides and particles.

use pixelstep::{Filter, Id, Point, Shape, Side};
use pixelstep_stage::{Error, Event, EventKind};

use crate::rides::Rides;
use crate::{Buttons, Material, Sandbox};

/// In sprite pixels.
const BLAST_RADIUS: i32 = 13;
const SLIME_SPEED: f32 = 0.4;
const SLIME_LOOK_AHEAD: i32 = 9;
/// How long a slime stays flat, in ticks.
const SQUASH: u8 = 90;

#[derive(Clone, Default)]
pub(crate) struct Extras {
    faces_left: bool,
    blast_held: bool,
    pub(crate) rides: Option<Rides>,
    pub(crate) slimes: Vec<Slime>,
    pub(crate) bursts: Vec<Burst>,
}

#[derive(Clone, Copy)]
pub(crate) struct Slime {
    pub(crate) body: Id,
    pub(crate) facing: i32,
    /// Ticks until it gets up.
    pub(crate) squashed: u8,
}

/// A puff of particles. It is only for show.
#[derive(Clone, Copy)]
pub(crate) struct Burst {
    pub(crate) kind: BurstKind,
    pub(crate) at: Point,
    /// In ticks.
    pub(crate) age: i32,
}

#[derive(Clone, Copy)]
pub(crate) enum BurstKind {
    Dust,
    Sparkle,
    Blast,
    Death,
}

impl Burst {
    pub(crate) const LIFE: i32 = 24;
}

impl Sandbox {
    /// One tick of the stage, with the extras round it.
    pub(crate) fn play(&mut self, buttons: Buttons) -> Result<Vec<Event>, Error> {
        self.extras.bursts.retain_mut(|burst| {
            burst.age += 1;
            burst.age < Burst::LIFE
        });
        let was_alive = self.player().is_alive();
        if was_alive {
            self.steer(buttons)?;
        }
        let events = match &mut self.extras.rides {
            Some(rides) => rides.tick(&mut self.stage, buttons.input)?,
            None => self.stage.tick(&[buttons.input])?,
        };
        self.move_slimes()?;
        if was_alive {
            self.meet_slimes()?;
        }
        events.iter().for_each(|event| self.show(event));
        Ok(events)
    }

    /// 1 or -1.
    pub(crate) fn facing(&self) -> i32 {
        if self.extras.faces_left { -1 } else { 1 }
    }

    fn steer(&mut self, Buttons { input, blast }: Buttons) -> Result<(), Error> {
        if !std::mem::replace(&mut self.extras.blast_held, blast) && blast {
            let (dx, dy) = match (input.up, input.down) {
                (true, false) => (0, -18),
                (false, true) => (0, 0),
                _ => (10 * self.facing(), -9),
            };
            let centre = self.moved().position + Point::new(dx, dy) * self.scale();
            let brush = disc((BLAST_RADIUS * self.scale()) as u32)?;
            (self.stage.world_mut()).carve(self.setup.blastable, &brush, centre)?;
            self.burst(BurstKind::Blast, centre);
        }
        if input.left != input.right {
            self.extras.faces_left = input.left;
        }
        let is_in_field =
            (self.moved().sensors.iter()).any(|&id| self.material(id) == Material::Field);
        let (body, down) = (
            self.body(),
            if is_in_field { Side::Top } else { Side::Bottom },
        );
        // A loop turns the body's down too, and must be left to do so.
        if down != self.down() {
            self.stage.world_mut().set_down(body, down)?;
        }
        Ok(())
    }

    fn move_slimes(&mut self) -> Result<(), Error> {
        let world = self.stage.world_mut();
        for slime in &mut self.extras.slimes {
            slime.squashed = slime.squashed.saturating_sub(1);
            let speed = if slime.squashed > 0 { 0.0 } else { SLIME_SPEED };
            // A slime whose floor was erased would fall out of the world's range in the end.
            let fall = if world.position(slime.body)?.y < 1 << 20 {
                2.0
            } else {
                0.0
            };
            let moved = world.move_body(slime.body, (speed * slime.facing as f32, fall))?;
            // Its rules alone would let it hang over a ledge by all but a pixel.
            let ahead = moved.position.offset(SLIME_LOOK_AHEAD * slime.facing, 0);
            let at_ledge = moved.floor.is_some() && world.floor_at(slime.body, ahead)?.is_none();
            if moved.blocked_x.is_some() || at_ledge && slime.squashed == 0 {
                slime.facing = -slime.facing;
            }
        }
        Ok(())
    }

    /// Landing on a slime flattens it; walking into one throws the hero back.
    fn meet_slimes(&mut self) -> Result<(), Error> {
        let met = self.world().overlaps(self.body(), Filter::BODIES)?;
        let (feet, velocity) = (self.moved().position, self.controller().velocity());
        let is_met = |slime: &&mut Slime| slime.squashed == 0 && met.contains(&slime.body);
        let Some(slime) = self.extras.slimes.iter_mut().find(is_met) else {
            return Ok(());
        };
        let at = self.stage.world().position(slime.body)?;
        let throw = if velocity.y() > 0.0 {
            slime.squashed = SQUASH;
            self.burst(BurstKind::Dust, at);
            (velocity.x(), -3.25)
        } else {
            (if feet.x < at.x { -2.5 } else { 2.5 }, -1.5)
        };
        Ok(self
            .stage
            .hero_mut(0)?
            .controller_mut()
            .set_velocity(throw)?)
    }

    fn show(&mut self, event: &Event) {
        let landing = self.controller().events().landed.unwrap_or_default();
        let (kind, dx, dy) = match event.kind {
            EventKind::Landed if landing.y() > self.feel().fall_speed() / 2.0 => {
                (BurstKind::Dust, 0, 0)
            }
            EventKind::Collected => (BurstKind::Sparkle, 0, -3),
            EventKind::Checkpoint => (BurstKind::Sparkle, 3, -15),
            EventKind::Finished => (BurstKind::Sparkle, 0, -8),
            EventKind::Opened => (BurstKind::Blast, 0, -8),
            EventKind::Died => (BurstKind::Death, 0, -4),
            _ => return,
        };
        self.burst(kind, event.position.offset(dx, dy));
    }

    fn burst(&mut self, kind: BurstKind, at: Point) {
        self.extras.bursts.push(Burst { kind, at, age: 0 });
    }
}

/// With its origin in the centre.
pub(crate) fn disc(radius: u32) -> Result<Shape, pixelstep::Error> {
    let diameter = radius.saturating_mul(2);
    Shape::ellipse(diameter, diameter)?.with_origin((radius as i32, radius as i32))
}
