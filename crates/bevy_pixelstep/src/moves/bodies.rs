//! The moves of bodies.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use pixelstep::{Bounce, Id, Moved, Side};

use crate::collider::Collider;
use crate::contacts::Contacts;
use crate::controller::{Controller, ControllerEvents, ControllerInput};
use crate::coordinates::{velocity_to_bevy, velocity_to_core};
use crate::link::Link;
use crate::messages::{CarryBlocked, report_encounters};
use crate::movement::{Bouncing, MoveStraight, Velocity};
use crate::world::PixelWorld;

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Body {
    who: NameOrEntity,
    collider: &'static Collider,
    velocity: &'static mut Velocity,
    controller: Option<(&'static mut Controller, &'static ControllerInput)>,
    bouncing: Option<&'static mut Bouncing>,
    straight: Has<MoveStraight>,
    contacts: &'static mut Contacts,
    link: &'static mut Link,
}

pub(crate) fn move_bodies(
    mut pixels: ResMut<PixelWorld>,
    mut bodies: Query<Body>,
    mut blocks: MessageWriter<CarryBlocked>,
    mut events: MessageWriter<ControllerEvents>,
) {
    let mut moving: Vec<_> = bodies
        .iter_mut()
        .filter(|body| body.collider.kind.is_body() || body.controller.is_some())
        .collect();
    moving.sort_unstable_by_key(|body| body.link.order);
    for mut body in moving {
        let Some(id) = body.link.id else { continue };
        // A collider that is off meets nothing, so it would fall out of the level.
        let moved = (body.collider.enabled).then(|| body.step(&mut pixels.core, id));
        let moved = moved.flatten();
        if let (Some(_), Some((controller, _))) = (&moved, &body.controller) {
            events.write_batch(controller.events(body.who.entity, &pixels));
        }
        let moved = moved.unwrap_or_default();
        pixels.note_crossed(body.who.entity, &moved.sensors);
        report_encounters(&moved.encounters, &mut pixels, &mut blocks);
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
            link.shape_pending |= controller.is_crouching();
            self.velocity.set_if_neq(Velocity(controller.velocity()));
            return Some(moved);
        }
        if let Some(ball) = &mut self.bouncing {
            let bounce = Bounce::new(ball.bounciness, ball.friction);
            let bounced = core.move_bouncing(id, velocity_to_core(wanted), bounce);
            let bounced = link.check(who, "Bouncing or Velocity", bounced)?;
            let at_rest = bounced.at_rest;
            ball.reborrow()
                .map_unchanged(|it| &mut it.at_rest)
                .set_if_neq(at_rest);
            (self.velocity).set_if_neq(Velocity(velocity_to_bevy(bounced.velocity)));
            let mut moved = Moved::default();
            match bounced.hit.map(|hit| hit.side) {
                Some(Side::Left | Side::Right) => moved.blocked_x = bounced.hit,
                _ => moved.blocked_y = bounced.hit,
            }
            (moved.floor, moved.stuck) = (core.floor(id).ok()?, bounced.stuck);
            (moved.sensors, moved.encounters) = (bounced.sensors, bounced.encounters);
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
