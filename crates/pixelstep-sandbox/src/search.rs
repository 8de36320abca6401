//! Tells a search the sandbox's rules.

use pixelstep::{Controller, Error, Id, Point, Rect, World};
use pixelstep_levels::Route;
use pixelstep_reach::Search;

use crate::state::feel_on;
use crate::{Material, Sandbox};

impl Sandbox {
    /// A search from the hero's start, in the scenery and with the rules and feel of now. Before
    /// the first tick, its routes replay exactly.
    pub fn search(&self) -> Result<Search, Error> {
        self.search_from(self.start())
    }

    /// The same, from wherever the hero's feet are put. It is dug out first if it is buried there.
    pub fn search_from(&self, feet: Point) -> Result<Search, Error> {
        let (stage, feel) = (self.stage.clone(), self.feel());
        let mut copy = self.clone();
        copy.state.controller = stage.start.controller.clone().with_feel(feel);
        copy.state.put_hero(feet)?;
        copy.dig_out()?;
        let mut start = copy.state;
        // It may have been crouching, and may have no room to stand.
        start.world.set_shape(self.body(), stage.hero.shape()?).ok();
        let ice = stage.ice.clone();
        Ok(of(
            &start.world,
            &start.controller,
            &stage.platforms,
            stage.bounds,
        )
        .with_tick(start.clock)
        .with_effects(move |hero, moved| hero.set_feel(feel_on(moved.floor, &ice, feel))))
    }
}

pub(crate) fn of(
    world: &World,
    controller: &Controller,
    platforms: &[(Id, Route)],
    bounds: Rect,
) -> Search {
    // A search keeps to one down, so it keeps out of a field that would change it.
    let hazards = (world.colliders())
        .filter(|(_, it)| matches!(Material::of(it), Material::Hazard | Material::Field));
    let search = Search::new(world, controller)
        .with_bounds(bounds)
        .with_hazards(hazards.map(|(id, _)| id));
    platforms
        .iter()
        .cloned()
        .fold(search, |search, (id, route)| {
            search.with_platform(id, route.period(), move |tick| route.exact_position(tick))
        })
}
