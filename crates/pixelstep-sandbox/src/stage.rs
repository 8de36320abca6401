//! A level, set up to be played.

use pixelstep::{Controller, Error, Id, Kind, MAX_SHAPE_SIZE, Point, Rect, Shape, World};
use pixelstep_levels::{Level, Route};

use crate::state::State;
use crate::{Hero, Marker, Material, marker, spawn};

/// What a level is before the first tick. Playing never changes it.
pub(crate) struct Stage {
    pub(crate) hero: Hero,
    /// The hero cannot leave this sideways, and is lost below it.
    pub(crate) bounds: Rect,
    pub(crate) ground: Id,
    /// What a blast carves.
    pub(crate) blastable: Id,
    pub(crate) platforms: Vec<(Id, Route)>,
    /// The slippery floors.
    pub(crate) ice: Vec<Id>,
    pub(crate) crates: Vec<Id>,
    pub(crate) coins: usize,
    /// Where the hero comes back to, once it has touched one.
    pub(crate) flags: Vec<Point>,
    /// Captions, each with the column at which it begins, from left to right.
    pub(crate) captions: &'static [(i32, &'static str)],
    pub(crate) markers: Vec<Marker>,
    pub(crate) start: State,
}

impl Stage {
    pub(crate) fn new(level: &Level, hero: Hero) -> Result<Self, Error> {
        let mut world = World::new();
        // From back to front, which is also the order that recorded checksums have.
        let mut parts: Vec<_> = level.parts().iter().collect();
        parts.sort_by_key(|part| match part.kind() {
            _ if part.route().is_some() => 3,
            Kind::Sensor => 0,
            Kind::OneWay => 1,
            _ => 2,
        });
        let (mut ground, mut platforms, mut ice) = (None, Vec::new(), Vec::new());
        for part in parts {
            let material = Material::of_part(part);
            let id = world.add(part.collider().with_tag(material.tag()))?;
            if material == Material::Ground {
                ground.get_or_insert(id);
            }
            if let Some(route) = part.route() {
                platforms.push((id, route.clone()));
            }
            let is_ground = part.kind() != Kind::Sensor;
            ice.extend((is_ground && Material::is_icy(part)).then_some(id));
        }
        let ground = ground.expect("every level has a part for its plain ground");

        let body = world.add(
            Material::Plain
                .collider(Kind::Body, hero.shape()?)
                .with_rules(hero.rules),
        )?;
        let mut controller = Controller::new(body);
        controller.set_crouch(hero.crouching_shape()?);
        controller.set_ladders(hero.ladders.then_some(Material::Ladder.tag()));
        let feet = spawn::choose(
            &world,
            &controller,
            &hero,
            &platforms,
            level.solid().frame(),
        )?;
        world.teleport(body, feet)?;
        let standing = world.collider(body)?.frame();
        let bounds = level.solid().frame().union(Rect {
            y: feet.y - 1,
            height: 1,
            ..standing
        });
        fence(&mut world, bounds)?;

        Ok(Self {
            hero,
            bounds,
            ground,
            blastable: ground,
            platforms,
            ice,
            crates: Vec::new(),
            coins: 0,
            flags: Vec::new(),
            captions: &[],
            markers: marker::find(level),
            start: State::new(world, controller, feet),
        })
    }
}

/// Walls off both ends, from well above the level to its bottom.
pub(crate) fn fence(world: &mut World, bounds: Rect) -> Result<(), Error> {
    let height = bounds.height.saturating_add(1024).min(MAX_SHAPE_SIZE);
    let wall = Material::Plain.collider(Kind::Solid, Shape::rect(1, height)?);
    for x in [bounds.x - 1, bounds.right()] {
        world.add(wall.clone().at((x, bounds.bottom() - height as i32)))?;
    }
    Ok(())
}
