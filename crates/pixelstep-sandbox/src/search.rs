//! Searching a sandbox.

use pixelstep::{Kind, Point, Shape};
use pixelstep_reach::Search;
use pixelstep_stage::Error;

use crate::{Material, Sandbox};

impl Sandbox {
    /// A search from the hero's start, in the scenery and with the rules and feel of now. Before
    /// the first tick, its routes replay exactly.
    pub fn search(&self) -> Result<Search, Error> {
        self.search_from(self.start())
    }

    /// The same, from wherever the hero's feet are put. It is dug out first if it is buried there.
    pub fn search_from(&self, feet: Point) -> Result<Search, Error> {
        let mut copy = self.clone();
        *copy.stage.hero_mut(0)? = self.setup.stage.hero(0)?.clone();
        copy.set_feel(self.feel());
        copy.put_hero(feet)?;
        copy.dig_out()?;
        // It may have been crouching, and may have no room to stand.
        _ = (copy.stage.world_mut()).set_shape(self.body(), self.hero().shape.clone());
        // Its routes would not replay on a ride.
        for area in self.extras.rides.iter().flat_map(|rides| rides.areas()) {
            let zone =
                Material::Field.collider(Kind::Sensor, Shape::rect(area.width, area.height)?);
            copy.stage.world_mut().add(zone.at((area.x, area.y)))?;
        }
        // A search keeps to one down, so it keeps out of a field that would change it.
        let fields =
            (copy.world().colliders()).filter(|(_, it)| Material::of(it) == Material::Field);
        Ok(Search::on_stage(&copy.stage, 0)?.with_hazards(fields.map(|(id, _)| id)))
    }
}
