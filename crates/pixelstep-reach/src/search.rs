//! Setting up a search.

use std::fmt;
use std::sync::Arc;

use pixelstep::{Controller, Error, ExactPosition, Id, Moved, Point, Rect, World};
#[cfg(feature = "levels")]
use pixelstep_levels::{Level, LevelIds};

use crate::explore::{Budget, Exploration, Locks, Options};
use crate::play::{Game, Platform, Target};
use crate::{Graph, Reach};

/// A level, a hero and what to look for.
///
/// It takes a tick to be what most games make it: each platform moves to its place for that tick,
/// in the order in which they were given, and then the controller is updated.
#[derive(Clone)]
pub struct Search {
    world: World,
    controller: Controller,
    game: Game,
    targets: Vec<Target>,
    locks: Locks,
    options: Options,
    /// From a builder, which cannot return it.
    error: Option<Error>,
}

impl Search {
    /// Starts from where the controller's body is, with its shape, rules, feel and abilities. The
    /// world and the controller are copied. The body should not be crouching.
    pub fn new(world: &World, controller: &Controller) -> Self {
        Self {
            world: world.clone(),
            controller: controller.clone(),
            game: Game::default(),
            targets: Vec::new(),
            locks: Locks::default(),
            options: Options::default(),
            error: None,
        }
    }

    /// Adds sensors that kill. So does a crush, and a fall out of the bounds.
    #[must_use]
    pub fn with_hazards(mut self, sensors: impl IntoIterator<Item = Id>) -> Self {
        self.game.hazards.extend(sensors);
        self
    }

    /// Adds a solid that goes, at the end of the tick in which the body has touched all of `keys`.
    /// Those are sensors, and are kept for good. If any of several keys will do, call it for each.
    /// With no keys, the lock never opens.
    #[must_use]
    pub fn with_lock(mut self, lock: Id, keys: impl IntoIterator<Item = Id>) -> Self {
        self.locks.0.push((lock, keys.into_iter().collect()));
        self
    }

    /// Adds sensors at which the body comes back after a death. Dying is then no way out of a dead
    /// end that has one.
    #[must_use]
    pub fn with_checkpoints(mut self, sensors: impl IntoIterator<Item = Id>) -> Self {
        self.game.checkpoints.extend(sensors);
        self
    }

    /// Adds a platform, or a sensor that moves. `position` gives the target of its
    /// [`move_platform_to`](World::move_platform_to) on each tick. It has to repeat itself after
    /// `period` ticks, to within a tick. No wait is longer than 36,000 ticks for each lap.
    #[must_use]
    pub fn with_platform(
        mut self,
        id: Id,
        period: u64,
        position: impl Fn(u64) -> ExactPosition + Send + Sync + 'static,
    ) -> Self {
        self.game.platforms.push(Platform {
            id,
            period,
            position: Arc::new(position),
        });
        self
    }

    /// Adds to the extent of the level. The body dies below it. It can jump above it or beside it,
    /// but lands only on the level's own ground. It goes along the top edge only where there is no
    /// other way. With none given, the extent holds every collider.
    #[must_use]
    pub fn with_bounds(mut self, bounds: Rect) -> Self {
        self.game.bounds = Some(self.game.bounds.map_or(bounds, |old| old.union(bounds)));
        self
    }

    /// Adds the bounds and the platforms of a level that is in the world, wherever it was put. Call
    /// it for each such level. It does not know which of the level's sensors kill.
    #[cfg(feature = "levels")]
    #[must_use]
    pub fn with_level(mut self, level: &Level, ids: &LevelIds) -> Self {
        let Point { x, y } = match self.world.position(ids.solid) {
            Ok(offset) => offset,
            Err(error) => {
                self.error = Some(error);
                return self;
            }
        };
        for (part, &id) in level.parts().iter().zip(&ids.parts) {
            match part.route().map(|route| route.shifted((x, y))) {
                Some(Ok(route)) => {
                    self = self
                        .with_platform(id, route.period(), move |tick| route.exact_position(tick))
                }
                Some(Err(_)) => self.error = Some(Error::OutOfRange),
                None => {}
            }
        }
        let bounds = level.bounds();
        self.with_bounds(Rect::new(
            bounds.x + x,
            bounds.y + y,
            bounds.width,
            bounds.height,
        ))
    }

    /// Sets what the game does to the controller after each update: a slippery feel on ice, say,
    /// or a throw from a spring. It must depend on its arguments alone.
    #[must_use]
    pub fn with_effects(
        mut self,
        effects: impl Fn(&mut Controller, &Moved) + Send + Sync + 'static,
    ) -> Self {
        self.game.effects = Some(Arc::new(effects));
        self
    }

    /// Sets the tick that the platforms are at. Default 0.
    #[must_use]
    pub fn with_tick(mut self, tick: u64) -> Self {
        self.options.tick = tick;
        self
    }

    /// Adds a goal, such as a coin. It is reached when the body covers that pixel.
    #[must_use]
    pub fn with_goal(self, pixel: impl Into<Point>) -> Self {
        self.with_target(pixel.into(), false)
    }

    /// Adds a goal that ends the level. A place from which it can be reached is no trap.
    #[must_use]
    pub fn with_exit(self, pixel: impl Into<Point>) -> Self {
        self.with_target(pixel.into(), true)
    }

    /// Sets how much work it may do.
    #[must_use]
    pub fn with_budget(mut self, budget: Budget) -> Self {
        self.options.budget = budget;
        self
    }

    /// Sets whether it tries changing the buttons in mid-air. Default on. Without that a search is
    /// several times quicker, but finds no short hop, air jump, air dash or jump round a corner.
    #[must_use]
    pub fn with_air_control(mut self, air_control: bool) -> Self {
        self.game.has_no_air_control = !air_control;
        self
    }

    /// Explores all that the body can get to.
    ///
    /// # Errors
    /// If an id is stale or of the wrong kind, or a platform goes out of range or too fast.
    pub fn run(&self) -> Result<Reach, Error> {
        Ok(self.start()?.finish())
    }

    /// Begins to explore, for a caller that shows progress or has frames to draw.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn start(&self) -> Result<Exploration, Error> {
        self.error.map_or(Ok(()), Err)?;
        let (game, targets) = (self.game.clone(), self.targets.clone());
        Exploration::new(
            &self.world,
            &self.controller,
            game,
            targets,
            self.locks.clone(),
            self.options,
        )
    }

    /// Explores from all the ground of the level, wherever the body is, and builds the graph for
    /// bodies of its kind. Locks stay as they are.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn graph(&self) -> Result<Graph, Error> {
        // An enemy that went over the top of the level would be out of sight.
        let mut search = self.clone();
        search.game.keeps_off_roof = true;
        search.locks = Locks::default();
        Ok(search.start()?.everywhere().finish().graph())
    }

    fn with_target(mut self, pixel: Point, is_exit: bool) -> Self {
        self.targets.push(Target { pixel, is_exit });
        self
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Search")
            .field("controller", &self.controller))
        .finish_non_exhaustive()
    }
}
