//! Smooth `Transform`s between fixed ticks.

use bevy::prelude::*;

use crate::link::Link;
use crate::world::PixelWorld;

/// Eases the entity's `Transform` between the last two ticks, fractions of a pixel included, so
/// that it is smooth at any frame rate. What is shown is up to one tick old.
///
/// Systems in the fixed schedules still see whole pixels, and a teleport is not eased. Use it only
/// where the plugin ticks once for each fixed timestep, as it does by default, or under rollback.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[require(Easing)]
pub struct Interpolate;

#[derive(Component, Default)]
pub(crate) struct Easing {
    /// The exact translation before and after the last tick's moves.
    ends: Option<[Vec2; 2]>,
    /// The eased translation, while the `Transform` has it.
    shown: Option<Vec2>,
}

fn exact_translation(pixels: &PixelWorld, entity: Entity, link: &Link) -> Option<Vec2> {
    Some(pixels.exact_position(entity)? - link.offset)
}

pub(crate) fn record_start(
    pixels: Res<PixelWorld>,
    mut eased: Query<(Entity, &Link, &mut Easing, Has<Interpolate>)>,
) {
    for (entity, link, mut easing, wanted) in &mut eased {
        let start = exact_translation(&pixels, entity, link).filter(|_| wanted);
        easing.ends = start.map(|start| [start; 2]);
    }
}

pub(crate) fn record_end(pixels: Res<PixelWorld>, mut eased: Query<(Entity, &Link, &mut Easing)>) {
    for (entity, link, mut easing) in &mut eased {
        let end = exact_translation(&pixels, entity, link);
        easing.ends = easing.ends.zip(end).map(|([start, _], end)| [start, end]);
    }
}

/// Puts the whole-pixel position back before a tick, on each axis that the game has not written.
pub(crate) fn restore(mut eased: Query<(&mut Transform, &Link, &mut Easing)>) {
    for (mut transform, link, mut easing) in &mut eased {
        if let Some(shown) = easing.shown.take() {
            let now = transform.translation.xy();
            let restored = Vec2::select(now.cmpeq(shown), link.translation, now);
            if restored != now {
                transform.translation = restored.extend(transform.translation.z);
            }
        }
    }
}

/// How much of the next tick's time has passed.
pub(crate) fn fixed_overstep(time: If<Res<Time<Fixed>>>) -> f32 {
    time.overstep_fraction()
}

pub(crate) fn ease(
    In(overstep): In<f32>,
    mut eased: Query<(&mut Transform, &Link, &mut Easing), With<Interpolate>>,
) {
    for (mut transform, link, mut easing) in &mut eased {
        let now = transform.translation.xy();
        // Anything else is a teleport that the next tick has yet to see.
        let untouched = now == easing.shown.unwrap_or(link.translation);
        if let Some([start, end]) = easing.ends.filter(|_| untouched && link.id.is_some()) {
            let shown = start + (end - start) * overstep;
            easing.shown = Some(shown);
            if shown != now {
                transform.translation = shown.extend(transform.translation.z);
            }
        }
    }
}
