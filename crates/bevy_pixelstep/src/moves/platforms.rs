//! The moves of solids, one-ways and sensors.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use pixelstep::{Error, Id, Kind, PlatformMoved};

use crate::collider::Collider;
use crate::coordinates::{nearest_corner, velocity_to_core};
use crate::level::OnRoute;
use crate::link::Link;
use crate::messages::{CarryBlocked, Crushed, report_encounters};
use crate::movement::{MoveTo, TurnTo, Velocity};
use crate::world::PixelWorld;

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Platform {
    who: NameOrEntity,
    collider: &'static Collider,
    velocity: Option<&'static Velocity>,
    target: Option<&'static MoveTo>,
    angle: Option<&'static TurnTo>,
    on_route: Option<&'static OnRoute>,
    transform: &'static mut Transform,
    link: &'static mut Link,
}

pub(crate) fn move_platforms(
    mut pixels: ResMut<PixelWorld>,
    mut platforms: Query<Platform>,
    mut crushes: MessageWriter<Crushed>,
    mut blocks: MessageWriter<CarryBlocked>,
) {
    pixels.tick += 1;
    let mut moving: Vec<_> = platforms
        .iter_mut()
        .filter(|it| it.wants_to_move() || it.angle.is_some())
        .collect();
    moving.sort_unstable_by_key(|platform| platform.link.order);
    for mut platform in moving {
        let Some(id) = platform.link.id else { continue };
        for moved in [
            platform.travel(&mut pixels.core, id),
            platform.turn(&mut pixels.core, id),
        ] {
            let Some(moved) = moved else { continue };
            let bodies = moved.crushed.iter().filter_map(|&body| pixels.entity(body));
            crushes.write_batch(bodies.map(|body| Crushed {
                body,
                platform: platform.who.entity,
            }));
            report_encounters(&moved.encounters, &mut pixels, &mut blocks);
        }
    }
}

impl PlatformItem<'_, '_> {
    /// A platform whose components are gone gets one more move, by zero, which stops it.
    fn wants_to_move(&self) -> bool {
        let has_velocity = self.velocity.is_some() && !self.collider.kind.is_body();
        has_velocity || self.target.is_some() || self.link.driven
    }

    fn travel(&mut self, core: &mut pixelstep::World, id: Id) -> Option<PlatformMoved> {
        let moved = self.wants_to_move().then(|| self.drive(core, id))?;
        if moved.is_err() {
            // Or its riders would take momentum from it for another tick.
            _ = core.move_platform(id, pixelstep::Velocity::ZERO);
        }
        let component = if self.target.is_some() {
            "MoveTo"
        } else {
            "Velocity"
        };
        self.link.check(&self.who, component, moved)
    }

    fn turn(&mut self, core: &mut pixelstep::World, id: Id) -> Option<PlatformMoved> {
        let degrees = self.angle?.0;
        let moved = (self.link).check(&self.who, "TurnTo", core.turn_platform_to(id, -degrees))?;
        let mut rotation = self
            .transform
            .reborrow()
            .map_unchanged(|it| &mut it.rotation);
        rotation.set_if_neq(Quat::from_rotation_z(degrees.to_radians()));
        Some(moved)
    }

    fn drive(&mut self, core: &mut pixelstep::World, id: Id) -> Result<PlatformMoved, Error> {
        let velocity = self.velocity.map_or(Vec2::ZERO, |velocity| velocity.0);
        let is_platform = !self.collider.kind.is_body();
        let was_driven = self.link.driven;
        self.link.driven = is_platform && (self.velocity.is_some() || self.target.is_some());
        match (self.target, self.on_route) {
            // A climber takes a ladder's exact speed, so that moves as a lift does.
            _ if self.collider.kind == Kind::Sensor && !self.collider.ladder => {
                self.drift(core, id, velocity)
            }
            // `MoveTo` has the same target, but rounded to `f32`.
            (Some(_), Some(on_route)) => {
                core.move_platform_to(id, on_route.target(nearest_corner(self.link.offset)?))
            }
            (Some(target), None) => {
                let Vec2 { x, y } = target.0 + self.link.offset;
                core.move_platform_to(id, (x, -y))
            }
            (None, _) if was_driven && !is_platform => Ok(default()),
            (None, _) => core.move_platform(id, velocity_to_core(velocity)),
        }
    }

    /// A sensor's `Transform` keeps its fraction, and the collider goes to the nearest pixel.
    fn drift(
        &mut self,
        core: &mut pixelstep::World,
        id: Id,
        velocity: Vec2,
    ) -> Result<PlatformMoved, Error> {
        let target = match self.target {
            Some(target) => target.0,
            None if velocity_to_core(velocity).is_valid() => self.link.translation + velocity,
            None => return Err(Error::InvalidVelocity),
        };
        let position = nearest_corner(target + self.link.offset)?;
        let moved = match core.move_platform_to(id, position) {
            Err(Error::InvalidVelocity) => core.teleport(id, position).map(|()| default()),
            moved => moved,
        }?;
        if target != self.link.translation {
            self.transform.translation = target.extend(self.transform.translation.z);
            (self.link.translation, self.link.position) = (target, position);
        }
        Ok(moved)
    }
}
