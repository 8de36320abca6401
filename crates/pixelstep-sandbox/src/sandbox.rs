//! What a front end drives.

use std::sync::Arc;

use pixelstep::{Controller, Feel, Id, Moved, Point, Rect, Rules, Side, Stance, World};
use pixelstep_levels::{Level, Part};
use pixelstep_stage::{Character, Error, Event, Hero, Role, Settings, Stage};

use crate::extras::{Extras, disc};
use crate::setup::Setup;
use crate::{Action, Buttons, Marker, Material};

const ONE_HERO: &str = "a sandbox has a hero";

/// A stage with one hero, and toys to play with. It is deterministic, and cheap to clone.
#[derive(Clone)]
pub struct Sandbox {
    pub(crate) setup: Arc<Setup>,
    pub(crate) stage: Stage,
    pub(crate) extras: Extras,
    /// Never classic, so that switching back finds the other settings as they were.
    default_rules: Rules,
    classic: bool,
    ticks: u64,
    /// How many pickups the level began with.
    coins: usize,
}

impl Sandbox {
    /// Puts a hero into `level`. With no spawn, it starts where it can reach the most ground.
    pub fn new(level: &Level, settings: &Settings) -> Result<Self, Error> {
        Self::on(Setup::new(level, settings)?)
    }

    pub(crate) fn on(setup: Setup) -> Result<Self, Error> {
        let stage = setup.stage.clone();
        let mut sandbox = Self {
            coins: stage.with_role(Role::Pickup).count(),
            extras: setup.extras.clone(),
            setup: Arc::new(setup),
            stage,
            default_rules: Controller::RULES,
            classic: false,
            ticks: 0,
        };
        sandbox.set_rules(sandbox.hero().rules)?;
        Ok(sandbox)
    }

    /// Runs one tick.
    pub fn step(&mut self, buttons: Buttons) -> Result<Vec<Event>, Error> {
        self.ticks += 1;
        self.play(buttons)
    }

    /// Does something that can be recorded.
    pub fn apply(&mut self, action: Action) -> Result<Vec<Event>, Error> {
        match action {
            Action::Tick(buttons) => return self.step(buttons),
            Action::Classic(classic) => self.classic = classic,
            Action::SlopeMax(pixels) => {
                self.default_rules = self.default_rules.with_slope_max(pixels)
            }
            Action::Restart => {
                let feel = self.feel();
                (self.stage, self.extras) = (self.setup.stage.clone(), self.setup.extras.clone());
                self.set_feel(feel);
            }
        }
        self.set_rules(self.rules()).map(|()| Vec::new())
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
        let (body, rules) = (self.body(), self.rules());
        Ok(self.stage.world_mut().set_rules(body, rules)?)
    }

    /// The hero's feel, off the ice.
    pub fn feel(&self) -> Feel {
        self.player().feel()
    }

    /// Changes the hero's feel.
    pub fn set_feel(&mut self, feel: Feel) {
        self.stage.hero_mut(0).expect(ONE_HERO).set_feel(feel);
    }

    /// Adds a disc of ground, as far as it is within the level. It can bury the hero.
    pub fn paint(&mut self, centre: Point, radius: u32) -> Result<(), Error> {
        let world = self.stage.world_mut();
        world.fill(self.setup.ground, &disc(radius)?, centre)?;
        Ok(())
    }

    /// Removes a disc of ground, ice, sandstone and planks.
    pub fn erase(&mut self, centre: Point, radius: u32) -> Result<(), Error> {
        let brush = disc(radius)?;
        for id in self.erasable() {
            self.stage.world_mut().carve(id, &brush, centre)?;
        }
        Ok(())
    }

    /// Gives a disc back the pixels that it began with, and changes nothing else. It can bury the
    /// hero.
    pub fn restore(&mut self, centre: Point, radius: u32) -> Result<(), Error> {
        self.erase(centre, radius)?;
        for id in self.erasable() {
            let first = self.setup.stage.world().collider(id)?;
            let (mut patch, mut air) = (disc(radius)?, disc(radius)?);
            air.carve(first.shape(), first.position().offset(-centre.x, -centre.y));
            patch.carve(&air, Point::default());
            self.stage.world_mut().fill(id, &patch, centre)?;
        }
        Ok(())
    }

