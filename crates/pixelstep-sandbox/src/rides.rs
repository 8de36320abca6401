//! The built-in level's see-saw, loop and rope, each run as a game would run it.

use pixelstep::{Feel, Id, Input, Kind, Point, Rect, Shape, Stance, World};
use pixelstep_stage::{Error, Event, Stage};

use crate::Material;
use crate::extras::disc;

#[derive(Clone)]
pub(crate) struct Rides {
    pub(crate) see_saw: SeeSaw,
    pub(crate) track: Loop,
    pub(crate) rope: Rope,
}

impl Rides {
    /// One tick of the stage, with the rides round it.
    pub(crate) fn tick(&mut self, stage: &mut Stage, input: Input) -> Result<Vec<Event>, Error> {
        self.see_saw.tip(stage)?;
        self.rope.catch_or_release(stage, input.jump)?;
        self.track.switch_feet(stage)?;
        let hero = stage.hero_mut(0)?;
        let feel = hero.feel();
        if !self.track.area().contains(hero.position()) {
            return stage.tick(&[input]);
        }
        hero.set_feel(Loop::sprinting(feel));
        let events = stage.tick(&[input]);
        stage.hero_mut(0)?.set_feel(feel);
        events
    }

    /// Where a hero does not move by its controller and the scenery alone.
    pub(crate) fn areas(&self) -> [Rect; 3] {
        [self.see_saw.area(), self.track.area(), self.rope.area()]
    }
}

/// Angles are in hundredths of a degree, clockwise.
#[derive(Clone)]
pub(crate) struct SeeSaw {
    plank: Id,
    pub(crate) pivot: Point,
    angle: i32,
    spin: i32,
}

impl SeeSaw {
    const ARM: i32 = 40;
    /// Of the pivot above the ground.
    pub(crate) const HEIGHT: i32 = 10;
    /// At this angle, an end is on the ground.
    const MOST: i32 = 1600;
    /// Its left arm is the heavier, so that it comes back for the next rider.
    const LEAN: i32 = -3;

    pub(crate) fn add(world: &mut World, foot: Point) -> Result<Self, Error> {
        let pivot = foot.offset(0, -Self::HEIGHT);
        let plank = Shape::rect(2 * Self::ARM as u32, 4)?.with_origin((Self::ARM, 0))?;
        let plank = world.add(Material::SeeSaw.collider(Kind::OneWay, plank).at(pivot))?;
        world.turn_platform_to(plank, -Self::MOST as f32 / 100.0)?;
        Ok(Self {
            plank,
            pivot,
            angle: -Self::MOST,
            spin: 0,
        })
    }

    fn tip(&mut self, stage: &mut Stage) -> Result<(), Error> {
        let hero = stage.hero(0)?.moved();
        self.spin += Self::LEAN;
        if hero.floor == Some(self.plank) {
            self.spin += hero.position.x - self.pivot.x;
        }
        let angle = (self.angle + self.spin).clamp(-Self::MOST, Self::MOST);
        (self.spin, self.angle) = (angle - self.angle, angle);
        if self.spin != 0 {
            (stage.world_mut()).turn_platform_to(self.plank, angle as f32 / 100.0)?;
        }
        Ok(())
    }

    fn area(&self) -> Rect {
        around(self.pivot, Self::ARM + 2, 2 * Self::HEIGHT)
    }
}

/// A loop whose track crosses itself. Its two feet are on layers of their own.
#[derive(Clone)]
pub(crate) struct Loop {
    centre: Point,
}

impl Loop {
    const RADIUS: i32 = 40;
    const OUTSIDE: i32 = Self::RADIUS + 8;
    const RUN_UP: i32 = 120;
    const LEFT_FOOT: u32 = 0b01;
    const RIGHT_FOOT: u32 = 0b10;

