//! A level's moving platforms.

use std::sync::Arc;

use bevy::prelude::*;
use pixelstep::{ExactPosition, Point};
use pixelstep_levels::Route;

use crate::coordinates::exact_to_bevy;
use crate::movement::MoveTo;

#[derive(Component, Clone)]
#[component(clone_behavior = Ignore)]
pub(crate) struct OnRoute {
    pub route: Arc<Route>,
    /// Where the map's (0, 0) is, from the root.
    origin: Point,
    pub tick: u64,
}

impl OnRoute {
    pub(super) fn new(route: Route, origin: Point, tick: u64) -> Self {
        Self {
            route: Arc::new(route),
            origin,
            tick,
        }
    }

    /// Where the platform should be on this tick, with its level's root at `root`.
    pub(crate) fn target(&self, root: Point) -> ExactPosition {
        self.position(self.tick, root)
    }

    pub(crate) fn position(&self, tick: u64, root: Point) -> ExactPosition {
        let ExactPosition { x, y } = self.route.exact_position(tick);
        let origin = root.offset(self.origin.x, self.origin.y);
        ExactPosition {
            x: x + f64::from(origin.x),
            y: y + f64::from(origin.y),
        }
    }
}

pub(crate) fn follow_routes(mut platforms: Query<(&mut OnRoute, &mut MoveTo)>) {
    for (mut on_route, mut target) in &mut platforms {
        on_route.tick += 1;
        target.0 = exact_to_bevy(on_route.target(Point::default()));
    }
}