    fn erasable(&self) -> Vec<Id> {
        use Material::{Ground, Ice, Plank, Sandstone};
        let erasable = self.world().colliders().filter(|(_, collider)| {
            matches!(Material::of(collider), Ground | Ice | Plank | Sandstone)
        });
        erasable.map(|(id, _)| id).collect()
    }

    /// Moves the hero's feet to `feet` if it fits there and that is in the level. Says if it did.
    pub fn teleport(&mut self, feet: Point) -> Result<bool, Error> {
        let fits = self.bounds().contains(feet)
            && self.world().place_meeting(self.body(), feet)?.is_none();
        if fits {
            self.put_hero(feet)?;
        }
        Ok(fits)
    }

    pub(crate) fn put_hero(&mut self, feet: Point) -> Result<(), Error> {
        let body = self.body();
        self.stage.teleport(0, feet)?;
        Ok(self.stage.world_mut().set_down(body, Side::Bottom)?)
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
        self.setup
            .captions
            .iter()
            .rfind(|(from, _)| x >= *from)
            .map(|(_, text)| *text)
    }

    /// The level's objects that are no colliders.
    pub fn markers(&self) -> &[Marker] {
        &self.setup.markers
    }

    /// All the colliders. Each has a [`Material`].
    pub fn world(&self) -> &World {
        self.stage.world()
    }

    /// What a collider is made of.
    pub fn material(&self, id: Id) -> Material {
        (self.world().collider(id)).map_or(Material::Plain, Material::of)
    }

    /// What a part of the level is played as.
    pub fn material_of_part(&self, part: &Part) -> Material {
        Material::of_part(part, &self.setup.roles)
    }

    /// The stage that it plays on.
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    pub(crate) fn player(&self) -> &Hero {
        self.stage.hero(0).expect(ONE_HERO)
    }

    /// Which way is down for the hero.
    pub(crate) fn down(&self) -> Side {
        self.controller().down()
    }

    /// How many level pixels make one pixel of the hero's sprite, and so of the screen.
    pub fn scale(&self) -> i32 {
        self.setup.scale
    }

    /// The hero as it began.
    pub fn hero(&self) -> &Character {
        &self.setup.hero
    }

    /// Where the hero's feet began, which is its spawn if it has one and fits there.
    pub fn start(&self) -> Point {
        self.setup.stage.hero(0).expect(ONE_HERO).position()
    }

    /// The hero's spawn, if it is inside a wall. Editors often leave one a few pixels into the
    /// ground, and the hero's size is only a guess, so a near miss does not count.
    pub fn buried_spawn(&self) -> Option<Point> {
        let (hero, start) = (self.hero(), self.start());
        let leeway = (hero.width() / 2).max(hero.height() / 3);
        hero.spawn
            .filter(|spawn| spawn.x.abs_diff(start.x).max(spawn.y.abs_diff(start.y)) > leeway)
    }

    /// The hero's body.
    pub fn body(&self) -> Id {
        self.player().body()
    }

    /// The hero's controller.
    pub fn controller(&self) -> &Controller {
        self.player().controller()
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
            Stance::Hanging => "hanging",
            Stance::Swimming => "swimming",
            Stance::Swinging => "swinging",
            _ => "airborne",
        }
    }

    /// The hero's last move. Its position is that of the hero's feet.
    pub fn moved(&self) -> &Moved {
        self.player().moved()
    }

    /// The level's extent.
    pub fn bounds(&self) -> Rect {
        self.stage.bounds()
    }

    /// How many ticks have run, through restarts too.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// How many coins the hero has, and how many the level began with.
    pub fn coins(&self) -> (usize, usize) {
        (self.player().pickups() as usize, self.coins)
    }

    /// How often the hero has been crushed, touched a hazard or fallen out of the level.
    pub fn deaths(&self) -> u32 {
        self.player().deaths()
    }

    /// A hash of the world and the controller, the same on every processor.
    pub fn checksum(&self) -> u64 {
        self.world().checksum().rotate_left(1) ^ self.controller().checksum()
    }
}
