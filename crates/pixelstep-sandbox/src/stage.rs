//! A level, set up to be played.

use pixelstep::{Controller, Error, Id, Kind, MAX_SHAPE_SIZE, Point, Rect, Shape, World};
use pixelstep_levels::{Level, Route};

use crate::state::State;
use crate::{Hero, Material, spawn};

/// What a level is before the first tick. Playing never changes it.
pub(crate) struct Stage {
    pub(crate) hero: Hero,
    /// The hero cannot leave this sideways, and is lost below it.
    pub(crate) bounds: Rect,
    pub(crate) ground: Id,
    /// What a blast carves.
    pub(crate) blastable: Id,
    pub(crate) platforms: Vec<(Id, Route)>,
    pub(crate) crates: Vec<Id>,
    pub(crate) coins: usize,
    /// Where the hero comes back to, once it has touched one.
    pub(crate) flags: Vec<Point>,
    /// Captions, each with the column at which it begins, from left to right.
    pub(crate) captions: &'static [(i32, &'static str)],
    pub(crate) start: State,
}

impl Stage {
    pub(crate) fn new(level: &Level, hero: Hero) -> Result<Self, Error> {
        let mut world = World::new();
        for sensor in level.sensors() {
            world.add(
                Material::of_sensor(&sensor.name).collider(Kind::Sensor, sensor.shape.clone()),
            )?;
        }
        for one_way in level.one_ways() {
            world.add(Material::Plank.collider(Kind::OneWay, one_way.clone()))?;
        }
        let ground = world.add(Material::Ground.collider(Kind::Solid, level.solid().clone()))?;
        let mut platforms = Vec::new();
        for platform in level.platforms() {
            let kind = if platform.one_way {
                Kind::OneWay
            } else {
                Kind::Solid
            };
            let lift = Material::Lift.collider(kind, platform.shape.clone());
            platforms.push((
                world.add(lift.at(platform.route.position(0)))?,
                platform.route.clone(),
            ));
        }

        let body = world.add(
            Material::Plain
                .collider(Kind::Body, hero.shape()?)
                .with_rules(hero.rules),
        )?;
        let feet = spawn::choose(&world, body, &hero, level)?;
        world.teleport(body, feet)?;
        let standing = world.collider(body)?.frame();
        let bounds = level.solid().frame().union(Rect {
            y: feet.y - 1,
            height: 1,
            ..standing
        });
        fence(&mut world, bounds)?;

        let controller = Controller::new(body)
            .with_crouch(hero.crouching_shape()?)
            .with_ladders(Material::Ladder.tag());
        Ok(Self {
            hero,
            bounds,
            ground,
            blastable: ground,
            platforms,
            crates: Vec::new(),
            coins: 0,
            flags: Vec::new(),
            captions: &[],
            start: State::new(world, controller, feet),
        })
    }
}

/// Walls off both ends, from well above the level to its bottom.
fn fence(world: &mut World, bounds: Rect) -> Result<(), Error> {
    let height = bounds.height.saturating_add(1024).min(MAX_SHAPE_SIZE);
    let wall = Material::Plain.collider(Kind::Solid, Shape::rect(1, height)?);
    for x in [bounds.x - 1, bounds.right()] {
        world.add(wall.clone().at((x, bounds.bottom() - height as i32)))?;
    }
    Ok(())
}
