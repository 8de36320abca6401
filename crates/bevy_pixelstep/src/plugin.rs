//! The plugin, and the order of a tick.

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;

use crate::controller::ControllerEvents;
use crate::messages::{self, CarryBlocked, Crushed, SensorEntered, SensorExited};
use crate::sets::{Clocked, PixelstepSystems, TakeIn};
use crate::world::PixelWorld;
use crate::{inspect, interpolate, level, link, moves, sync};

/// Moves colliders by one tick each time that its schedule runs: [`FixedPostUpdate`] by default,
/// which is after the game's own systems in [`FixedUpdate`].
///
/// Add it after `DefaultPlugins`. It also works with `MinimalPlugins`; loading levels takes
/// `AssetPlugin`, added before it.
#[derive(Clone, Debug)]
pub struct PixelstepPlugin {
    schedule: InternedScheduleLabel,
}

impl PixelstepPlugin {
    /// Ticks in `schedule`.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self {
            schedule: schedule.intern(),
        }
    }
}

impl Default for PixelstepPlugin {
    fn default() -> Self {
        Self::new(FixedPostUpdate)
    }
}

impl Plugin for PixelstepPlugin {
    fn build(&self, app: &mut App) {
        use PixelstepSystems::{MoveBodies, MovePlatforms, Prepare, Writeback};

        let prepare = (
            link::watch_disabling_components.run_if(run_once),
            sync::place_colliders,
            sync::update_colliders,
            interpolate::record_start,
            #[cfg(feature = "reach")]
            crate::navigation::steer,
        );
        let move_platforms = (
            level::advance_clocks,
            level::follow_routes,
            moves::move_platforms,
        );
        let writeback = (
            sync::write_transforms,
            sync::place_colliders,
            messages::report_sensors,
            interpolate::record_end,
        );
        let restore = interpolate::restore.before(Prepare);
        let ease = (interpolate::fixed_overstep.pipe(interpolate::ease))
            .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop);
        app.init_resource::<PixelWorld>()
            .add_message::<CarryBlocked>()
            .add_message::<ControllerEvents>()
            .add_message::<Crushed>()
            .add_message::<SensorEntered>()
            .add_message::<SensorExited>()
            .configure_sets(
                self.schedule,
                (Prepare, MovePlatforms, MoveBodies, Writeback)
                    .chain()
                    .before(TransformSystems::Propagate),
            )
            .add_systems(
                self.schedule,
                (
                    prepare.chain().in_set(Prepare).in_set(TakeIn),
                    move_platforms.chain().in_set(MovePlatforms),
                    moves::move_bodies.in_set(MoveBodies),
                    writeback.chain().in_set(Writeback),
                ),
            )
            .add_systems(FixedFirst, restore.in_set(Clocked::Easing))
            .add_systems(RunFixedMainLoop, ease.in_set(Clocked::Easing))
            .add_plugins((level::plugin, inspect::plugin));
        #[cfg(feature = "image")]
        app.add_plugins(crate::image::plugin);
    }
}
