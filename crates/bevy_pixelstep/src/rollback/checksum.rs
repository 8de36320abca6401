//! The plugin's share of a frame's checksum.

use std::hash::Hasher;

use bevy::prelude::*;
use bevy_ggrs::{ChecksumFlag, ChecksumPart, checksum_hasher};

use crate::level::OnRoute;
use crate::link::Link;
use crate::{Controller, PixelWorld, Velocity};

/// What decides a collider's next move, beside the library's world.
type Mover<'a> = (
    &'a Link,
    Option<&'a Velocity>,
    Option<&'a Controller>,
    Option<&'a OnRoute>,
);

pub(super) fn update(
    mut commands: Commands,
    pixels: Res<PixelWorld>,
    movers: Query<Mover>,
    part: Option<Single<&mut ChecksumPart, With<ChecksumFlag<PixelWorld>>>>,
) {
    // A sum does not depend on the query's order.
    let sum = (movers.iter().map(hash)).fold(pixels.core.checksum(), u64::wrapping_add);
    let new = ChecksumPart(sum.into());
    match part {
        Some(mut part) => **part = new,
        None => _ = commands.spawn((new, ChecksumFlag::<PixelWorld>::default())),
    }
}

fn hash((link, velocity, controller, on_route): Mover) -> u64 {
    // Only `u64`s, as the hash of an option or an array depends on the processor.
    let words = [
        link.id.map_or(0, pixelstep::Id::to_bits),
        velocity.map_or(0, |it| it.x.to_bits().into()),
        velocity.map_or(0, |it| it.y.to_bits().into()),
        controller.and_then(Controller::checksum).unwrap_or(0),
        on_route.map_or(0, |it| it.tick),
    ];
    let mut hasher = checksum_hasher();
    words.into_iter().for_each(|word| hasher.write_u64(word));
    hasher.finish()
}
