//! Rollback with `bevy_ggrs`.

mod checksum;
mod snapshot;

use bevy::prelude::*;
use bevy_ggrs::{
    GgrsSchedule, LoadWorld, LoadWorldSystems, Rollback, RollbackFrameCount, RollbackFrameRate,
    SaveWorld, SaveWorldSystems,
};

use self::snapshot::Snapshots;
use crate::level::{self, LevelPart};
use crate::link::Link;
use crate::plugin::PixelstepPlugin;
use crate::sets::{Clocked, PixelstepSystems, TakeIn};
use crate::{Controller, PixelWorld, interpolate};

/// Ticks in `GgrsSchedule`, and saves, restores and checksums all that the plugin keeps. Add it in
/// place of [`PixelstepPlugin`], before or after `GgrsPlugin`.
///
/// Order your systems before [`PixelstepSystems::Prepare`], and those that read its messages after
/// [`PixelstepSystems::Writeback`]. Give `Rollback` to each collider and
/// [`LevelRoot`](crate::LevelRoot) that is spawned or despawned during the session.
#[derive(Clone, Copy, Debug, Default)]
pub struct PixelstepRollbackPlugin;

impl Plugin for PixelstepRollbackPlugin {
    fn build(&self, app: &mut App) {
        let begin_tick = (finish_removals, level::spawn_levels)
            .chain()
            .in_set(PixelstepSystems::Prepare)
            .before(TakeIn);
        let save = (
            Snapshots::sync_depth,
            Snapshots::discard_old_snapshots,
            snapshot::save,
        );
        app.init_resource::<Snapshots>()
            .add_plugins(PixelstepPlugin::new(GgrsSchedule))
            .add_observer(roll_back_with_root)
            .add_systems(GgrsSchedule, begin_tick)
            .add_systems(SaveWorld, save.chain().in_set(SaveWorldSystems::Snapshot))
            .add_systems(
                SaveWorld,
                checksum::update.in_set(SaveWorldSystems::Checksum),
            )
            .add_systems(LoadWorld, snapshot::load.in_set(LoadWorldSystems::Mapping))
            // What is spawned between two ticks would not be spawned again after a rollback.
            .configure_sets(PreUpdate, Clocked::SpawnLevels.run_if(is_before_session))
            .configure_sets(FixedFirst, Clocked::Easing.run_if(|| false))
            .configure_sets(RunFixedMainLoop, Clocked::Easing.run_if(|| false))
            .add_systems(
                First,
                (interpolate::restore, start_afresh.run_if(is_before_session)).chain(),
            )
            .add_systems(
                PostUpdate,
                (overstep.pipe(interpolate::ease)).before(TransformSystems::Propagate),
            );
    }
}

fn is_before_session(frame: Res<RollbackFrameCount>) -> bool {
    frame.0 == 0
}

/// Peers leave a session on different frames, so its ids must not carry over to the next.
fn start_afresh(
    mut pixels: ResMut<PixelWorld>,
    mut colliders: Query<(&mut Link, Option<&mut Controller>)>,
) {
    pixels.reset_for_rollback();
    for (mut link, controller) in &mut colliders {
        if let (Some(_), Some(mut controller)) = (link.id.take(), controller) {
            controller.unlink();
        }
    }
}

fn finish_removals(mut pixels: ResMut<PixelWorld>) {
    pixels.finish_removals();
}

fn roll_back_with_root(
    event: On<Add, LevelPart>,
    parts: Query<&ChildOf>,
    roots: Query<(), With<Rollback>>,
    mut commands: Commands,
) {
    if (parts.get(event.entity)).is_ok_and(|part| roots.contains(part.parent())) {
        commands.entity(event.entity).insert(Rollback);
    }
}

/// How much of the next tick's time has passed. `bevy_ggrs` keeps its own count private.
fn overstep(
    time: Res<Time>,
    rate: Option<Res<RollbackFrameRate>>,
    frame: Res<RollbackFrameCount>,
    mut last: Local<(i32, f32)>,
) -> f32 {
    let due = time.delta_secs() * rate.map_or_else(default, |rate| *rate).0 as f32;
    let played = frame.0.wrapping_sub(last.0) as f32;
    *last = (frame.0, (last.1 + due - played).clamp(0.0, 1.0));
    last.1
}
