//! The plugin, and the order of a tick.

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;

use crate::contacts::{self, CarryBlocked, Crushed, SensorEntered, SensorExited};
use crate::controller::ControllerEvents;
use crate::world::PixelWorld;
use crate::{interpolate, level, link, movement, reflect, sync};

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
    /// Takes in new colliders, teleports and changed colliders. [`PixelWorld`] is then up to date,
    /// and followers choose their buttons.
    Prepare,
    /// Moves solids, one-ways and sensors, and sends [`Crushed`].
    MovePlatforms,
    /// Moves bodies, writes their [`Velocity`](crate::Velocity) and [`Contacts`](crate::Contacts),
    /// and sends [`ControllerEvents`].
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

/// The part of `Prepare` that takes in the entities' changes.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TakeIn;

/// The systems that go by the app's own clock, which rollback replaces with its own.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Clocked {
    Easing,
    SpawnLevels,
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
        let move_platforms = (level::follow_routes, movement::move_platforms);
        let writeback = (
            sync::write_transforms,
            sync::place_colliders,
            contacts::report_sensors,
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
                    movement::move_bodies.in_set(MoveBodies),
                    writeback.chain().in_set(Writeback),
                ),
            )
            .add_systems(FixedFirst, restore.in_set(Clocked::Easing))
            .add_systems(RunFixedMainLoop, ease.in_set(Clocked::Easing))
            .add_plugins((level::plugin, reflect::plugin));
        #[cfg(feature = "image")]
        app.add_plugins(crate::image::plugin);
    }
}
