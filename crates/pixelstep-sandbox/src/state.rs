//! Everything that playing changes, and one tick of it.

use pixelstep::{Controller, Error, Feel, Filter, Id, Moved, Point, Shape, Side, Velocity, World};

use crate::stage::Stage;
use crate::{Buttons, Material};

const PIXEL: i32 = Velocity::ONE_PIXEL;
/// From a death to the hero's return, in ticks.
const ABSENCE: u8 = 30;
const ICE_TICKS_TO_RUN: u8 = 45;
/// In sprite pixels.
const BLAST_RADIUS: i32 = 13;
const SLIME_SPEED: f32 = 0.4;
const SLIME_LOOK_AHEAD: i32 = 9;
/// How long a slime stays flat, in ticks.
const SQUASH: u8 = 90;

#[derive(Clone)]
pub(crate) struct State {
    pub(crate) world: World,
    pub(crate) controller: Controller,
    /// The hero's last move.
    pub(crate) moved: Moved,
    /// 1 or -1.
    pub(crate) facing: i32,
    /// Ticks since the level began, which is what platforms go by.
    pub(crate) clock: u64,
    pub(crate) checkpoint: Point,
    /// Ticks until the hero returns.
    pub(crate) absent: u8,
    pub(crate) deaths: u32,
    pub(crate) coins: usize,
    pub(crate) slimes: Vec<Slime>,
    pub(crate) bursts: Vec<Burst>,
    pub(crate) blast_held: bool,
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

impl State {
    pub(crate) fn new(world: World, controller: Controller, feet: Point) -> Self {
        let mut moved = Moved::default();
        moved.position = feet;
        Self {
            world,
            controller,
            moved,
            facing: 1,
            clock: 0,
            checkpoint: feet,
            absent: 0,
            deaths: 0,
            coins: 0,
            slimes: Vec::new(),
            bursts: Vec::new(),
            blast_held: false,
        }
    }

    pub(crate) fn material(&self, id: Id) -> Material {
        self.world
            .collider(id)
            .map_or(Material::Plain, Material::of)
    }

    /// Whether the hero's last move met such a sensor.
    fn has_touched(&self, material: Material) -> bool {
        (self.moved.sensors.iter()).any(|&id| self.material(id) == material)
    }

    /// The side of the wall that the hero touches, as 1 or -1. With none, the way that it faces.
    pub(crate) fn wall_side(&self) -> i32 {
        let is_wall = |dx| {
            let beside = self.moved.position.offset(dx, 0);
            matches!(
                self.world.place_meeting(self.controller.body(), beside),
                Ok(Some(_))
            )
        };
        if !is_wall(self.facing) && is_wall(-self.facing) {
            -self.facing
        } else {
            self.facing
        }
    }

    /// Which way is down for the hero.
    pub(crate) fn down(&self) -> Side {
        (self.world.collider(self.controller.body())).map_or(Side::Bottom, |hero| hero.down())
    }

    pub(crate) fn step(
        &mut self,
        stage: &Stage,
        feel: Feel,
        buttons: Buttons,
    ) -> Result<(), Error> {
        self.clock += 1;
        self.bursts.retain_mut(|burst| {
            burst.age += 1;
            burst.age < Burst::LIFE
        });
        let crushed = self.move_platforms(stage)?;
        self.move_crates(stage)?;
        self.move_slimes()?;
        if self.absent > 0 {
            self.absent -= 1;
            if self.absent == 0 {
                self.put_hero(self.checkpoint)?;
            }
            return Ok(());
        }
        if buttons.blast && !self.blast_held {
            self.blast(stage, buttons)?;
        }
        self.blast_held = buttons.blast;
        self.move_hero(stage, feel, buttons)?;
        self.meet_slimes()?;
        self.collect(stage)?;

        let burnt = self.has_touched(Material::Hazard);
        let fallen = self.moved.position.y > stage.bounds.bottom() + stage.hero.height as i32;
        if burnt || fallen || (crushed && self.moved.stuck) {
            (self.absent, self.deaths) = (ABSENCE, self.deaths.saturating_add(1));
            self.burst(BurstKind::Death, self.moved.position.offset(0, -4));
            self.world.set_enabled(self.controller.body(), false)?;
        }
        Ok(())
    }

    pub(crate) fn put_hero(&mut self, feet: Point) -> Result<(), Error> {
        let body = self.controller.body();
        self.world.teleport(body, feet)?;
        self.world.set_enabled(body, true)?;
        self.world.set_down(body, Side::Bottom)?;
        self.moved = Moved::default();
        self.moved.position = feet;
        self.controller.set_velocity(Velocity::ZERO)
    }

    /// Returns whether one crushed the hero.
    fn move_platforms(&mut self, stage: &Stage) -> Result<bool, Error> {
        let mut crushed = false;
        for (id, route) in &stage.platforms {
            let moved = self
                .world
                .move_platform_to(*id, route.exact_position(self.clock))?;
            crushed |= moved.crushed.contains(&self.controller.body());
        }
        Ok(crushed)
    }

    fn move_crates(&mut self, stage: &Stage) -> Result<(), Error> {
        for &id in &stage.crates {
            if self.world.position(id)?.y < stage.bounds.bottom() + 64 {
                let [_, fall] = self.world.velocity(id)?.to_bits();
                self.world.move_body(
                    id,
                    Velocity::from_bits(0, (fall + PIXEL / 4).min(3 * PIXEL)),
                )?;
            }
        }
        Ok(())
    }

