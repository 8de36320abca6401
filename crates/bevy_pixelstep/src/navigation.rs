//! Bodies that find their own way, on [`pixelstep_reach`].

use std::sync::Arc;

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::system::SystemParam;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use pixelstep::{Error, Id, Input};
use pixelstep_reach::Search;

use crate::controller::{Controller, ControllerInput};
use crate::coordinates::{nearest_corner, to_bevy};
use crate::level::OnRoute;
use crate::link::Link;
use crate::movement::MoveTo;
use crate::world::PixelWorld;

/// Sets up searches of the colliders as they are now.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_pixelstep::{Follower, Graph, Navigation};
///
/// fn follower_for(slime: Entity, navigation: &Navigation) -> Result<Follower> {
///     let search = navigation.search(slime, []).ok_or("it has not had a tick yet")?;
///     Ok(Follower::new(Graph::from(search.graph()?), Vec2::new(200.0, -64.0)))
/// }
/// ```
#[derive(SystemParam)]
pub struct Navigation<'w, 's> {
    pixels: Res<'w, PixelWorld>,
    controllers: Query<'w, 's, &'static Controller>,
    platforms: Query<'w, 's, (&'static Link, &'static OnRoute), With<MoveTo>>,
}

/// How one kind of body gets about the colliders. Clones share it.
#[derive(Clone, Debug)]
pub struct Graph(Arc<pixelstep_reach::Graph>);

/// The way between two places, from [`Graph::path`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// The body's positions where it walks, lands, climbs or kicks off a wall, in order.
    pub positions: Vec<Vec2>,
    /// About how long it takes. Waits for platforms can differ.
    pub ticks: u32,
}

/// Steers a [`Controller`] along a [`Graph`], by writing its [`ControllerInput`] on every tick.
/// Removing it lets go of the buttons.
#[derive(Component, Clone, Debug)]
#[component(on_remove = let_go)]
#[require(Controller)]
pub struct Follower {
    /// Where the body should go, in world space. Change it at any time. If there is no way there,
    /// the body goes to the nearest place to which there is one.
    pub target: Vec2,
    graph: Graph,
    core: pixelstep_reach::Follower,
}

impl Navigation<'_, '_> {
    /// A search for `body`, with its shape, rules and feel, that knows the routes of the levels'
    /// platforms and keeps out of the sensors in `hazards`. It has its own copy of the colliders, so
    /// it can run in a task.
    ///
    /// `None` unless the body has a [`Controller`], and it and the hazards have had a tick.
    pub fn search(
        &self,
        body: Entity,
        hazards: impl IntoIterator<Item = Entity>,
    ) -> Option<Search> {
        let (pixels, now) = (&self.pixels, self.tick());
        let controller = self.controllers.get(body).ok()?.ahead(pixels.id(body)?);
        let hazards: Option<Vec<_>> = hazards.into_iter().map(|it| pixels.id(it)).collect();
        let mut search =
            (Search::new(&pixels.core, &controller).with_tick(now)).with_hazards(hazards?);
        let mut platforms: Vec<_> = self.platforms.iter().collect();
        platforms.sort_unstable_by_key(|(link, _)| link.order);
        for (link, on_route) in platforms {
            let (Some(id), Ok(root)) = (link.id, nearest_corner(link.offset)) else {
                continue;
            };
            // Each route counts its own ticks, since the game can stop it.
            let (on_route, lead) = (on_route.clone(), on_route.tick.wrapping_sub(now));
            search = search.with_platform(id, on_route.route.period(), move |tick| {
                let own = tick.saturating_add_signed(lead.cast_signed());
                on_route.position(own, root)
            });
        }
        Some(search)
    }

    /// How many ticks there have been: the clock for a platform that you add to a search yourself.
    pub fn tick(&self) -> u64 {
        self.pixels.tick
    }
}

impl From<pixelstep_reach::Graph> for Graph {
    fn from(graph: pixelstep_reach::Graph) -> Self {
        Self(Arc::new(graph))
    }
}

impl Graph {
    /// The way between the places that are nearest to two positions of the body. `None` means that
    /// none was found.
    pub fn path(&self, from: Vec2, to: Vec2) -> Option<Path> {
        let path = (self.0).path(nearest_corner(from).ok()?, nearest_corner(to).ok()?)?;
        Some(Path {
            positions: path.positions.into_iter().map(to_bevy).collect(),
            ticks: path.ticks,
        })
    }
}

impl Follower {
    /// The graph has to be for a body with this entity's shape, rules and feel.
    pub fn new(graph: Graph, target: Vec2) -> Self {
        Self {
            target,
            graph,
            core: default(),
        }
    }

    /// The graph that it follows.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Whether the body was at rest on the last tick, as near to its target as it can get.
    pub fn has_arrived(&self) -> bool {
        self.core.has_arrived()
    }

    fn input(
        &mut self,
        pixels: &PixelWorld,
        controller: &Controller,
        body: Id,
    ) -> Result<Input, Error> {
        let (controller, target) = (controller.ahead(body), nearest_corner(self.target)?);
        (self.core).input(
            &self.graph.0,
            &pixels.core,
            &controller,
            target,
            pixels.tick,
        )
    }
}

pub(crate) fn steer(
    pixels: Res<PixelWorld>,
    mut bodies: Query<(
        NameOrEntity,
        &mut Follower,
        &Controller,
        &mut ControllerInput,
        &mut Link,
    )>,
) {
    for (who, mut follower, controller, mut input, mut link) in &mut bodies {
        let Some(id) = link.id else { continue };
        let buttons = link.check(&who, "Follower", follower.input(&pixels, controller, id));
        input.set_if_neq(ControllerInput(buttons.unwrap_or_default()));
    }
}

fn let_go(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut input) = world.get_mut::<ControllerInput>(context.entity) {
        *input = default();
    }
}
