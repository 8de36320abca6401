//! The plugin, and the order of a tick.

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;

use crate::contacts::{self, Crushed, SensorEntered, SensorExited};
use crate::world::PixelWorld;
use crate::{interpolate, level, link, movement, sync};

/// Moves colliders by one tick each time that its schedule runs: [`FixedPostUpdate`] by default,
/// which is after the game's own systems in [`FixedUpdate`].
///
/// Add it after `DefaultPlugins`. It also works with `MinimalPlugins`; loading levels takes
/// `AssetPlugin`, added before it.
#[derive(Clone, Debug)]
pub struct PixelstepPlugin {
    schedule: InternedScheduleLabel,
}

/// The steps of a tick, in the order in which they run.
///
/// Within a step, entities move in the order in which they got their
/// [`Collider`](crate::Collider), whatever other components they have.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PixelstepSystems {
    /// Takes in new colliders, teleports and changed colliders. [`PixelWorld`] is then up to date.
    Prepare,
    /// Moves solids, one-ways and sensors, and sends [`Crushed`].
    MovePlatforms,
    /// Moves bodies, and writes their [`Velocity`](crate::Velocity) and
    /// [`Contacts`](crate::Contacts).
    MoveBodies,
    /// Writes `Transform`s, brings children along, and sends [`SensorEntered`] and [`SensorExited`].
    Writeback,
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
            sync::place_colliders,
            sync::update_colliders,
            interpolate::record_start,
        );
        let move_platforms = (level::follow_routes, movement::move_platforms);
        let writeback = (
            sync::write_transforms,
            sync::place_colliders,
            contacts::report_sensors,
            interpolate::record_end,
        );
        app.init_resource::<PixelWorld>()
            .add_message::<Crushed>()
            .add_message::<SensorEntered>()
            .add_message::<SensorExited>()
            .add_observer(link::on_disable)
            .configure_sets(
                self.schedule,
                (Prepare, MovePlatforms, MoveBodies, Writeback)
                    .chain()
                    .before(TransformSystems::Propagate),
            )
            .add_systems(
                self.schedule,
                (
                    prepare.chain().in_set(Prepare),
                    move_platforms.chain().in_set(MovePlatforms),
                    movement::move_bodies.in_set(MoveBodies),
                    writeback.chain().in_set(Writeback),
                ),
            )
            .add_systems(FixedFirst, interpolate::restore.before(Prepare))
            .add_systems(
                RunFixedMainLoop,
                interpolate::ease.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
            )
            .add_plugins(level::plugin);
        #[cfg(feature = "image")]
        app.add_plugins(crate::image::plugin);
    }
}