    pub(crate) fn add(world: &mut World, foot: Point) -> Result<Self, Error> {
        let (centre, side) = (foot.offset(0, -Self::RADIUS), Self::OUTSIDE);
        let mut ring = disc(side as u32)?;
        ring.carve(&disc(Self::RADIUS as u32)?, (0, 0));
        for (corner, width, layers) in [
            (Point::new(-side, -side), 2 * side, u32::MAX),
            (Point::new(-side, 0), side, Self::LEFT_FOOT),
            (Point::new(0, 0), side, Self::RIGHT_FOOT),
        ] {
            let is_in_ring = |x, y| ring.contains(corner.offset(x as i32, y as i32));
            let piece = Shape::from_fn(width as u32, side as u32, is_in_ring)?;
            let piece = Material::Track.collider(Kind::Solid, piece);
            world.add(piece.with_layers(layers).at(centre + corner))?;
        }
        Ok(Self { centre })
    }

    fn sprinting(feel: Feel) -> Feel {
        (feel.with_loops(true).with_slope_gravity(0.125))
            .with_run_speed(feel.run_speed().max(4.5))
            .with_ticks_to_run(50)
            .with_ticks_to_stop(16)
            .with_ticks_to_turn(12)
    }

    /// From outside, the hero passes the near foot and runs up the far one. The top swaps them.
    fn switch_feet(&self, stage: &mut Stage) -> Result<(), Error> {
        let body = stage.hero(0)?.body();
        let frame = stage.world().collider(body)?.frame();
        let is_left = frame.x + frame.width as i32 / 2 < self.centre.x;
        let passes_left = if frame.intersection(self.ring()).is_none() {
            is_left
        } else if frame.bottom() < self.centre.y {
            !is_left
        } else {
            return Ok(());
        };
        let passed = if passes_left {
            Self::LEFT_FOOT
        } else {
            Self::RIGHT_FOOT
        };
        Ok(stage.world_mut().set_mask(body, !passed)?)
    }

    fn ring(&self) -> Rect {
        around(self.centre, Self::OUTSIDE + 16, Self::OUTSIDE + 16)
    }

    fn area(&self) -> Rect {
        around(self.centre, Self::OUTSIDE + Self::RUN_UP, 2 * Self::OUTSIDE)
    }
}

/// A rope that a hero catches in mid-air, and jumps off.
#[derive(Clone)]
pub(crate) struct Rope {
    beam: Id,
    pub(crate) knot: Point,
    was_touched: bool,
    jump_held: bool,
}

impl Rope {
    pub(crate) const LENGTH: i32 = 72;

    pub(crate) fn add(world: &mut World, knot: Point) -> Result<Self, Error> {
        let beam = Shape::rect(32, 8)?.with_origin((16, 7))?;
        let beam = world.add(Material::Track.collider(Kind::Solid, beam).at(knot))?;
        Ok(Self {
            beam,
            knot,
            was_touched: false,
            jump_held: false,
        })
    }

    fn catch_or_release(&mut self, stage: &mut Stage, jump: bool) -> Result<(), Error> {
        let frame = stage.world().collider(stage.hero(0)?.body())?.frame();
        let is_touched = frame.intersection(self.area()).is_some();
        let comes_to_it = !std::mem::replace(&mut self.was_touched, is_touched) && is_touched;
        let jumps = !std::mem::replace(&mut self.jump_held, jump) && jump;
        let controller = stage.hero_mut(0)?.controller_mut();
        match (controller.rope_length(), controller.stance()) {
            (None, Stance::Airborne) if comes_to_it => stage.hook(0, self.beam, self.knot)?,
            (Some(_), _) if jumps => {
                controller.unhook();
                controller.jump();
            }
            (Some(_), Stance::Grounded | Stance::Swimming) => controller.unhook(),
            _ => {}
        }
        Ok(())
    }

    /// As it hangs by itself.
    fn area(&self) -> Rect {
        Rect::new(self.knot.x, self.knot.y, 1, Self::LENGTH as u32)
    }
}

fn around(centre: Point, across: i32, down: i32) -> Rect {
    Rect::new(
        centre.x - across,
        centre.y - down,
        2 * across as u32,
        2 * down as u32,
    )
}
