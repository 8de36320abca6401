//! Searching a [`Stage`].

use pixelstep_stage::{Error, Role, Stage};

use crate::Search;

impl Search {
    /// Starts from where one of a stage's heroes is, and knows all that the stage does: its lifts,
    /// hazards, ice, checkpoints, keys and locks, in every room. Only the goals are left to add.
    ///
    /// The things of a room that is not loaded have ids that only the search knows. To look them
    /// up, search a clone whose `room_margin` is `u32::MAX`.
    ///
    /// # Errors
    /// If there is no such hero.
    pub fn on_stage(stage: &Stage, hero: usize) -> Result<Self, Error> {
        let mut stage = stage.clone();
        if stage.rooms().len() > 1 {
            stage.set("room_margin", u32::MAX)?;
        }
        let (feel, icy) = (
            stage.hero(hero)?.feel(),
            Vec::from_iter(stage.with_role(Role::Ice)),
        );
        let floor = stage.hero(hero)?.moved().floor;
        let controller = stage.hero(hero)?.controller().clone();
        let mut search = Self::new(
            stage.world(),
            &controller.with_feel(stage.feel_on(hero, floor)?),
        )
        .with_bounds(stage.bounds())
        .with_tick(stage.ticks())
        .with_hazards(stage.with_role(Role::Hazard))
        .with_checkpoints(stage.with_role(Role::Checkpoint));
        for (id, route) in stage.lifts() {
            let route = route.clone();
            search =
                search.with_platform(id, route.period(), move |tick| route.exact_position(tick));
        }
        for lock in stage.locks() {
            if lock.needs == 1 && !lock.keys.is_empty() {
                search = (lock.keys.iter())
                    .fold(search, |search, &key| search.with_lock(lock.id, [key]));
            } else {
                let has_all = lock.keys.len() == lock.needs;
                search = search.with_lock(lock.id, lock.keys.into_iter().filter(|_| has_all));
            }
        }
        if let Some(&ice) = icy.first() {
            let slippery = stage.feel_on(hero, Some(ice))?;
            search = search.with_effects(move |hero, moved| {
                let is_on_ice = moved.floor.is_some_and(|floor| icy.contains(&floor));
                hero.set_feel(if is_on_ice { slippery } else { feel });
            });
        }
        Ok(search)
    }
}
