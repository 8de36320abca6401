//! What a game does: it loads a level, and runs heroes in it.

mod extras;

use std::error::Error;
use std::path::Path;

use pixelstep::{Collider, Controller, Id, Input, Moved, Point, Shape, World};
use pixelstep_levels::{Level, Options};
use pixelstep_stage::{Character, Settings};

pub use crate::extras::{Extra, Extras};

pub const HEROES: usize = 100;
pub const TICKS: usize = 300;
const TICKS_BETWEEN_JUMPS: u32 = 30;
const LADDER: u64 = 1;

/// A level with heroes standing in it.
#[derive(Clone)]
pub struct Loaded {
    pub level: Level,
    pub hero: Character,
    pub world: World,
    pub controllers: Vec<Controller>,
    pub extras: Extras,
}

impl Loaded {
    /// Loads the file, or else our own level.
    pub fn new(path: Option<&Path>) -> Result<Self, Box<dyn Error>> {
        let level = match path {
            Some(path) => Level::open(path, &Options::default())?,
            None => Level::from_text(include_str!("../level.txt"))?,
        };
        let mut world = World::new();
        if let Some(ladder) = level.add_to(&mut world)?.sensor("ladder") {
            world.set_tag(ladder, LADDER)?;
        }
        let hero = usual_settings(&level)?.character(&level)?;
        let crouching = hero.crouch.clone().ok_or("the hero cannot crouch")?;
        let mut random = fastrand::Rng::with_seed(1);
        let mut controllers = Vec::new();
        for _ in 0..HEROES {
            let body = world.add(Collider::body(hero.shape.clone()).with_rules(hero.rules))?;
            let feet = standable_place(&world, body, level.solid(), &mut random)?;
            world.teleport(body, feet)?;
            let controller = Controller::new(body)
                .with_feel(hero.feel)
                .with_crouch(crouching.clone())
                .with_ladders(LADDER);
            controllers.push(controller);
        }
        Ok(Self {
            level,
            hero,
            world,
            controllers,
            extras: Extras::default(),
        })
    }
}

/// For a hero that goes by the tiles, whatever the level's player object is.
pub fn usual_settings(level: &Level) -> Result<Settings, pixelstep_stage::Error> {
    let mut settings = Settings::default();
    let scale = settings.character(level)?.scale;
    settings.set("size", [8 * scale, 12 * scale])?;
    Ok(settings)
}

/// Any place in the map where the body is free and stands on scenery is as likely as any other.
fn standable_place(
    world: &World,
    body: Id,
    map: &Shape,
    random: &mut fastrand::Rng,
) -> Result<Point, Box<dyn Error>> {
    let map = map.frame();
    for _ in 0..1_000_000 {
        let feet = Point::new(
            random.i32(map.x..map.right()),
            random.i32(map.y + 1..=map.bottom()),
        );
        if world.place_meeting(body, feet)?.is_none()
            && let Some(floor) = world.floor_at(body, feet)?
            && !world.collider(floor)?.kind().is_body()
        {
            return Ok(feet);
        }
    }
    Err("the level has nowhere to stand".into())
}

/// What a hero's player does on one tick.
#[derive(Clone, Copy)]
pub struct Wish {
    pub right: bool,
    pub jump: bool,
}

impl Wish {
    /// For those who have no controller.
    pub fn velocity(self) -> (f32, f32) {
        (
            if self.right { 1.5 } else { -1.5 },
            if self.jump { -9.0 } else { 2.0 },
        )
    }
}

/// The heroes' players. They run, turn at walls, and press jump on one tick in 30.
pub struct Players {
    random: fastrand::Rng,
    going_right: Vec<bool>,
}

impl Default for Players {
    fn default() -> Self {
        let mut random = fastrand::Rng::with_seed(2);
        Self {
            going_right: (0..HEROES).map(|_| random.bool()).collect(),
            random,
        }
    }
}

impl Players {
    /// Plays one tick. `step` moves a hero, and returns whether it met a wall.
    ///
    /// The `instructions` script counts what runs inside this function, by its name.
    #[inline(never)]
    pub fn play_tick(&mut self, mut step: impl FnMut(usize, Wish) -> bool) {
        for (hero, right) in self.going_right.iter_mut().enumerate() {
            let jump = self.random.u32(..TICKS_BETWEEN_JUMPS) == 0;
            let wish = Wish {
                right: *right,
                jump,
            };
            *right ^= step(hero, wish);
        }
    }
}

impl Loaded {
    /// One tick of a hero's `Controller`.
    #[inline]
    pub fn update(&mut self, hero: usize, Wish { right, jump }: Wish) -> Moved {
        let input = Input::default()
            .with_left(!right)
            .with_right(right)
            .with_jump(jump);
        self.controllers[hero]
            .update(&mut self.world, input)
            .unwrap()
    }

    /// One bare move of a hero's body.
    #[inline]
    pub fn move_body(&mut self, hero: usize, wish: Wish) -> Moved {
        self.world
            .move_body(self.controllers[hero].body(), wish.velocity())
            .unwrap()
    }
}
