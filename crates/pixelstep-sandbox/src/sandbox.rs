//! What a front end drives.

use std::sync::Arc;

use pixelstep::{Controller, Error, Feel, Id, Moved, Point, Rect, Rules, Stance, World};
use pixelstep_levels::Level;

use crate::stage::Stage;
use crate::state::{State, disc};
use crate::{Action, Buttons, Hero, Marker, Material};

/// A level with a hero in it. It is deterministic, and cheap to clone.
#[derive(Clone)]
pub struct Sandbox {
    pub(crate) stage: Arc<Stage>,
    pub(crate) state: State,
    /// Never classic, so that switching back finds the other settings as they were.
    default_rules: Rules,
    classic: bool,
    feel: Feel,
    ticks: u64,
}

impl Sandbox {
    /// Puts `hero`, usually [`Hero::for_level`], into `level`.
    pub fn new(level: &Level, hero: Hero) -> Result<Self, Error> {
        Self::on(Stage::new(level, hero)?)
    }

    pub(crate) fn on(stage: Stage) -> Result<Self, Error> {
        let Hero { rules, feel, .. } = stage.hero;
        let mut sandbox = Self {
            state: stage.start.clone(),
            stage: Arc::new(stage),
            default_rules: Controller::RULES,
            classic: false,
            feel,
            ticks: 0,
        };
        sandbox.set_rules(rules)?;
        Ok(sandbox)
    }

    /// Runs one tick.
    pub fn step(&mut self, buttons: Buttons) -> Result<(), Error> {
        self.ticks += 1;
        self.state.step(&self.stage, self.feel, buttons)
    }

    /// Does something that can be recorded.
    pub fn apply(&mut self, action: Action) -> Result<(), Error> {
        match action {
            Action::Tick(buttons) => return self.step(buttons),
            Action::Classic(classic) => self.classic = classic,
            Action::SlopeMax(pixels) => {
                self.default_rules = self.default_rules.with_slope_max(pixels)
            }
            Action::Restart => self.state = self.stage.start.clone(),
        }
        self.state.world.set_rules(self.body(), self.rules())
    }

    /// The hero's rules.
    pub fn rules(&self) -> Rules {
        if self.classic {
            Rules::classic(self.default_rules.slope_max())
        } else {
            self.default_rules
        }
    }

    /// Changes the hero's rules. Of classic ones, only `slope_max` counts.
    pub fn set_rules(&mut self, rules: Rules) -> Result<(), Error> {
        self.classic = rules.is_classic();
        self.default_rules = if self.classic {
            self.default_rules.with_slope_max(rules.slope_max())
        } else {
            rules
        };
        self.state.world.set_rules(self.body(), self.rules())
    }

    /// The hero's feel, off the ice.
    pub fn feel(&self) -> Feel {
        self.feel
    }

    /// Changes the hero's feel.
    pub fn set_feel(&mut self, feel: Feel) {
        self.feel = feel;
    }

    /// Adds a disc of ground, as far as it is within the level. It can bury the hero.
    pub fn paint(&mut self, centre: Point, radius: u32) -> Result<(), Error> {
        let world = &mut self.state.world;
        world.fill(self.stage.ground, &disc(radius)?, centre)?;
        Ok(())
    }

    /// Removes a disc of ground, ice, sandstone and planks.
    pub fn erase(&mut self, centre: Point, radius: u32) -> Result<(), Error> {
        use Material::{Ground, Ice, Plank, Sandstone};
        let brush = disc(radius)?;
        let colliders = self.world().colliders();
        let erasable = colliders.filter(|(_, collider)| {
            matches!(Material::of(collider), Ground | Ice | Plank | Sandstone)
        });
        for id in erasable.map(|(id, _)| id).collect::<Vec<_>>() {
            self.state.world.carve(id, &brush, centre)?;
        }
        Ok(())
    }

    /// Moves the hero's feet to `feet` if it fits there and that is in the level. Says if it did.
    pub fn teleport(&mut self, feet: Point) -> Result<bool, Error> {
        let fits = self.bounds().contains(feet)
            && self.world().place_meeting(self.body(), feet)?.is_none();
        if fits {
            self.state.put_hero(feet)?;
        }
        Ok(fits)
    }

    /// Moves a hero that is inside a solid straight up, left or right, whichever frees it soonest.
    /// Says if it did.
    pub fn dig_out(&mut self) -> Result<bool, Error> {
        let hero = self.world().collider(self.body())?;
        let feet = hero.position();
        if !hero.is_enabled() || self.world().place_meeting(self.body(), feet)?.is_none() {
            return Ok(false);
        }
        for far in 1..=self.bounds().width.max(self.bounds().height) as i32 {
            for (dx, dy) in [(0, -far), (-far, 0), (far, 0)] {
                if self.teleport(feet.offset(dx, dy))? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// A line about the part of the built-in level that the hero is in.
    pub fn caption(&self) -> Option<&'static str> {
        let x = self.moved().position.x;
        self.stage
            .captions
            .iter()
            .rfind(|(from, _)| x >= *from)
            .map(|(_, text)| *text)
    }

    /// The level's objects that are no colliders.
    pub fn markers(&self) -> &[Marker] {
        &self.stage.markers
    }

    /// All the colliders. Each has a [`Material`].
    pub fn world(&self) -> &World {
        &self.state.world
    }

    /// What a collider is made of.
    pub fn material(&self, id: Id) -> Material {
        self.state.material(id)
    }

    /// The hero as it began.
    pub fn hero(&self) -> &Hero {
        &self.stage.hero
    }

    /// Where the hero's feet began, which is its spawn if it has one and fits there.
    pub fn start(&self) -> Point {
        self.stage.start.checkpoint
    }

    /// The hero's spawn, if it is inside a wall. Editors often leave one a few pixels into the
    /// ground, and the hero's size is only a guess, so a near miss does not count.
    pub fn buried_spawn(&self) -> Option<Point> {
        let (hero, start) = (self.hero(), self.start());
        let leeway = (hero.width / 2).max(hero.height / 3);
        hero.spawn
            .filter(|spawn| spawn.x.abs_diff(start.x).max(spawn.y.abs_diff(start.y)) > leeway)
    }

    /// The hero's body.
    pub fn body(&self) -> Id {
        self.state.controller.body()
    }

    /// The hero's controller.
    pub fn controller(&self) -> &Controller {
        &self.state.controller
    }

    /// What the overlay and traces call the hero's stance.
    pub fn stance_name(&self) -> &'static str {
        match self.controller().stance() {
            Stance::Grounded => "grounded",
            Stance::Crouching => "crouching",
            Stance::WallSliding => "wall-sliding",
            Stance::Climbing => "climbing",
            Stance::WallClimbing => "wall-climbing",
            Stance::Dashing => "dashing",
            _ => "airborne",
        }
    }

    /// The hero's last move. Its position is that of the hero's feet.
    pub fn moved(&self) -> &Moved {
        &self.state.moved
    }

    /// The level's extent.
    pub fn bounds(&self) -> Rect {
        self.stage.bounds
    }

    /// How many ticks have run, through restarts too.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// How many coins the hero has, and how many the level began with.
    pub fn coins(&self) -> (usize, usize) {
        (self.state.coins, self.stage.coins)
    }

    /// How often the hero has been crushed, touched a hazard or fallen out of the level.
    pub fn deaths(&self) -> u32 {
        self.state.deaths
    }

    /// A hash of the world and the controller, the same on every processor.
    pub fn checksum(&self) -> u64 {
        self.world().checksum().rotate_left(1) ^ self.controller().checksum()
    }
}
