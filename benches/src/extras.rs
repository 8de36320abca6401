//! What makes a game busy: its own rules, coins, lifts, crates, and ground that is being dug.

use std::error::Error;

use pixelstep::{Collider, Controller, Id, Point, Rect, Shape, World};

use crate::{Loaded, standable_place};

const COINS: usize = 20;
const LIFTS: usize = 5;
const CRATES: usize = 5;
const TICKS_BETWEEN_TURNS: usize = 60;
/// How far the digging is from the level, in pixels.
const FAR: i32 = 4096;

#[derive(Clone, Copy, PartialEq)]
pub enum Extra {
    Rules,
    Coins,
    Lifts,
    Crates,
    Digging,
}

impl Extra {
    pub const ALL: &[Self] = &[
        Self::Rules,
        Self::Coins,
        Self::Lifts,
        Self::Crates,
        Self::Digging,
    ];

    /// The extras of the game with this name.
    pub fn of_game(name: &str) -> Option<&'static [Self]> {
        Some(match name {
            "quiet" => &[],
            "rules" => &[Self::Rules],
            "coins" => &[Self::Coins],
            "lifts" => &[Self::Lifts],
            "crates" => &[Self::Crates],
            "digging" => &[Self::Digging],
            "busy" => Self::ALL,
            _ => return None,
        })
    }
}

/// What a game has beside its level and its heroes. Sizes and speeds are for an 8x12 hero, and
/// grow with it.
#[derive(Clone, Default)]
pub struct Extras {
    pub coins: Vec<Id>,
    pub lifts: Vec<Id>,
    pub crates: Vec<Id>,
    /// The ground, and the brush that carves and fills it in turn.
    digging: Option<(Id, Shape)>,
    scale: u32,
}

impl Extras {
    pub fn lift_velocity(&self, tick: usize) -> (f32, f32) {
        let speed = 0.5 * self.scale as f32;
        let is_going_right = (tick / TICKS_BETWEEN_TURNS).is_multiple_of(2);
        (if is_going_right { speed } else { -speed }, 0.0)
    }

    pub fn crate_velocity(&self) -> (f32, f32) {
        (0.0, 3.0 * self.scale as f32)
    }

    /// The `instructions` script counts what runs inside this function, by its name.
    #[inline(never)]
    pub fn play_tick(&self, world: &mut World, tick: usize) {
        for &lift in &self.lifts {
            world.move_platform(lift, self.lift_velocity(tick)).unwrap();
        }
        for &id in &self.crates {
            world.move_body(id, self.crate_velocity()).unwrap();
        }
        if let Some((ground, brush)) = &self.digging {
            let edit = [World::carve, World::fill][tick % 2];
            let at = world.position(*ground).unwrap() + (240, 240);
            assert_ne!(edit(world, *ground, brush, at), Ok(0));
        }
    }
}

impl Loaded {
    pub fn with(mut self, extras: &[Extra]) -> Result<Self, Box<dyn Error>> {
        let scale = (self.hero.width() / 8).max(1);
        self.extras.scale = scale;
        for extra in extras {
            match extra {
                Extra::Rules => {
                    let step_max = (4 * scale).try_into()?;
                    let rules = self.hero.rules.with_step_max(step_max);
                    for controller in &self.controllers {
                        (self.world).set_rules(controller.body(), rules.with_uphill_cost(0.4))?;
                    }
                }
                Extra::Coins => {
                    self.extras.coins = self.scatter(COINS, Collider::sensor, (6, 6), 8)?;
                }
                Extra::Lifts => {
                    self.extras.lifts = self.scatter(LIFTS, Collider::one_way, (32, 4), 20)?;
                }
                Extra::Crates => {
                    self.extras.crates =
                        self.scatter(CRATES, Collider::pushable_body, (8, 8), 0)?;
                }
                Extra::Digging => {
                    let Rect { x, y, .. } = self.level.solid().frame();
                    let ground = Collider::solid(Shape::ellipse(512, 512)?).at((x, y - FAR));
                    let brush = Shape::ellipse(16 * scale, 16 * scale)?;
                    self.extras.digging = Some((self.world.add(ground)?, brush));
                }
            }
        }
        Ok(self)
    }

    /// Adds boxes `height` above random floors. A hero that is in one starts elsewhere.
    fn scatter(
        &mut self,
        count: usize,
        collider: fn(Shape) -> Collider,
        size: (u32, u32),
        height: i32,
    ) -> Result<Vec<Id>, Box<dyn Error>> {
        let (scale, world) = (self.extras.scale, &mut self.world);
        let (width, depth) = (size.0 * scale, size.1 * scale);
        let shape = Shape::rect(width, depth)?.with_origin((width as i32 / 2, depth as i32))?;
        let mut random = fastrand::Rng::with_seed(count as u64 + u64::from(size.0));
        let (hero, mut ids) = (self.controllers[0].body(), Vec::new());
        for _ in 0..count {
            let floor = standable_place(world, hero, self.level.solid(), &mut random)?;
            let at = floor - Point::new(0, height * scale as i32);
            ids.push(world.add(collider(shape.clone()).at(at))?);
        }
        for hero in self.controllers.iter().map(Controller::body) {
            if world.place_meeting(hero, world.position(hero)?)?.is_some() {
                let feet = standable_place(world, hero, self.level.solid(), &mut random)?;
                world.teleport(hero, feet)?;
            }
        }
        Ok(ids)
    }
}
