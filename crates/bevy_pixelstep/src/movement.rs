//! Velocity in: the moves of one tick.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use pixelstep::{Error, Id, Kind, Moved, PlatformMoved, Stance};

use crate::collider::Collider;
use crate::contacts::{Contacts, Crushed};
use crate::controller::{Controller, ControllerInput};
use crate::coordinates::{nearest_corner, velocity_to_core};
use crate::link::Link;
use crate::world::PixelWorld;

/// Moves a collider on every tick, in pixels per tick, with `y` up.
///
/// A body follows its [`Rules`](pixelstep::Rules), and an axis on which it is blocked is set to
/// zero. Gravity is the game's to add. A solid or a one-way carries and pushes bodies, and nothing
/// stops it. A sensor just goes.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Reflect)]
#[reflect(Component, Default)]
#[require(Contacts)]
pub struct Velocity(pub Vec2);

/// Moves a solid, a one-way or a sensor to this translation on the next tick, whatever its
/// [`Velocity`]. Unlike a change of `Transform` it carries and pushes bodies, and a platform that
/// follows a path this way cannot drift.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Reflect)]
#[reflect(Component, Default)]
pub struct MoveTo(pub Vec2);

/// Makes a body follow its [`Velocity`] in a straight line and stop at the first hit, as bullets do.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[require(Velocity)]
pub struct MoveStraight;

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Platform {
    who: NameOrEntity,
    collider: &'static Collider,
    velocity: Option<&'static Velocity>,
    target: Option<&'static MoveTo>,
    transform: &'static mut Transform,
    link: &'static mut Link,
}

/// Moves everything that is not a body.
pub(crate) fn move_platforms(
    mut pixels: ResMut<PixelWorld>,
    mut platforms: Query<Platform>,
    mut crushes: MessageWriter<Crushed>,
) {
    let mut moving: Vec<_> = platforms
        .iter_mut()
        .filter(|it| it.wants_to_move())
        .collect();
    moving.sort_unstable_by_key(|platform| platform.link.order);
    for mut platform in moving {
        let Some(id) = platform.link.id else { continue };
        let moved = platform.drive(&mut pixels.core, id);
        let component = if platform.target.is_some() {
            "MoveTo"
        } else {
            "Velocity"
        };
        let Some(moved) = platform.link.check(&platform.who, component, moved) else {
            // Or its riders would go on taking momentum from it.
            _ = pixels.core.move_platform(id, pixelstep::Velocity::ZERO);
            continue;
        };
        let bodies = moved.crushed.iter().filter_map(|&body| pixels.entity(body));
        crushes.write_batch(bodies.map(|body| Crushed {
            body,
            platform: platform.who.entity,
        }));
    }
}

impl PlatformItem<'_, '_> {
    /// A platform whose components are gone gets one more move, by zero, which stops it.
    fn wants_to_move(&self) -> bool {
        let has_velocity = self.velocity.is_some() && !self.collider.kind.is_body();
        has_velocity || self.target.is_some() || self.link.driven
    }

    fn drive(&mut self, core: &mut pixelstep::World, id: Id) -> Result<PlatformMoved, Error> {
        let velocity = self.velocity.map_or(Vec2::ZERO, |velocity| velocity.0);
        let is_platform = matches!(self.collider.kind, Kind::Solid | Kind::OneWay);
        let was_driven = self.link.driven;
        self.link.driven = is_platform && (self.velocity.is_some() || self.target.is_some());
        match self.target {
            _ if self.collider.kind == Kind::Sensor => self.drift(velocity),
            Some(target) => {
                let Vec2 { x, y } = target.0 + self.link.offset;
                core.move_platform_to(id, (x, -y))
            }
            None if was_driven && !is_platform => Ok(default()),
            None => core.move_platform(id, velocity_to_core(velocity)),
        }
    }

    /// A sensor meets nothing on its way, so its `Transform` moves and the collider follows.
    fn drift(&mut self, velocity: Vec2) -> Result<PlatformMoved, Error> {
        let target = match self.target {
            Some(target) => target.0,
            None if velocity_to_core(velocity).is_valid() => self.link.translation + velocity,
            None => return Err(Error::InvalidVelocity),
        };
        nearest_corner(target + self.link.offset)?;
        if target != self.link.translation {
            self.transform.translation = target.extend(self.transform.translation.z);
        }
        Ok(default())
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Body {
    who: NameOrEntity,
    collider: &'static Collider,
    velocity: &'static mut Velocity,
    controller: Option<(&'static mut Controller, &'static ControllerInput)>,
    straight: Has<MoveStraight>,
    contacts: &'static mut Contacts,
    link: &'static mut Link,
}

pub(crate) fn move_bodies(mut pixels: ResMut<PixelWorld>, mut bodies: Query<Body>) {
    let mut moving: Vec<_> = bodies
        .iter_mut()
        .filter(|body| body.collider.kind.is_body() || body.controller.is_some())
        .collect();
    moving.sort_unstable_by_key(|body| body.link.order);
    for mut body in moving {
        let Some(id) = body.link.id else { continue };
        // A collider that is off meets nothing, so it would fall out of the level.
        let moved = body
            .collider
            .enabled
            .then(|| body.step(&mut pixels.core, id));
        let moved = moved.flatten().unwrap_or_default();
        pixels.note_crossed(body.who.entity, &moved.sensors);
        body.contacts.set_if_neq(Contacts::new(&moved, &pixels));
    }
}

impl BodyItem<'_, '_> {
    fn step(&mut self, core: &mut pixelstep::World, id: Id) -> Option<Moved> {
        let (who, link, wanted) = (&self.who, &mut self.link, self.velocity.0);
        if let Some((controller, input)) = &mut self.controller {
            link.check(who, "Velocity", controller.throw(id, wanted));
            let moved = link.check(who, "Controller", controller.update(core, id, input.0))?;
            // So that the standing shape comes back even if the controller is taken away.
            link.shape_pending |= controller.stance() == Stance::Crouching;
            self.velocity.set_if_neq(Velocity(controller.velocity()));
            return Some(moved);
        }
        let moved = if self.straight {
            core.move_straight(id, velocity_to_core(wanted))
        } else {
            core.move_body(id, velocity_to_core(wanted))
        };
        let moved = link.check(who, "Velocity", moved)?;
        let blocked = BVec2::new(moved.blocked_x.is_some(), moved.blocked_y.is_some());
        self.velocity
            .set_if_neq(Velocity(Vec2::select(blocked, Vec2::ZERO, wanted)));
        Some(moved)
    }
}