    fn move_slimes(&mut self) -> Result<(), Error> {
        for slime in &mut self.slimes {
            slime.squashed = slime.squashed.saturating_sub(1);
            let speed = if slime.squashed > 0 { 0.0 } else { SLIME_SPEED };
            // A slime whose floor was erased would fall out of the world's range in the end.
            let fall = if self.world.position(slime.body)?.y < 1 << 20 {
                2.0
            } else {
                0.0
            };
            let moved = self
                .world
                .move_body(slime.body, (speed * slime.facing as f32, fall))?;
            // Its rules alone would let it hang over a ledge by all but a pixel.
            let ahead = self.world.floor_at(
                slime.body,
                moved.position.offset(SLIME_LOOK_AHEAD * slime.facing, 0),
            )?;
            let at_ledge = moved.floor.is_some() && ahead.is_none() && slime.squashed == 0;
            if moved.blocked_x.is_some() || at_ledge {
                slime.facing = -slime.facing;
            }
        }
        Ok(())
    }

    fn move_hero(
        &mut self,
        stage: &Stage,
        feel: Feel,
        Buttons { input, .. }: Buttons,
    ) -> Result<(), Error> {
        (self.controller).set_feel(feel_on(self.moved.floor, &stage.ice, feel));
        if input.left != input.right {
            self.facing = if input.left { -1 } else { 1 };
        }
        let down = if self.has_touched(Material::Field) {
            Side::Top
        } else {
            Side::Bottom
        };
        self.world.set_down(self.controller.body(), down)?;
        let falling_fast =
            down == Side::Bottom && self.controller.velocity().y() > feel.fall_speed() / 2.0;
        self.moved = self.controller.update(&mut self.world, input)?;
        if falling_fast && self.moved.floor.is_some() {
            self.burst(BurstKind::Dust, self.moved.position);
        }
        Ok(())
    }

    /// Landing on a slime flattens it; walking into one throws the hero back.
    fn meet_slimes(&mut self) -> Result<(), Error> {
        let met = self
            .world
            .overlaps(self.controller.body(), Filter::BODIES)?;
        let is_met = |slime: &&mut Slime| slime.squashed == 0 && met.contains(&slime.body);
        let Some(slime) = self.slimes.iter_mut().find(is_met) else {
            return Ok(());
        };
        let (at, velocity) = (self.world.position(slime.body)?, self.controller.velocity());
        if velocity.y() > 0.0 {
            slime.squashed = SQUASH;
            self.burst(BurstKind::Dust, at);
            self.controller.set_velocity((velocity.x(), -3.25))
        } else {
            let away = if self.moved.position.x < at.x {
                -2.5
            } else {
                2.5
            };
            self.controller.set_velocity((away, -1.5))
        }
    }

    fn collect(&mut self, stage: &Stage) -> Result<(), Error> {
        for id in self.moved.sensors.clone() {
            if self.material(id) == Material::Coin {
                let coin = self.world.remove(id)?;
                self.coins += 1;
                self.burst(BurstKind::Sparkle, coin.position().offset(0, -3));
            }
        }
        let feet = self.moved.position;
        let is_touched =
            |flag: &&Point| flag.x.abs_diff(feet.x) < 6 && (0..40).contains(&(flag.y - feet.y));
        if let Some(&flag) = stage
            .flags
            .iter()
            .find(is_touched)
            .filter(|&&flag| flag != self.checkpoint)
        {
            self.checkpoint = flag;
            self.burst(BurstKind::Sparkle, flag.offset(3, -15));
        }
        Ok(())
    }

    fn blast(&mut self, stage: &Stage, Buttons { input, .. }: Buttons) -> Result<(), Error> {
        let scale = stage.hero.scale();
        let (dx, dy) = match (input.up, input.down) {
            (true, false) => (0, -18),
            (false, true) => (0, 0),
            _ => (10 * self.facing, -9),
        };
        let centre = self.moved.position.offset(dx * scale, dy * scale);
        self.world.carve(
            stage.blastable,
            &disc((BLAST_RADIUS * scale) as u32)?,
            centre,
        )?;
        self.burst(BurstKind::Blast, centre);
        Ok(())
    }

    fn burst(&mut self, kind: BurstKind, at: Point) {
        self.bursts.push(Burst { kind, at, age: 0 });
    }
}

/// The hero's feel after a move that ended on `floor`.
pub(crate) fn feel_on(floor: Option<Id>, ice: &[Id], mut feel: Feel) -> Feel {
    if !floor.is_some_and(|floor| ice.contains(&floor)) {
        return feel;
    }
    // Stopping and turning follow `ticks_to_run`, unless they are set.
    if feel.ticks_to_stop().is_some() {
        feel = feel.with_ticks_to_stop(ICE_TICKS_TO_RUN);
    }
    if feel.ticks_to_turn().is_some() {
        feel = feel.with_ticks_to_turn(ICE_TICKS_TO_RUN);
    }
    feel.with_ticks_to_run(ICE_TICKS_TO_RUN)
}

/// With its origin in the centre.
pub(crate) fn disc(radius: u32) -> Result<Shape, Error> {
    let diameter = radius.saturating_mul(2);
    Shape::ellipse(diameter, diameter)?.with_origin((radius as i32, radius as i32))
}
