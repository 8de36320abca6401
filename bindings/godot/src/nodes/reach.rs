//! Where a character can get to.

use godot::prelude::*;
use pixelstep::Rect;
use pixelstep_reach::Search;

use super::PixelBody2D;
use crate::mirror::{HAZARD, Mirror};
use crate::raster::{rect2, unit};
use crate::report::Fault;
use crate::space::descendants;

/// It makes a mirror of its own, so it works in the editor and leaves a running game as it is.
pub fn check(hero: &Gd<PixelBody2D>, scene: Gd<Node>) -> Result<VarDictionary, Fault> {
    if !hero.is_inside_tree() || !scene.is_inside_tree() {
        return Err("it and the scene must be in the scene tree".into());
    }
    let mut mirror = Mirror::new();
    mirror.add(hero.clone().upcast());
    let nodes = descendants(scene)
        .into_iter()
        .filter_map(|it| Gd::<Node2D>::try_from_instance_id(it).ok());
    for node in
        nodes.filter(|it| !it.is_class("PixelBody2D") && it.get_world_2d() == hero.get_world_2d())
    {
        mirror.add(node);
    }
    let areas: Vec<_> = mirror
        .tiles
        .values()
        .filter_map(|it| it.used_area())
        .collect();
    areas.into_iter().for_each(|area| mirror.read_tiles(area));

    let character = mirror.characters.get_mut(&hero.instance_id());
    let controller = character.ok_or("it has no body")?.controller().clone();
    let (body, controller) = (
        controller.body(),
        controller.with_feel(hero.bind().feel_or_default()),
    );
    let world = &mirror.pixels.world;
    if !world.collider(body)?.is_enabled() {
        return Err("it has no collision shape".into());
    }
    let hazards = world
        .colliders()
        .filter(|(_, it)| it.tag() == HAZARD)
        .map(|(id, _)| id);
    let reach = Search::new(world, &controller)
        .with_hazards(hazards)
        .run()?;

    // A strip under the middle of its feet, wherever it could stand.
    let frame = rect2(world.collider(body)?.shape().frame());
    let feet = frame.center() + unit(world.collider(body)?.down()) * frame.size / 2.0;
    let [mut reached, mut unreached, mut trapped] = [(); 3].map(|()| Array::<Rect2>::new());
    for ground in reach.ground() {
        let list = match (ground.is_reached, ground.is_in_trap) {
            (true, true) => &mut trapped,
            (true, false) => &mut reached,
            (false, _) => &mut unreached,
        };
        for row in ground
            .positions
            .chunk_by(|a, b| a.x.abs_diff(b.x) == 1 && a.y == b.y)
        {
            let strip = row
                .iter()
                .map(|it| Rect::new(it.x, it.y, 1, 1))
                .reduce(Rect::union)
                .map(rect2);
            list.extend(strip.map(|it| Rect2::new(it.position + feet, it.size)));
        }
    }
    let mut result = VarDictionary::new();
    result.set("reached", &reached.to_variant());
    result.set("unreached", &unreached.to_variant());
    result.set("trapped", &trapped.to_variant());
    result.set("complete", reach.is_complete());
    Ok(result)
}
