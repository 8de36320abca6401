//! A level, set up to be played.

use pixelstep::{Id, Point};
use pixelstep_levels::Level;
use pixelstep_reach::{Budget, Search};
use pixelstep_stage::{Character, Error, ErrorKind, Role, Roles, Settings, Stage};

use crate::extras::Extras;
use crate::{Marker, Material, marker};

/// A level has to open quickly, so of a very large one only the longest ground is compared.
const START_BUDGET: Budget = Budget::default().with_ticks(1_500_000);

/// What a level is before the first tick. Playing never changes it.
pub(crate) struct Setup {
    pub(crate) stage: Stage,
    pub(crate) extras: Extras,
    /// With the spawn that was asked for, whether or not the hero starts there.
    pub(crate) hero: Character,
    /// How many level pixels make one pixel of the hero's sprite, and so of the screen.
    pub(crate) scale: i32,
    pub(crate) roles: Roles,
    pub(crate) ground: Id,
    /// What a blast carves.
    pub(crate) blastable: Id,
    /// Captions, each with the column at which it begins, from left to right.
    pub(crate) captions: &'static [(i32, &'static str)],
    pub(crate) markers: Vec<Marker>,
}

impl Setup {
    pub(crate) fn new(level: &Level, settings: &Settings) -> Result<Self, Error> {
        let mut stage = match Stage::new(level, settings) {
            Err(error) if error.kind() == ErrorKind::NoPlace => {
                let (mut placed, Point { x, y }) = (settings.clone(), best_start(level, settings)?);
                placed.set("spawn", [x, y])?;
                Stage::new(level, &placed)
            }
            stage => stage,
        }?;
        let (hero, roles) = (settings.character(level)?, settings.roles());
        let ids: Vec<_> = stage.world().colliders().map(|(id, _)| id).collect();
        let mut ground = None;
        for id in ids {
            let material = match (stage.role(id), stage.part_of(id)) {
                (None | Some(Role::Ice), Some(part)) => Material::of_part(part, &roles),
                (role, _) => role.map_or(Material::Plain, Material::of_role),
            };
            stage.world_mut().set_tag(id, material.tag())?;
            ground = ground.or((material == Material::Ground).then_some(id));
        }
        let ladders = hero.ladders.then_some(Material::Ladder.tag());
        let controller = stage.hero_mut(0)?.controller_mut();
        controller.set_ladders(ladders);
        controller.set_water(controller.water().map(|_| Material::Water.tag()));

        let ground = ground.expect("every level has a part for its plain ground");
        let is_sized = !(settings.get("size")?.is_null() && settings.get("shape")?.is_null());
        Ok(Self {
            markers: marker::find(level, &stage),
            scale: if is_sized {
                (hero.height() / 12).max(1)
            } else {
                hero.scale
            } as i32,
            extras: Extras::default(),
            blastable: ground,
            captions: &[],
            stage,
            hero,
            roles,
            ground,
        })
    }
}

/// Where the hero can reach the most ground.
fn best_start(level: &Level, settings: &Settings) -> Result<Point, Error> {
    let mut stage = Stage::without_heroes(level, settings)?;
    // A top-down hero has no ground, so it starts against the wall that would be its floor.
    if stage.character().rules.is_top_down() {
        stage.set("style", "platformer")?;
    }
    // Below the level, the search has nowhere to go but the ground that it picks.
    let bounds = stage.bounds();
    stage.add_hero((
        bounds.x,
        bounds.bottom() + 2 * stage.character().height() as i32,
    ))?;
    let search = Search::on_stage(&stage, 0)?.with_air_control(false);
    let top = Point::new(bounds.x + bounds.width as i32 / 2, bounds.y);
    Ok(search
        .with_budget(START_BUDGET)
        .graph()?
        .best_start()
        .unwrap_or(top))
}
